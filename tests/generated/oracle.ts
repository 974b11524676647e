// What is wrong with a kernel of faults.ts, found by brute force.
import type { Access, Shape, Statement } from "./faults.ts";

const WARP = 32;

interface Event {
  does: Access["does"];
  line: number;
  block: number;
  thread: number;
  barriers: number;
  syncs: number;
}

function isBefore(a: Event, b: Event): boolean {
  if (a.block !== b.block || a.line >= b.line) return false;
  const sameWarp = Math.floor(a.thread / WARP) === Math.floor(b.thread / WARP);
  return a.thread === b.thread || a.barriers < b.barriers || (sameWarp && a.syncs < b.syncs);
}

/** Lists every access of every thread, and tries every pair. */
export function oracle(
  { blocks, width, height }: Shape,
  statements: Statement[],
): { kinds: Set<string>; races: Set<string> } {
  const threads = width * height;
  const [kinds, races, elements] = [new Set<string>(), new Set<string>(), new Map<string, Event[]>()];
  let [barriers, syncs] = [0, 0];
  statements.forEach((statement, line) => {
    barriers += Number(statement.does === "__syncthreads");
    syncs += Number(statement.does === "__syncwarp");
    if (!("index" in statement)) return;
    for (let block = 0; block < blocks; block++) {
      for (let thread = 0; thread < statement.below; thread++) {
        const isShared = statement.array === "tile";
        const index = statement.index.at(thread) + (isShared ? 0 : block * threads);
        const key = `${isShared ? block : "global"} ${index}`;
        if (index < 0 || index >= (isShared ? threads : blocks * threads)) kinds.add("out-of-bounds");
        else
          elements.set(key, [
            ...(elements.get(key) ?? []),
            { does: statement.does, line, block, thread, barriers, syncs },
          ]);
      }
    }
  });
  for (const events of elements.values()) {
    for (const a of events) {
      if (a.does !== "write" && !events.some((b) => b.does === "write" && isBefore(b, a))) kinds.add("uninitialized");
      for (const b of events)
        if (a !== b && (a.does !== b.does || a.does === "write") && !isBefore(a, b) && !isBefore(b, a))
          races.add(`${a.line} ${b.line}`);
    }
  }
  if (races.size) kinds.add("race");
  return { kinds, races };
}
