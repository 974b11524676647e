// warpglass nvcc: nvcc's command line, so that a course's Makefile works unchanged.
//
// Compiling takes milliseconds, so an object holds no code. It is a snapshot of its sources, their options and the
// headers that they read. A runnable file is the same, below a shell line that hands it to `warpglass exec`.
import { chmodSync } from "node:fs";
import { basename, extname } from "node:path";
import { withNoMain } from "../emu/js/errors.ts";
import { kindOf } from "../emu/js/files.ts";
import { createEngine } from "../emu/js/node.ts";
import { sourceOptionsOf } from "../emu/js/options.ts";
import type { FileSystem, Program, SourceFile } from "../emu/js/types.ts";
import { includes, readNamedFile, writeNamedFile } from "./disk.ts";
import { COMPILER_OPTIONS, type Options, parseOptions, RUN_OPTIONS, STAGE_OPTIONS } from "./options.ts";
import { printDiagnostics } from "./program.ts";
import { writePtx } from "./ptx.ts";
import { runRequest } from "./run.ts";
import { UsageError } from "./status.ts";

const MARK = "# warpglass object, version 1\n";

interface Snapshot extends Program {
  /** The contents of a snapshot's files are in base64. */
  files: (SourceFile & { content: string })[];
}

function readObject(name: string): Program {
  const text = readNamedFile(name).content.toString();
  const start = text.indexOf(MARK);
  try {
    const snapshot: Snapshot = JSON.parse(start < 0 ? "" : text.slice(start + MARK.length));
    const files = snapshot.files.map((file) => ({ ...file, content: Buffer.from(file.content, "base64") }));
    return { ...snapshot, files };
  } catch {
    throw new UsageError(`${name} is neither a source file nor an object made by this warpglass nvcc; rebuild it`);
  }
}

function writeObject(name: string, program: Program, opening = ""): void {
  const files = program.files.map((file) => ({ ...file, content: Buffer.from(file.content).toString("base64") }));
  writeNamedFile(name, `${opening}${MARK}${JSON.stringify({ ...program, files } satisfies Snapshot)}\n`);
}

function writeRunnable(name: string, program: Program): void {
  const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  writeObject(name, program, `#!/bin/sh\nexec ${quote(process.execPath)} ${quote(process.argv[1])} exec "$0" "$@"\n`);
  chmodSync(name, 0o755);
}

/** The sources and objects as one program. Each source keeps the options that it was given. */
function gather(names: string[], { request }: Options): Program {
  const { device, fusedMultiplyAdd, maxRegisters } = request;
  const options = sourceOptionsOf(request);
  const parts = names.map((name) =>
    (kindOf(name) ?? "header") !== "header" ? { files: [{ ...readNamedFile(name), options }] } : readObject(name),
  );
  // An object from -dlink repeats the objects that it was made from.
  const files = new Map(parts.flatMap((part) => part.files).map((file) => [JSON.stringify(file), file]));
  const given = JSON.parse(JSON.stringify({ device, fusedMultiplyAdd, maxRegisters }));
  return Object.assign({}, ...parts, given, { files: [...files.values()] });
}

/** Checks the program, and saves it with the headers that it read. Returns the exit status. */
async function compile(program: Program, partial: boolean, save: (program: Program) => void): Promise<number> {
  const headers = new Map<string, SourceFile>();
  const recorder: FileSystem = {
    ...includes,
    read(name, use) {
      const content = includes.read(name, use);
      if (content) headers.set(name, { name, content, header: true });
      return content;
    },
  };
  const engine = await createEngine();
  const { diagnostics, hasMain } = await engine.check({ ...program, partial }, recorder);
  const status = printDiagnostics(partial || hasMain ? diagnostics : withNoMain(diagnostics));
  if (status === 0) save({ ...program, files: [...program.files, ...headers.values()] });
  return status;
}

export async function nvcc(words: string[]): Promise<number> {
  const options = parseOptions(words, COMPILER_OPTIONS, STAGE_OPTIONS);
  const { files, output, stage } = options;
  if (files.length === 0) throw new UsageError("name at least one file, such as program.cu");
  if (stage === undefined || stage === "run") {
    const name = output ?? "a.out";
    const status = await compile(gather(files, options), false, (program) => writeRunnable(name, program));
    return status === 0 && stage === "run" ? exec([name, ...options.request.args]) : status;
  }
  for (const names of output === undefined ? files.map((name) => [name]) : [files]) {
    const program = gather(names, options);
    const name = output ?? basename(names[0], extname(names[0])) + (stage === "ptx" ? ".ptx" : ".o");
    const status = await (stage === "ptx"
      ? writePtx(program, name)
      : compile(program, true, (p) => writeObject(name, p)));
    if (status !== 0) return status;
  }
  return 0;
}

/** Runs a runnable file. All its arguments are the program's, so options for Warpglass come from the environment. */
export function exec([name, ...args]: string[]): Promise<number> {
  if (name === undefined) throw new UsageError("name a file that warpglass nvcc wrote");
  const words = process.env.WARPGLASS_OPTIONS?.split(/\s+/).filter(Boolean) ?? [];
  const options = parseOptions(words, COMPILER_OPTIONS, RUN_OPTIONS);
  return runRequest({ ...readObject(name), ...options.request, name, args }, options);
}
