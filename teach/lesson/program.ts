// What a lesson does to a program's text: it sets macros, and finds lines. The build and the page share this.
import type { Report } from "../../emu/js/types.ts";

export interface TextFile {
  name: string;
  content: string;
}

export type MacroValue = number | string;

export const MACRO_NAME = /^[A-Za-z_]\w*$/;

/** Group 1 runs up to the value, and group 2 is the value without any comment after it. */
const definitionOf = (macro: string): RegExp =>
  new RegExp(String.raw`^([ \t]*#[ \t]*define[ \t]+${macro}[ \t]+)(\S.*?)(?=[ \t]*(?:$|//|/\*))`, "m");

export function macroValue(files: readonly TextFile[], macro: string): string | undefined {
  return files.map(({ content }) => content.match(definitionOf(macro))?.[2]).find(Boolean);
}

/** Rewrites `#define` lines, so that the student sees in the text all that a run depends on. */
export function withMacros(files: readonly TextFile[], values: Record<string, MacroValue>): TextFile[] {
  return files.map(({ name, content }) => ({
    name,
    content: Object.entries(values).reduce(
      (text, [macro, value]) => text.replace(definitionOf(macro), (_, start) => start + value),
      content,
    ),
  }));
}

/** A line of the first file by its number, or the first line of any file that holds this text. */
export function findLine(
  files: readonly TextFile[],
  wanted: number | string,
): { file: string; line: number } | undefined {
  for (const { name, content } of typeof wanted === "number" ? files.slice(0, 1) : files) {
    const line =
      1 +
      content
        .split("\n")
        .findIndex((text, at) => (typeof wanted === "number" ? at + 1 === wanted : text.includes(wanted)));
    if (line) return { file: name, line };
  }
  return undefined;
}

/** The first launch that runs this line, or else the first of all. */
export function launchThatRuns({ launches }: Report, place: { file: string; line: number }): number {
  const runsIt = launches.map(({ lines }) =>
    lines.some(({ file, line }) => file === place.file && line === place.line),
  );
  return Math.max(runsIt.indexOf(true), 0);
}
