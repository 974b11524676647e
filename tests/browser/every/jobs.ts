// What a test can ask of a page in any browser, and how the two write to each other.
import type { PtxResult, RunRequest, RunResult, WarpTrace } from "../../../emu/js/index.ts";
import type { Output } from "../../../web/app/engine/output.ts";

export interface Ran {
  result: RunResult;
  output: Output;
}

export interface Jobs {
  /** Loads the site afresh from this address. */
  visit(url: string): Promise<void>;
  /** What this browser offers the page. */
  features(): Promise<{ isolated: boolean; shares: boolean; fused: boolean }>;
  run(request: RunRequest): Promise<Ran>;
  ptx(request: RunRequest): Promise<PtxResult>;
  /** The first steps of the first warp. */
  trace(request: RunRequest): Promise<WarpTrace | null>;
  /** Opens an example in the playground itself, and then each of its views. Gives the text of each. */
  tour(example: string): Promise<Record<string, string>>;
}

export const FIRST_STEPS = { launch: 0, block: 0, warp: 0, firstStep: 0, stepCount: 32 };

export function pack(message: unknown): string {
  return JSON.stringify(message, function (key, value) {
    return this[key] instanceof Uint8Array ? { packedBytes: [...this[key]] } : value;
  });
}

export const unpack = (text: string) =>
  JSON.parse(text, (_, value) => (value?.packedBytes ? Uint8Array.from(value.packedBytes) : value));
