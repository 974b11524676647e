// How a run is going, or how it went, in a sentence.
import type { Diagnostic, Report } from "../../../emu/js/types.ts";
import { duration, plural } from "../../views/format.ts";
import type { Tone } from "../../views/parts/controls.tsx";
import { hasErrors, type RunState } from "../session.ts";

export interface Status {
  tone: Tone;
  title: string;
  detail?: string;
}

const faultsIn = (diagnostics: Diagnostic[]): string =>
  `${plural(diagnostics.filter(({ severity }) => severity === "error").length, "fault")} found`;

function reportStatus({ status, diagnostics, exitCode, wall }: Report): Status {
  if (status === "compile-error") return { tone: "bad", title: "It does not compile" };
  if (status === "limit") return { tone: "bad", title: "A limit stopped it" };
  const ending = `${duration(Math.ceil(wall.compileMs + wall.hostMs + wall.kernelMs) * 1e6)}${exitCode ? `, exit status ${exitCode}` : ""}`;
  if (status === "findings") return { tone: "bad", title: faultsIn(diagnostics), detail: `in ${ending}` };
  return {
    tone: exitCode ? "plain" : "good",
    title: "No fault found",
    detail: `in ${ending}. That does not prove the answer right.`,
  };
}

export function runStatus(state: RunState): Status {
  switch (state.is) {
    case "new":
      return { tone: "plain", title: "Not run yet" };
    case "running":
      return { tone: "plain", title: "Running", detail: state.outlook?.text };
    case "stopped":
      return state.progress && hasErrors(state.progress.diagnostics)
        ? { tone: "bad", title: "Stopped", detail: `${faultsIn(state.progress.diagnostics)} so far` }
        : { tone: "plain", title: "Stopped" };
    case "failed":
      return { tone: "bad", title: "It could not run", detail: state.reason };
    case "finished":
      return reportStatus(state.result.report);
  }
}
