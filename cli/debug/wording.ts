// How the debugger's answers read in a terminal: as gdb's and cuda-gdb's do.

import { at, birthText, placeOf, threadName, writerText } from "../../emu/js/debug/names.ts";
import type { Breakpoint, Cause, Frame, SourcePlace, Stop, Watchpoint } from "../../emu/js/debug/types.ts";
import { indexAt, WARP_SIZE } from "../../emu/js/shapes.ts";
import { table } from "../table.ts";

const mask = (lanes: number): string => `0x${(lanes >>> 0).toString(16).padStart(8, "0")}`;

export const sourceLine = ({ line, source }: SourcePlace): string => `${line}\t${source}`;

function frameLine({ frames, launch }: Stop, index: number): string {
  const frame: Frame = frames[index];
  const isKernel = launch && index === frames.length - 1 && frame.function === launch.kernel;
  const shape = isKernel ? `<<<(${launch.grid}),(${launch.block})>>>` : "";
  return `${frame.function}${shape} (${frame.arguments}) at ${at(frame)}`;
}

export const numberedFrame = (stop: Stop, index: number): string =>
  `#${String(index).padEnd(2)} ${frameLine(stop, index)}`;

export function focusOf({ thread, launch }: Stop): string {
  if (!launch) return "the host";
  const place = `warp ${Math.floor(thread.rank / WARP_SIZE)}, lane ${thread.rank % WARP_SIZE}`;
  return `CUDA kernel ${thread.launch}, ${threadName(thread, launch)}, ${place}`;
}

const breakpointName = (id: number, temporary?: boolean): string =>
  `${temporary ? "Temporary breakpoint" : "Breakpoint"} ${id}`;

export function breakpointLine({ id, temporary, function: name, file, line, otherPlaces }: Breakpoint): string {
  const count = otherPlaces.length ? ` (${otherPlaces.length + 1} locations)` : "";
  return `${breakpointName(id, temporary)} at ${name}: file ${file}, line ${line}.${count}`;
}

function endLines(reason: Stop["reason"]): string[] | undefined {
  if (reason.is === "limited") return ["[The program was stopped by a limit]"];
  if (reason.is === "crashed") return [`[Inferior 1 terminated, with status ${reason.exitCode}]`];
  if (reason.is !== "exited") return undefined;
  const code = (reason.exitCode & 0xff).toString(8).padStart(2, "0");
  return [`[Inferior 1 exited ${reason.exitCode ? `with code ${code}` : "normally"}]`];
}

function reasonLines({ reason, launch }: Stop): string[] {
  switch (reason.is) {
    case "watchpoint":
      return [
        "",
        `Watchpoint ${reason.id}: ${reason.expression}`,
        "",
        `Old value = ${reason.before}`,
        `New value = ${reason.after}`,
      ];
    case "fault":
      return ["", `${launch ? "CUDA Exception" : "Program received a fatal signal"}: ${reason.cause}.`];
    case "interrupted":
      return ["", "Program received signal SIGINT, Interrupt."];
    case "beginning":
      return ["", "No more reverse-execution history."];
    default:
      return reason.is === "breakpoint" ? [""] : [];
  }
}

/** As gdb does, a step names the function only if that has changed. */
export function stopLines(stop: Stop, before?: Stop): string[] {
  const { reason, frames } = stop;
  const [frame] = frames;
  if (!frame) return endLines(reason) ?? [];
  const switches =
    before?.launch && !stop.launch ? true : stop.launch && (!before || focusOf(before) !== focusOf(stop));
  const isSameCall = before?.frames.length === frames.length && before.frames[0].function === frame.function;
  const label = reason.is === "breakpoint" ? `${breakpointName(reason.id, reason.temporary)}, ` : "";
  return [
    ...(switches ? [`[Switching focus to ${focusOf(stop)}]`] : []),
    ...reasonLines(stop),
    ...(reason.is === "moved" && isSameCall && !switches ? [] : [label + frameLine(stop, 0)]),
    sourceLine(frame),
  ];
}

export function warpLines({ warps, launch, thread }: Stop): string[] {
  if (!launch) return ["No CUDA kernels."];
  const rows = warps.map(({ live, active, file, line }, index) => [
    `${index === Math.floor(thread.rank / WARP_SIZE) ? "*" : " "} ${index}`,
    mask(active),
    mask(live & ~active),
    !live ? "exited" : line ? `${file}:${line}` : "not started",
    String(thread.launch),
    `(${indexAt(thread.block, launch.grid)})`,
    live ? `(${indexAt(index * WARP_SIZE + 31 - Math.clz32(active & -active), launch.block)})` : "",
  ]);
  return table([
    ["  Wp", "Active Lanes Mask", "Divergent Lanes Mask", "Line", "Kernel", "BlockIdx", "First Active ThreadIdx"],
    ...rows,
  ]);
}

export function pointLines(points: (Breakpoint | Watchpoint)[]): string[] {
  if (!points.length) return ["No breakpoints or watchpoints."];
  const rows = points.map((point) => [
    String(point.id),
    point.kind,
    point.enabled ? "y" : "n",
    (point.kind === "breakpoint" ? `in ${point.function} at ${at(point)}` : point.expression) +
      (point.condition ? `, stop only if ${point.condition}` : ""),
  ]);
  return table([["Num", "Type", "Enb", "What"], ...rows]);
}

/** The last cause's inputs are numbered, for `why #N`. */
export function causeLines(chain: Cause[]): string[] {
  return chain.flatMap(({ subject, writing, isBirth }, index) => {
    const head = `${subject.name} = ${subject.value}`;
    if (!writing) return [`${head}, never written`];
    const number = (input: number): string => (index === chain.length - 1 ? `#${input + 1} ` : "");
    const place = placeOf(writing);
    return [
      `${head}, ${writerText(writing)}`,
      ...(place.line ? [sourceLine(place)] : []),
      ...writing.inputs.map(({ name, value }, input) => `  from ${number(input)}${name} = ${value}`),
      ...(isBirth ? [`  ${birthText(subject)}`] : []),
    ];
  });
}
