// The Debugger view: where the thread is, its variables for every lane, its calls, and the breakpoints.
import { X } from "lucide-preact";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { threadName } from "../../../emu/js/debug/names.ts";
import type { Company, Motion, Stop } from "../../../emu/js/index.ts";
import { WARP_SIZE } from "../../../emu/js/shapes.ts";
import { laneList } from "../../views/format.ts";
import { Empty, IconButton, Select, type Tone, Verdict } from "../../views/parts/controls.tsx";
import type { ExploredRun } from "../explorer.ts";
import type { Session } from "../session.ts";
import { Causes } from "./Causes.tsx";
import type { Debugging } from "./debugging.ts";
import type { Sight } from "./service.ts";
import { brief, type Row, Values } from "./Values.tsx";

export const activeLanes = ({ warps, thread }: Stop): number => warps[Math.floor(thread.rank / WARP_SIZE)]?.active ?? 1;

function headline({ reason, frames, frame }: Stop): [Tone, string] {
  const line = `line ${frames[frame]?.line}`;
  switch (reason.is) {
    case "breakpoint":
      return ["plain", `Breakpoint at ${line}`];
    case "watchpoint":
      return ["warning", `${reason.expression} went from ${brief(reason.before)} to ${brief(reason.after)}`];
    case "fault":
      return ["bad", `Stopped at ${line} by ${reason.cause}`];
    case "beginning":
      return ["plain", `At the start of the run, ${line}`];
    case "moved":
    case "interrupted":
      return ["plain", `At ${line}, in ${frames[frame]?.function}`];
    default:
      return ["plain", reason.is === "exited" ? "The program has ended" : "The program was stopped here"];
  }
}

function whereabouts(stop: Stop): string {
  const { launch, thread, reason, instruction, frames } = stop;
  if (!frames.length) return "Step back, or drag the slider.";
  const who = launch
    ? `In ${threadName(thread, launch)}. Lanes at work: ${laneList(activeLanes(stop))}.`
    : "On the host.";
  const returned = reason.is === "moved" && reason.returned ? ` The call returned ${brief(reason.returned)}.` : "";
  return `${who}${instruction ? ` Just ran ${instruction}.` : ""}${returned}`;
}

function Variables({ debugging, sight, stop }: { debugging: Debugging; sight: Sight; stop: Stop }): JSX.Element {
  const { expressions } = debugging;
  const asked: Row[] = sight.values.map(({ name, type, lanes = [], problem, isUsers }) => ({
    name,
    type,
    lanes,
    problem,
    onRemove: isUsers ? () => debugging.setExpressions(expressions.value.filter((each) => each !== name)) : undefined,
  }));
  const variables = (stop.variables ?? []).filter(({ name }) => !expressions.value.includes(name));
  function toggleWatch(name: string): void {
    const id = sight.watchpoints.find(({ expression }) => expression === name)?.id;
    void debugging.perform(id ? { is: "unwatch", id } : { is: "watch", expression: name });
  }
  function add({ key, currentTarget: field }: TargetedKeyboardEvent<HTMLInputElement>): void {
    if (key !== "Enter" || !field.value.trim()) return;
    debugging.setExpressions([...expressions.value, field.value.trim()]);
    field.value = "";
  }
  return (
    <section class="values" aria-label="Variables">
      <Values
        rows={[...variables, ...asked]}
        active={activeLanes(stop)}
        lane={stop.thread.rank % WARP_SIZE}
        watched={sight.watchpoints.map(({ expression }) => expression)}
        onWhy={(name, lane) => debugging.why(name, lane)}
        onWatch={toggleWatch}
      />
      <div class="spread">
        <input aria-label="Add an expression" placeholder="Add an expression" spellcheck={false} onKeyDown={add} />
        <p class="footnote">Press a value to ask why.{stop.launch && " A dashed lane is idle."}</p>
      </div>
    </section>
  );
}

function Calls({ debugging, stop }: { debugging: Debugging; stop: Stop }): JSX.Element {
  return (
    <section aria-label="Calls">
      <h3>Calls</h3>
      <ol>
        {stop.frames.map(({ function: name, line }, frame) => (
          <li key={frame}>
            <button
              type="button"
              class="quiet"
              aria-current={frame === stop.frame}
              onClick={() => debugging.perform({ is: "frame", frame })}
            >
              <code>{name}</code>
              <small>line {line}</small>
            </button>
          </li>
        ))}
      </ol>
      {stop.launch?.line ? <p class="footnote">Launched at line {stop.launch.line}.</p> : null}
    </section>
  );
}

function Breakpoints({ debugging, sight }: { debugging: Debugging; sight: Sight }): JSX.Element {
  const breakpoints = debugging.breakpoints.value;
  function setCondition(index: number, text: string): void {
    debugging.setBreakpoints(
      breakpoints.map((each, at) => (at === index ? { ...each, condition: text.trim() } : each)),
    );
  }
  return (
    <section aria-label="Breakpoints">
      <h3>Breakpoints</h3>
      <ul>
        {breakpoints.map(({ file, line, condition = "" }, index) => (
          <li key={`${file}:${line}`}>
            <span title={file}>Line {line}</span>
            <input
              aria-label={`Condition at line ${line}`}
              placeholder="if…"
              spellcheck={false}
              defaultValue={condition}
              onChange={(event) => setCondition(index, event.currentTarget.value)}
            />
            <IconButton
              icon={X}
              label={`Remove the breakpoint at line ${line}`}
              onClick={() => debugging.toggleBreakpoint(file, line)}
            />
            {sight.faults[index] && <small role="alert">{sight.faults[index]}</small>}
          </li>
        ))}
        {sight.watchpoints.map(({ id, expression }) => (
          <li key={id}>
            <span>
              When <code>{expression}</code> changes
            </span>
            <IconButton
              icon={X}
              label={`Stop watching ${expression}`}
              onClick={() => debugging.perform({ is: "unwatch", id })}
            />
          </li>
        ))}
      </ul>
      {!breakpoints.length && <p class="footnote">Press a line's number, or F9 in the editor.</p>}
    </section>
  );
}

function Strides({ debugging: { stride, company } }: { debugging: Debugging }): JSX.Element {
  return (
    <div class="strides">
      <Select<Motion>
        label="Step by"
        options={[
          ["step", "line, into calls"],
          ["next", "line, over calls"],
          ["stepi", "instruction"],
        ]}
        value={stride.value}
        onChange={(chosen) => (stride.value = chosen)}
      />
      <Select<Company>
        label="Follow"
        options={[
          ["thread", "the thread"],
          ["warp", "the warp"],
          ["block", "the whole block"],
        ]}
        value={company.value}
        onChange={(chosen) => (company.value = chosen)}
      />
    </div>
  );
}

export function DebuggerPanel({ session, run }: { session: Session; run: ExploredRun }): JSX.Element | null {
  const { debugging } = session;
  const isOpening = useRef(true);
  useLayoutEffect(() => {
    void debugging.enter(run, isOpening.current);
    isOpening.current = false;
  }, [run]);
  useLayoutEffect(() => () => void debugging.leave(), []);

  const sight = debugging.sight.value;
  const stop = sight?.stop;
  const here = stop?.frames[stop.frame];
  useLayoutEffect(() => {
    if (here && session.freshResult.value) session.goTo(here.file, { line: here.line });
  }, [here?.file, here?.line]);

  const problem = debugging.failure.value ?? sight?.problem;
  if (!sight || !stop) return problem ? <Empty title="The debugger cannot start">{problem}</Empty> : null;
  const [tone, title] = headline(stop);
  return (
    <div class="debugger">
      <div class="heading" aria-live="polite">
        <Verdict tone={tone} title={title}>
          {whereabouts(stop)}
        </Verdict>
        <Strides debugging={debugging} />
      </div>
      {!session.freshResult.value && (
        <p class="footnote">The text has changed. Run it again, and the debugger keeps its place.</p>
      )}
      {problem && <p role="alert">{problem}</p>}
      {here && <Variables debugging={debugging} sight={sight} stop={stop} />}
      <Causes debugging={debugging} />
      <div class="columns">
        {here && <Calls debugging={debugging} stop={stop} />}
        <Breakpoints debugging={debugging} sight={sight} />
      </div>
    </div>
  );
}
