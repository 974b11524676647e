// Threads and writes in words, for the terminal and the page alike.

import { indexAt } from "../shapes.ts";
import type { DebuggedLaunch, SourcePlace, Subject, ThreadId, Writing } from "./types.ts";

export function threadName({ block, rank }: ThreadId, launch: DebuggedLaunch): string {
  return `block (${indexAt(block, launch.grid)}), thread (${indexAt(rank, launch.block)})`;
}

export const at = ({ file, line }: SourcePlace): string => `${file}:${line}`;

/** A kernel's argument is written where it is launched. */
export const placeOf = (writing: Writing): SourcePlace => (writing.kind === "passed" && writing.launch) || writing;

export const birthText = ({ value }: Subject): string =>
  `The ${value.includes("nan") ? "NaN" : "infinity"} was born here.`;

export function writerText(writing: Writing): string {
  const { kind, launch, thread } = writing;
  const who = launch ? `${threadName(thread, launch)} of ${launch.kernel}` : "the host";
  if (kind === "created") return `never written since it was made at ${at(writing)}`;
  if (kind === "passed" && launch)
    return `passed to ${launch.kernel} by the host${launch.line ? ` at ${at(launch)}` : ""}`;
  if (kind === "returned") return `returned in ${who} at ${at(writing)}`;
  const call = kind === "copied" || kind === "call" ? ` with ${writing.function}` : "";
  return `${kind === "copied" ? "copied" : "written"} by ${who}${call} at ${at(writing)}`;
}
