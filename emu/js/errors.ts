// Failures that the core cannot report for itself, and what a list of diagnostics comes to.
import { OutOfMemory } from "./core.ts";
import type { Diagnostic, DiagnosticKind, Report } from "./types.ts";

/** The request is at fault, and not the program in it: an unknown device, say, or a faulty launch description. */
export class RequestError extends Error {
  override name = "RequestError";
}

function errorDiagnostic(kind: DiagnosticKind, message: string, fix: string): Diagnostic {
  return { kind, severity: "error", message, fix, count: 1, related: [] };
}

/** What to tell the user of an exception out of the core. Undefined if it came from elsewhere, such as a hook. */
export function diagnoseCrash(error: unknown): Diagnostic | undefined {
  // JavaScript's own allocations fail with a RangeError, in words that differ by engine; Firefox may throw a string.
  const isRefused =
    (error instanceof RangeError || error === "out of memory") && /alloc|memory|string length/i.test(String(error));
  if (error instanceof OutOfMemory || isRefused) {
    return errorDiagnostic(
      "limit",
      "Warpglass ran out of memory",
      "make the program's arrays, files or launches smaller or fewer",
    );
  }
  if (!(error instanceof Error)) return undefined;
  // Engines agree on neither the class nor the words for an overflow of their own stack.
  if (/call stack size|too much recursion/i.test(error.message)) {
    const fix = "look for recursion that never ends, or for very deeply nested code";
    return errorDiagnostic("limit", "the program nests too deeply for Warpglass's stack", fix);
  }
  const faults = [WebAssembly.RuntimeError, WebAssembly.CompileError, WebAssembly.LinkError];
  if (!faults.some((fault) => error instanceof fault)) return undefined;
  const message = `Warpglass failed: ${error.message}`;
  const fix = "this is a fault in Warpglass and not in your program; please report it, with the program";
  const frames = (error.stack ?? "").split("\n").filter((frame) => frame.includes("wasm"));
  const related = frames.slice(0, 8).map((frame) => ({ message: frame.trim() }));
  return { ...errorDiagnostic("internal", message, fix), related };
}

export function statusOf(diagnostics: Diagnostic[]): Report["status"] {
  const kinds = new Set(diagnostics.filter(({ severity }) => severity === "error").map(({ kind }) => kind));
  if (kinds.has("compile") || kinds.has("unsupported")) return "compile-error";
  if (kinds.has("limit")) return "limit";
  return kinds.size > 0 ? "findings" : "ok";
}

/** Adds that there is no main, unless other errors may be the reason. */
export function withNoMain(diagnostics: Diagnostic[]): Diagnostic[] {
  if (statusOf(diagnostics) !== "ok") return diagnostics;
  const fix = "add a main function, or run one kernel from a launch description (--launch FILE)";
  return [...diagnostics, errorDiagnostic("compile", "the program has no main function", fix)];
}
