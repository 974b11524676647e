// Sets up a debugging session, in a core of its own, since restoring a checkpoint replaces all of that core's memory.
import type { Compilation } from "../compilation.ts";
import type { World } from "../core.ts";
import { statusOf } from "../errors.ts";
import { Journal } from "../journal.ts";
import { Run } from "../run.ts";
import type { Diagnostic, RunRequest } from "../types.ts";
import { Debugger } from "./debugger.ts";
import { Replayer } from "./replayer.ts";
import type { DebugHooks } from "./types.ts";

export interface Debugging {
  diagnostics: Diagnostic[];
  /** Missing if the program cannot run. */
  session?: Debugger;
}

export function openDebugger(
  compilation: Compilation,
  request: RunRequest,
  world: World,
  hooks: DebugHooks,
): Debugging {
  const { core } = compilation;
  const journal = new Journal(world);
  core.world = journal;
  const run = new Run(compilation, { ...request, timeline: false });
  core.exports.run_debug(run.pointer);
  run.start();
  const { diagnostics } = run.report(0);
  if (statusOf(diagnostics) !== "ok") return { diagnostics };
  const replayer = new Replayer(core, run.pointer, journal, hooks);
  return { diagnostics, session: new Debugger(replayer, core.exports, journal, Boolean(request.seed)) };
}
