// The engine that `make` built, for tests that run in process.
import { formatBuffer } from "../../cli/format.ts";
import { createEngine, type RunHooks, type RunRequest, type RunResult } from "../../emu/js/node.ts";

export const engine = await createEngine("build/core.wasm");

export interface Outcome extends RunResult {
  stdout: string;
  stderr: string;
}

export async function run(request: RunRequest, hooks: RunHooks = {}): Promise<Outcome> {
  const chunks = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
  const result = await engine.run(request, { onOutput: (stream, bytes) => chunks[stream].push(bytes), ...hooks });
  return {
    ...result,
    stdout: Buffer.concat(chunks.stdout).toString(),
    stderr: Buffer.concat(chunks.stderr).toString(),
  };
}

/** Standard output as the command prints it. */
export const printed = ({ stdout, buffers }: Outcome): string => stdout + buffers.map(formatBuffer).join("");

/** A request for a program of one file. */
export function program(content: string, more: Partial<RunRequest> = {}): RunRequest {
  return { files: [{ name: "main.cu", content }], ...more };
}
