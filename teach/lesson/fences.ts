// The keys of the `live`, `predict` and `exercise` fences. docs/lessons.md says what each means.
import * as z from "zod/mini";
import { DEVICES, FINDING_KINDS } from "../../emu/js/types.ts";
import { readSettings, type Settings, type Where } from "./problems.ts";
import { LESSON_VIEWS } from "./views.ts";

const count = z.optional(z.int().check(z.nonnegative()));
const scalar = z.union([z.string(), z.number()]);

/** One value may stand for a list of one. */
const listOf = <T>(item: z.ZodMiniType<T>) =>
  z.pipe(
    z.transform((value) => (Array.isArray(value) ? value : [value])),
    z.array(item),
  );

const views = z.optional(listOf(z.enum(LESSON_VIEWS)));

const liveKeys = {
  program: listOf(z.string()),
  title: z.optional(z.string()),
  views,
  at: z.optional(
    z.strictObject({ launch: count, block: count, warp: count, lane: count, step: count, line: z.optional(scalar) }),
  ),
  sliders: z.optional(
    z.record(
      z.string(),
      z.union([z.array(scalar), z.strictObject({ min: z.number(), max: z.number(), step: z.optional(z.number()) })]),
    ),
  ),
  show: z.optional(listOf(z.string())),
  set: z.optional(z.record(z.string(), scalar)),
  expect: z.optional(listOf(z.enum([...FINDING_KINDS, "compile", "unsupported", "limit"]))),
  args: z.optional(z.union([z.string(), z.array(z.string())])),
  stdin: z.optional(z.string()),
  device: z.optional(z.enum(DEVICES)),
  seed: count,
  data: z.optional(listOf(z.string())),
  launch: z.optional(z.string()),
};

const liveSchema = z.strictObject(liveKeys);
const predictSchema = z.strictObject({
  ...liveKeys,
  question: z.string(),
  answer: z.string(),
  choices: z.optional(z.union([z.array(z.string()), z.record(z.string(), z.coerce.string())])),
  explain: z.optional(z.string()),
});
const exerciseSchema = z.strictObject({ folder: z.optional(z.string()), views });

export type LiveFence = z.infer<typeof liveSchema>;

/** `where` is the fence's opening line. */
const fence =
  <T>(schema: z.ZodMiniType<T>) =>
  (text: string, { file, line = 0 }: Where): Settings<T> =>
    readSettings(text, { file, line: line + 1 }, schema);

export const liveFence = fence(liveSchema);
export const predictFence = fence(predictSchema);
export const exerciseFence = fence(exerciseSchema);
