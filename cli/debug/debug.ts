// warpglass debug

import { createInterface } from "node:readline/promises";
import { DebugError } from "../../emu/js/debug/types.ts";
import { inputFrom } from "../../emu/js/files.ts";
import { createEngine } from "../../emu/js/node.ts";
import { decodeText } from "../../emu/js/text.ts";
import type { FileSystem, RunHooks, RunRequest } from "../../emu/js/types.ts";
import { reachOf, readNamedFile } from "../disk.ts";
import { COMPILER_OPTIONS, parseOptions, RUN_OPTIONS } from "../options.ts";
import { printDiagnostics, readRequest } from "../program.ts";
import { ProgressLine } from "../progress.ts";
import { UsageError } from "../status.ts";
import { isTerminal, readInput, STDERR, STDOUT, write } from "../terminal.ts";
import { Console } from "./console.ts";

const STDIN = 0;
const NEWLINE = 0x0a;
const CHECKPOINT_BYTES = 1 << 30;

/** No more than a line, since the program and the debugger share standard input. */
function readLine(capacity = Infinity): Uint8Array {
  const bytes: number[] = [];
  while (bytes.length < capacity && bytes.at(-1) !== NEWLINE) {
    const [byte] = readInput(1);
    if (byte === undefined) break;
    bytes.push(byte);
  }
  return Uint8Array.from(bytes);
}

/** The terminal is handed back after each line, so that the program can read from it. */
async function prompt(history: string[]): Promise<string | undefined> {
  const reader = createInterface({ input: process.stdin, output: process.stdout, history });
  const closed = new Promise<undefined>((resolve) => reader.on("close", () => resolve(undefined)));
  reader.on("SIGINT", () => reader.write(null, { ctrl: true, name: "u" }));
  const line = await Promise.race([reader.question("(warpglass) ").catch(() => undefined), closed]);
  reader.close();
  return line;
}

async function* commandLines(isInteractive: boolean): AsyncGenerator<string> {
  for (const history: string[] = []; ; ) {
    const line = isInteractive ? await prompt(history) : new TextDecoder().decode(readLine()) || undefined;
    if (line === undefined) return;
    yield line;
  }
}

/** Without a file system, the program has only the request's files. */
export async function debugRequest(request: RunRequest, fileSystem?: FileSystem): Promise<number> {
  const progress = new ProgressLine();
  let programInput: (capacity: number) => Uint8Array =
    request.input === undefined ? readLine : inputFrom(request.input);
  let isMidLine = false;
  const hooks: RunHooks = {
    fileSystem,
    readInput: (capacity) => programInput(capacity),
    onOutput(stream, bytes) {
      progress.erase();
      if (stream === "stdout") isMidLine = bytes.at(-1) !== NEWLINE;
      write(stream === "stdout" ? STDOUT : STDERR, bytes);
    },
    onProgress: (state) => progress.show(state),
  };
  const engine = await createEngine();
  const { diagnostics, session } = await engine.debug(request, { ...hooks, checkpointBytes: CHECKPOINT_BYTES });
  const status = printDiagnostics(diagnostics);
  if (!session) return status;

  function say(descriptor: number, line: string): void {
    const text = `${isMidLine && descriptor === STDOUT ? "\n" : ""}${line}\n`;
    isMidLine &&= descriptor !== STDOUT;
    progress.erase();
    write(descriptor, text);
  }
  const commands = new Console(session, {
    say: (line) => say(STDOUT, line),
    report: (found) => printDiagnostics(found.filter(({ kind }) => kind !== "compile")),
    redirectInput(path) {
      programInput = inputFrom(readNamedFile(path).content);
    },
    linesOf(file) {
      const { content } = request.files.find(({ name }) => !file || name === file) ?? readNamedFile(file);
      return decodeText(content)
        .trimEnd()
        .split(/\r\n?|\n/);
    },
  });
  const isInteractive = isTerminal(STDIN);
  for await (const line of commandLines(isInteractive)) {
    const stopper = new AbortController();
    const interrupt = (): void => stopper.abort();
    if (isInteractive) process.once("SIGINT", interrupt);
    session.hooks = { ...hooks, signal: stopper.signal };
    try {
      await commands.perform(line, isInteractive);
    } catch (error) {
      if (!(error instanceof DebugError || error instanceof UsageError || stopper.signal.aborted)) throw error;
      say(STDERR, stopper.signal.aborted ? "Quit" : (error as Error).message);
    }
    process.off("SIGINT", interrupt);
    if (commands.hasQuit) break;
  }
  return 0;
}

export function debug(words: string[]): Promise<number> {
  const options = parseOptions(words, COMPILER_OPTIONS, RUN_OPTIONS);
  return debugRequest(readRequest(options), reachOf(options.request.args, options.data));
}
