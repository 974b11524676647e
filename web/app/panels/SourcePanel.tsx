// The editor, with its files and the buttons that run them.
import { Lock, Play, SlidersHorizontal, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Editor } from "../../editor/Editor.tsx";
import type { LineMark } from "../../editor/marks.ts";
import { sourceBands } from "../../views/PtxView.tsx";
import { heatMarks } from "../../views/profile/ProfileView.tsx";
import { currentStep } from "../../views/snapshot.ts";
import { activeLanes } from "../debugger/DebuggerPanel.tsx";
import { named, withFile } from "../project.ts";
import type { Session } from "../session.ts";
import { DialogButton } from "./Dialog.tsx";
import { pageOf } from "./Findings.tsx";
import { DeviceChoice, Options } from "./Options.tsx";

/** What the open view adds to the text. Line numbers mean nothing once the text has changed. */
function useMarks({ explorer, file, freshResult, ptx, diagnostics, debugging }: Session): LineMark[] {
  const { name } = file.value;
  const [view, focus, snapshot] = [explorer.view.value, explorer.focus.value, explorer.snapshot.value];
  const launch = freshResult.value?.report.launches[explorer.position.value.launch];
  const listing = view === "PTX" && diagnostics.value ? ptx.value : undefined;
  const breakpoints = debugging.breakpoints.value;
  const stop = view === "Debugger" && freshResult.value ? debugging.sight.value?.stop : undefined;
  return useMemo(() => {
    const stops = breakpoints.filter((each) => each.file === name).map(({ line }) => ({ line, hasBreakpoint: true }));
    if (view === "Debugger") {
      const here = stop?.frames[stop.frame];
      const lanes = stop?.launch && activeLanes(stop);
      return here?.file === name ? [...stops, { line: here.line, class: "current", lanes }] : stops;
    }
    const step = snapshot && currentStep(snapshot);
    const isHere = focus?.file === name && (launch || listing);
    const lanes = launch && step?.line === focus?.line ? step?.lanes : undefined;
    return [
      ...stops,
      ...(listing ? sourceBands(listing, name) : []),
      ...(view === "Profile" && launch ? heatMarks(launch, name) : []),
      ...(isHere ? [{ line: focus.line, class: "current", lanes }] : []),
    ];
  }, [name, view, focus, snapshot, launch, listing, breakpoints, stop]);
}

function RunButtons({ session }: { session: Session }): JSX.Element {
  const isBusy = session.state.value.is === "running" || session.replayProgress.value !== undefined;
  return (
    <>
      <button type="button" class="collapsing" disabled={!isBusy} onClick={session.stop}>
        <Square size={12} fill="currentColor" aria-hidden />
        <span>Stop</span>
      </button>
      <button type="button" class="primary" title="Ctrl+Enter" aria-keyshortcuts="Control+Enter" onClick={session.run}>
        <Play size={13} fill="currentColor" aria-hidden />
        Run
      </button>
    </>
  );
}

/** Where the debugger is offered, setting a breakpoint opens it. */
export function SourcePanel({ session, offersDebugger }: { session: Session; offersDebugger?: boolean }): JSX.Element {
  const { explorer } = session;
  const { files } = session.project.value;
  const file = session.file.value;
  const focus = explorer.focus.value;
  const isDebugging = explorer.view.value === "Debugger";
  const isFresh = session.freshResult.value !== undefined;

  // The editor follows the position, but a run does not scroll it from under someone who is writing in it.
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (focus && isFresh && !isDebugging && !panel.current?.matches(":focus-within"))
      session.goTo(focus.file, { line: focus.line });
  }, [focus?.file, focus?.line]);

  function toggleBreakpoint(line: number): void {
    session.debugging.toggleBreakpoint(file.name, line);
    if (!isDebugging) session.show("Debugger");
  }

  function change(content: string): void {
    const project = session.project.value;
    const changed = { ...file, content };
    session.edit(withFile(project, file.name, project.files.length === 1 ? named(changed) : changed));
  }

  return (
    <section ref={panel} class="panel source" aria-label="Source">
      <div class="bar">
        <fieldset class="tabs" aria-label="Files">
          {files.map(({ name }) => (
            <button key={name} type="button" aria-current={name === file.name} onClick={() => session.goTo(name)}>
              {name.replace(/^(\.\.\/)+/, "")}
              {session.locked.value.includes(name) && <Lock size={11} role="img" aria-label="read-only" />}
            </button>
          ))}
        </fieldset>
        <DialogButton icon={SlidersHorizontal} label="Options">
          {() => <Options session={session} />}
        </DialogButton>
        <DeviceChoice session={session} />
        <RunButtons session={session} />
      </div>
      <Editor
        key={session.opened.value}
        name={file.name}
        text={file.content}
        onChange={session.locked.value.includes(file.name) ? undefined : change}
        onBreakpoint={isDebugging || offersDebugger ? toggleBreakpoint : undefined}
        onLine={(line) =>
          !isDebugging && (isFresh || explorer.view.value === "PTX") && explorer.pickLine({ file: file.name, line })
        }
        onRun={session.run}
        diagnostics={session.diagnostics.value}
        pageOf={(diagnostic) => pageOf(diagnostic, session.engine.site)}
        marks={useMarks(session)}
        reveal={session.reveal.value}
      />
    </section>
  );
}
