// One shared access, arranged by bank and wavefront. The core has decided which wavefront serves each lane.
import type { TracedArray } from "../../../emu/js/trace.ts";
import { plural, rounded } from "../format.ts";
import type { Tone } from "../parts/controls.tsx";
import { range } from "../snapshot.ts";
import { type ChosenAccess, elementName } from "./choice.ts";

const WORD_BYTES = 4;

/** One word, served by its bank in one wavefront. Several lanes make it a broadcast. */
export interface Serving {
  word: number;
  bank: number;
  wavefront: number;
  lanes: number[];
  element: string;
}

export const wordAt = (array: TracedArray, offset: number): number => Math.floor((array.offset + offset) / WORD_BYTES);

export function servings(access: ChosenAccess, banks: number): Serving[] {
  const found = new Map<string, Serving>();
  for (const { lane, array, offset } of access.lanes) {
    const wavefront = access.wavefronts?.[lane] ?? 0;
    for (const part of range(Math.ceil(access.bytesPerLane / WORD_BYTES))) {
      const word = wordAt(array, offset) + part;
      const key = `${wavefront} ${word}`;
      const serving = found.get(key) ?? {
        word,
        bank: word % banks,
        wavefront,
        lanes: [],
        element: elementName(array, offset),
      };
      serving.lanes.push(lane);
      found.set(key, serving);
    }
  }
  return [...found.values()];
}

export function bankVerdict(
  { cost, idealCost, site }: ChosenAccess,
  served: Serving[],
): { tone: Tone; title: string; text: string } {
  if (cost > idealCost) {
    const cause =
      site.kind === "atomic"
        ? "Atomics meet in one bank and are never broadcast"
        : "Lanes want different words from one bank";
    const text = `${cause}, so they take turns: ${plural(cost, "wavefront")} where ${idealCost} would do.`;
    return { tone: "warning", title: `${rounded(cost / idealCost, 2)}-way conflict`, text };
  }
  const time = `The warp is served in ${plural(cost, "wavefront")}.`;
  if (served.every(({ lanes }) => lanes.length === 1)) {
    return { tone: "good", title: "No conflict", text: `No bank is asked for two words at once. ${time}` };
  }
  return site.kind === "load"
    ? {
        tone: "good",
        title: "No conflict: a broadcast",
        text: `Lanes that want the same word get it together. ${time}`,
      }
    : { tone: "good", title: "No conflict", text: `Lanes that meet in one bank use the same word. ${time}` };
}
