// warpglass run
import { createEngine } from "../emu/js/node.ts";
import type { Report, RunRequest } from "../emu/js/types.ts";
import { reachOf, writeNamedFile } from "./disk.ts";
import { bufferValues, formatBuffer } from "./format.ts";
import { Interruption } from "./interruption.ts";
import { COMPILER_OPTIONS, type Options, parseOptions, RUN_OPTIONS } from "./options.ts";
import { printDiagnostics, readRequest } from "./program.ts";
import { ProgressLine } from "./progress.ts";
import { readInput, STDERR, STDOUT, write } from "./terminal.ts";

export async function runRequest(
  request: RunRequest,
  { data, json }: Options,
  onReport?: (report: Report) => void,
): Promise<number> {
  const fileSystem = reachOf(request.args ?? [], data);
  const progress = new ProgressLine(request.files);
  const interruption = new Interruption((diagnostics) => {
    progress.erase();
    printDiagnostics(diagnostics);
  });
  const engine = await createEngine();
  const { report, buffers } = await engine.run(
    { threads: "auto", ...request, brief: json === undefined && !onReport },
    {
      fileSystem,
      readInput(capacity) {
        progress.erase();
        interruption.keep([]);
        return readInput(capacity);
      },
      onOutput(stream, bytes) {
        progress.erase();
        write(stream === "stdout" ? STDOUT : STDERR, bytes);
      },
      onProgress(state) {
        progress.show(state);
        interruption.keep(state.diagnostics);
      },
      signal: interruption.signal,
    },
  );
  interruption.keep([]);
  progress.erase();
  for (const buffer of buffers) write(STDOUT, formatBuffer(buffer));
  const status = printDiagnostics(report.diagnostics, report.exitCode);
  onReport?.(report);
  if (json !== undefined) {
    const shown = buffers.map((buffer) => ({ name: buffer.name, type: buffer.type, values: bufferValues(buffer) }));
    writeNamedFile(json, `${JSON.stringify(request.launch ? { ...report, buffers: shown } : report)}\n`);
  }
  return status;
}

export function run(words: string[]): Promise<number> {
  const options = parseOptions(words, COMPILER_OPTIONS, RUN_OPTIONS);
  return runRequest(readRequest(options), options);
}
