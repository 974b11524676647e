// Reads YAML against a schema, so that every fault is told with its file, line and cause.

import { readFileSync } from "node:fs";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import * as z from "zod/mini";
import { decodeText, slipIn } from "../../emu/js/text.ts";

type Issue = z.core.$ZodIssue;
export type KeyPath = PropertyKey[];

/** A fault in a file of the instructor's. */
export class ExerciseError extends Error {
  override name = "ExerciseError";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly reason: string;

  constructor(file: string, line: number, column: number, reason: string) {
    super(`${file}:${line}:${column}: error: ${reason}`);
    [this.file, this.line, this.column, this.reason] = [file, line, column, reason];
  }
}

export interface Yaml<T> {
  value: T;
  /** An error at this key, or at the nearest one around it that is there. */
  errorAt(path: KeyPath, reason: string): ExerciseError;
}

export interface YamlOptions {
  /** The line of the file on which the text starts. */
  firstLine?: number;
  /** Keys whose numbers and booleans are read as the text that was typed, so that `1.0` does not become `1`. */
  verbatim?: string[];
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

/** The end of a message about a name that is not among these. */
export function suggestion(name: string, known: readonly string[]): string {
  const distances = known.map((one) => editDistance(name.slice(0, 100).toLowerCase(), one.toLowerCase()));
  const least = Math.min(...distances);
  const isClose = least <= Math.max(2, name.length / 4);
  return isClose ? `did you mean "${known[distances.indexOf(least)]}"?` : `the choices are ${known.join(", ")}`;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
};

/** What follows the key's name in a message. A schema's own words come first. */
function wordsFor(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "unrecognized_keys":
      return suggestion(issue.keys[0], Object.keys((issue.inst as z.ZodMiniObject).shape));
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
    case "too_small":
      if (issue.origin !== "number")
        return issue.minimum === 1 ? "must not be empty" : `needs ${issue.minimum} or more`;
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return issue.origin === "number" ? `must be at most ${issue.maximum}` : `may have at most ${issue.maximum}`;
    default:
      return issue.input === undefined ? "is missing" : "is not in a form that it can take";
  }
}

/** The most telling one. A misspelt key explains a missing one, and of a choice of forms the one that was meant counts. */
function bestOf(issues: Issue[]): Issue {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue.code !== "invalid_union") return issue;
  const meant = issue.errors.map(bestOf).find(({ code, path }) => code === "unrecognized_keys" || path.length > 0);
  return meant ? { ...meant, path: [...issue.path, ...meant.path] } : issue;
}

function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && String(item.key) === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const marked = pair?.key ?? node;
    if (isNode(marked)) offset = marked.range?.[0] ?? offset;
  }
  return offset;
}

export function parseYaml<T>(
  text: string,
  file: string,
  schema: z.core.$ZodType<T>,
  options: YamlOptions = {},
): Yaml<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const errorAtOffset = (offset: number, reason: string): ExerciseError => {
    const { line, col } = lineCounter.linePos(offset);
    const slip = slipIn(text.slice(lineCounter.lineStarts[line - 1]).split("\n", 1)[0]);
    const told = slip && !reason.includes("\n") ? `${reason}; on this line ${slip.reason}` : reason;
    return new ExerciseError(file, Math.max(line, 1) + (options.firstLine ?? 1) - 1, col, told);
  };
  const errorAt = (path: KeyPath, reason: string): ExerciseError => errorAtOffset(offsetOf(document, path), reason);
  const [fault] = document.errors;
  if (fault) throw errorAtOffset(fault.pos[0], `this is not valid YAML: ${fault.message}`);

  visit(document, {
    Pair(_, { key, value }) {
      if (!options.verbatim?.includes(String(key))) return;
      for (const item of isSeq(value) ? value.items : [value]) {
        if (isScalar(item) && item.value !== null && typeof item.value !== "string") item.value = item.source;
        // These would reach the program, and so change every expected result without a word.
        if (
          /^(args|flags|stdin)$/.test(String(key)) &&
          isScalar(item) &&
          /^[\u2018\u201c]/.test(item.type === "PLAIN" ? String(item.value) : "")
        )
          throw errorAtOffset(item.range?.[0] ?? 0, `"${key}" is not quoted as YAML quotes`);
      }
    },
  });
  let plain: unknown;
  try {
    plain = document.toJS() ?? {};
  } catch (error) {
    throw errorAt([], `this is not valid YAML: ${(error as Error).message}`);
  }
  const result = z.safeParse(schema, plain, { error: wordsFor });
  if (result.success) return { value: result.data, errorAt };
  const issue = bestOf(result.error.issues);
  if (issue.code === "unrecognized_keys") {
    throw errorAt([...issue.path, issue.keys[0]], `unknown key "${issue.keys[0]}"; ${issue.message}`);
  }
  const key = issue.path.findLast((part) => typeof part === "string");
  const subject =
    key === undefined ? "it" : typeof issue.path.at(-1) === "number" ? `each item of "${key}"` : `"${key}"`;
  throw errorAt(issue.path, `${subject} ${issue.message}`);
}

export function readYaml<T>(file: string, schema: z.core.$ZodType<T>, options?: YamlOptions): Yaml<T> {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new ExerciseError(file, 1, 1, code === "ENOENT" ? "there is no such file" : `it cannot be read: ${message}`);
  }
  return parseYaml(decodeText(bytes), file, schema, options);
}
