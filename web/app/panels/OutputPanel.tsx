// All that a run gives back in words: its status, findings, output, results and files.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic, RunResult } from "../../../emu/js/types.ts";
import { bytes, plural } from "../../views/format.ts";
import { TONE_ICONS } from "../../views/parts/controls.tsx";
import { download } from "../../views/parts/download.ts";
import { joinOutput, NO_OUTPUT } from "../engine/output.ts";
import { downloadZip } from "../files.ts";
import { hasErrors, type Session } from "../session.ts";
import { Findings } from "./Findings.tsx";
import { LaunchForm } from "./LaunchForm.tsx";
import { Results } from "./Results.tsx";
import { SizeAdvice } from "./SizeAdvice.tsx";
import { runStatus } from "./status.ts";

/** Laying out more characters than this, many times a second, would leave no time for the Stop button. */
const MOST_WHILE_STREAMING = 4000;
const MOST_FILES_LISTED = 8;

function StatusLine({ session }: { session: Session }): JSX.Element {
  const state = session.state.value;
  const progress = state.is === "running" ? state.progress : undefined;
  const isStale = state.is === "finished" && !session.freshResult.value;
  const { tone, title, detail } = isStale
    ? { tone: "plain" as const, title: "Edited since the last run", detail: "" }
    : runStatus(state);
  const Icon = TONE_ICONS[tone];
  return (
    <div class={`status ${tone}`}>
      <Icon size={16} aria-hidden />
      <strong role="status">{title}</strong>
      <span>{detail}</span>
      {progress && <progress aria-label="Progress" value={progress.launch?.done} />}
    </div>
  );
}

function Log({ session }: { session: Session }): JSX.Element {
  const log = useRef<HTMLPreElement>(null);
  const isStreaming = session.state.value.is === "running" && session.state.value.progress !== undefined;
  const { pieces, dropped } = isStreaming
    ? joinOutput(session.output.value, NO_OUTPUT, MOST_WHILE_STREAMING)
    : session.output.value;
  const wasStreaming = useRef(false);
  useLayoutEffect(() => {
    if (isStreaming || wasStreaming.current)
      log.current?.parentElement?.scrollTo(0, log.current.parentElement.scrollHeight);
    wasStreaming.current = isStreaming;
  }, [session.output.value, isStreaming]);
  return (
    <>
      {dropped > 0 && <p class="footnote">The first {plural(dropped, "character")} of output are not shown.</p>}
      <pre ref={log} role="log" aria-label="Output">
        {pieces.map(({ stream, text }, index) => (
          <span key={index} class={stream}>
            {text}
          </span>
        ))}
      </pre>
    </>
  );
}

function WrittenFiles({ files }: Pick<RunResult, "files">): JSX.Element {
  return (
    <p class="written">
      Wrote
      {files.slice(0, MOST_FILES_LISTED).map(({ name, content }) => (
        <button
          key={name}
          type="button"
          class="link"
          title={`Download ${bytes(content.length)}`}
          onClick={() => download(name, content.slice())}
        >
          {name}
        </button>
      ))}
      {files.length > MOST_FILES_LISTED && (
        <button type="button" class="link" onClick={() => downloadZip(files)}>
          and more: download all {files.length}
        </button>
      )}
    </p>
  );
}

/** The last run's findings stay in the list while the user mends them, unless the new text does not compile. */
function listed({ state, checked, freshResult, foundSoFar }: Session): readonly Diagnostic[] {
  const compiler = checked.value?.result.diagnostics ?? [];
  if (foundSoFar.value && !hasErrors(compiler)) return foundSoFar.value;
  const last = state.value.is === "finished" ? state.value.result.report : undefined;
  return last && (freshResult.value || (last.status !== "compile-error" && !hasErrors(compiler)))
    ? last.diagnostics
    : compiler;
}

export function OutputPanel({ session }: { session: Session }): JSX.Element {
  const state = session.state.value;
  const { buffers = [], files = [] } = state.is === "finished" ? state.result : {};
  const plan = session.launchPlan.value;
  const diagnostics = listed(session);
  return (
    <section class="panel outcome" aria-label="Outcome">
      <StatusLine session={session} />
      <SizeAdvice session={session} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="scroll" tabIndex={0}>
        {diagnostics.length > 0 && <Findings session={session} diagnostics={diagnostics} />}
        {buffers.length > 0 && <Results buffers={buffers} />}
        <Log session={session} />
        {files.length > 0 && <WrittenFiles files={files} />}
        {plan && <LaunchForm session={session} plan={plan} />}
      </div>
    </section>
  );
}
