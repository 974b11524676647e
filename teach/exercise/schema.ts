// exercise.yaml, version 1. docs/exercises.md is the manual.
import * as z from "zod/mini";
import { FINDING_KINDS, SCALAR_TYPES } from "../../emu/js/types.ts";
import { LIMITABLE } from "../check/metrics.ts";

/** Keys whose values are text, even where they look like numbers. */
export const VERBATIM = ["args", "flags", "stdin", "name", "title", "id"];

const MOST_TESTS = 1000;
const MOST_SCHEDULES = 100;

const text = z.string().check(z.minLength(1));
const amount = z.number().check(z.nonnegative());
const positive = z.number().check(z.positive());
const oneOrMore = <T extends z.ZodMiniType>(item: T, error: string) => z.union([item, z.array(item)], { error });
const paths = oneOrMore(text, "must be a path or a list of paths");
const words = oneOrMore(z.string(), "must be text or a list of words");

/** Any of these keys, each with such a value. */
function keyed<K extends string, T extends z.ZodMiniType>(keys: Iterable<K>, value: T) {
  const shape = Object.fromEntries(Array.from(keys, (key) => [key, z.optional(value)]));
  return z.strictObject(shape as Record<K, z.ZodMiniOptional<T>>);
}

const BOUND_RULE = "must be a number, or a multiple of the solution's such as 1.5x";
const bound = z.union([amount, z.string().check(z.regex(/^\d*\.?\d+ ?[x×]$/, BOUND_RULE))], { error: BOUND_RULE });
const limit = z.union([bound, keyed(["min", "max"], bound)], { error: `${BOUND_RULE}, or { min, max }` });

const COST_RULE = "must be fail, warn or a cost such as -20%";
const cost = z.string(COST_RULE).check(z.regex(/^(fail|warn|-(100|\d\d?(\.\d+)?) ?%)$/, COST_RULE));

const comparedFile = z.union([text, z.strictObject({ name: text, type: z.enum([...SCALAR_TYPES, "text"]) })]);
const line = z.union([text, z.int().check(z.positive())]);
const compare = z.union(
  [
    oneOrMore(line, ""),
    z.partial(
      z.strictObject({
        arrays: oneOrMore(text, "must be a name or a list of names"),
        files: oneOrMore(comparedFile, "must be a name, { name, type }, or a list of those"),
        lines: oneOrMore(line, "must be a pattern, a line's number, or a list of those"),
        order: z.enum(["same", "any"]),
      }),
    ),
  ],
  { error: "must list names, or have the keys arrays, files, lines and order" },
);

/** What may be set for the exercise or for a test. */
const settings = z.partial(
  z.object({
    args: words,
    flags: words,
    files: z.union([paths, z.record(z.string(), text)], { error: "must list paths, or map names to paths" }),
    stdin: z.union([z.string(), z.strictObject({ file: text }), z.strictObject({ text: z.string() })], {
      error: "must be a file's name or the text itself",
    }),
    device: text,
    launch: z.union([text, z.record(z.string(), z.unknown())], { error: "must be a launch description, or its file" }),
    schedules: z.union(
      [
        z.int().check(z.gte(1), z.lte(MOST_SCHEDULES)),
        z.array(z.int().check(z.gte(0), z.lte(2 ** 32 - 1))).check(z.minLength(1), z.maxLength(MOST_SCHEDULES)),
      ],
      { error: "must be a count, or a list of seeds" },
    ),
    tolerance: z.union([amount, keyed(["relative", "absolute", "integers"], amount)], {
      error: "must be a number, or have the keys relative, absolute and integers",
    }),
    compare,
    deviceCode: z.boolean(),
    estimates: z.boolean(),
    findings: keyed(FINDING_KINDS, cost),
    limits: keyed(LIMITABLE.keys(), limit),
    budget: keyed(["instructions", "memory", "output"], positive),
  }),
);

const test = z.strictObject({
  name: z.optional(text),
  points: z.optional(amount),
  hidden: z.optional(z.boolean()),
  ...settings.shape,
});

export const exerciseSchema = z.strictObject({
  version: z.optional(z.literal(1, "must be the number 1, the only one that this Warpglass reads")),
  id: z.optional(z.string().check(z.regex(/^[\w.-]+$/, "may hold only letters, digits, dots, dashes and underscores"))),
  title: z.optional(text),
  starter: text,
  solution: text,
  harness: z.optional(paths),
  playground: z.optional(
    z.union([z.literal(false), z.url({ protocol: /^https?$/, error: "must be a web address" })], {
      error: "must be a web address, or false",
    }),
  ),
  ...settings.shape,
  tests: z.array(test).check(z.minLength(1), z.maxLength(MOST_TESTS)),
});

export type Settings = z.infer<typeof settings>;
export type ExerciseFile = z.infer<typeof exerciseSchema>;
