// The coordinates of cuda-gdb's `cuda` command, as in `kernel 1 block (2,0,0) lane 5`.
import { DebugError, type DebuggedLaunch, type ThreadId } from "../../emu/js/debug/types.ts";
import { type Dim3, rankOf, volume, WARP_SIZE } from "../../emu/js/shapes.ts";

/** The numbers after each word that has any. */
type Coordinates = Map<string, number[]>;

export function readCoordinates(text: string): Coordinates {
  const given: Coordinates = new Map();
  const unread = text.replace(
    /\b(kernel|block|thread|warp|lane)\s*(\([\d\s,]*\)|\d[\d\s,]*)?/g,
    (_, name, numbers = "") => {
      if (/\d/.test(numbers)) given.set(name, numbers.match(/\d+/g).map(Number));
      return "";
    },
  );
  if (unread.trim())
    throw new DebugError(`Invalid coordinates "${unread.trim()}". Try: cuda block (1,0,0) thread (5,0,0)`);
  return given;
}

/** Undefined for an index outside the shape. */
function rankWithin(shape: Dim3, [x = 0, y = 0, z = 0]: number[]): number | undefined {
  return [x, y, z].every((part, axis) => part < shape[axis]) ? rankOf([x, y, z], shape) : undefined;
}

/** What is not given stays as it is in `thread`. Undefined if the launch has no such thread. */
export function threadWith(given: Coordinates, thread: ThreadId, launch: DebuggedLaunch): ThreadId | undefined {
  const [blockIndex, threadIndex] = [given.get("block"), given.get("thread")];
  const block = blockIndex ? rankWithin(launch.grid, blockIndex) : thread.block;
  const [warp = Math.floor(thread.rank / WARP_SIZE)] = given.get("warp") ?? [];
  const [lane = thread.rank % WARP_SIZE] = given.get("lane") ?? [];
  const rank = threadIndex ? rankWithin(launch.block, threadIndex) : warp * WARP_SIZE + lane;
  if (block === undefined || rank === undefined || lane >= WARP_SIZE || rank >= volume(launch.block)) return undefined;
  return { launch: thread.launch, block, rank };
}
