// An exercise: the editor, the Check button, and how each visible test went.
import { Download, ListChecks, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isFull, roundPoints } from "../../teach/check/judge.ts";
import type { Verdict } from "../../teach/check/types.ts";
import { downloadZip } from "../app/files.ts";
import { plural } from "../views/format.ts";
import { Select, TONE_ICONS, type Tone } from "../views/parts/controls.tsx";
import { download } from "../views/parts/download.ts";
import type { Attempt } from "./attempt.ts";
import { Bench, Outdated, Tools } from "./Bench.tsx";
import { WrongElements } from "./WrongElements.tsx";

const WORDS: Record<Verdict["status"], string> = {
  passed: "passed",
  failed: "failed",
  limit: "stopped by a limit",
  "needs-review": "could not be judged",
};

/** Unlike a count, points may have a fraction. */
const pointsText = (points: number): string => `${points} ${points === 1 ? "point" : "points"}`;

function summaryOf({ state: { value: state }, isStale }: Attempt): { tone: Tone; text: string } {
  if (state.is === "new") return { tone: "plain", text: "" };
  if (state.is === "checking") return { tone: "plain", text: "Checking…" };
  if (state.is === "failed") return { tone: "bad", text: state.reason };
  if (isStale.value) return { tone: "plain", text: "Edited since the last check" };
  const { verdicts } = state;
  const sum = (key: "points" | "maxPoints"): number =>
    roundPoints(verdicts.reduce((all, one) => all + (one[key] ?? 0), 0));
  const points = `${sum("points")} of ${pointsText(sum("maxPoints"))}`;
  if (verdicts.every(isFull)) return { tone: "good", text: `All visible tests pass: ${points}` };
  const passed = verdicts.filter(({ status }) => status === "passed").length;
  return { tone: "bad", text: `${passed} of ${plural(verdicts.length, "test")} passed: ${points}` };
}

function Verdicts({ attempt, onShow }: { attempt: Attempt; onShow(): void }): JSX.Element | null {
  const state = attempt.state.value;
  if (state.is !== "checked") return null;
  const { verdicts, notes } = state;
  const isStale = attempt.isStale.value;
  const pictured = [attempt.test.value, ...verdicts.keys()].find(
    (index) => verdicts[index].difference?.kind === "array",
  );
  return (
    <>
      {notes.length > 0 && <p class="footnote">{notes.join(" ")}</p>}
      <ul class="verdicts" aria-label="Tests">
        {verdicts.map((verdict, index) => {
          const { name, status, points, maxPoints, message, difference } = verdict;
          const tone = isFull(verdict) ? "good" : status === "failed" || status === "limit" ? "bad" : "warning";
          const Icon = TONE_ICONS[tone];
          function show(element?: number): void {
            onShow();
            if (element !== undefined) attempt.session.explorer.view.value = "Threads";
            void attempt.show(index, verdict, element);
          }
          return (
            <li key={index} class={tone}>
              <div class="spread">
                <Icon size={16} aria-hidden />
                <b>{name}</b> {WORDS[status]}
                {tone !== "good" && (
                  <button type="button" class="link" onClick={() => show()}>
                    Run this test
                  </button>
                )}
                <small>
                  {points ?? "–"} / {maxPoints}
                </small>
              </div>
              {message && <pre>{message === verdicts[index - 1]?.message ? "The same." : message}</pre>}
              {index === pictured && difference?.kind === "array" && (
                <WrongElements
                  session={attempt.session}
                  verdict={verdict}
                  difference={difference}
                  show={isStale ? undefined : show}
                />
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}

function Checker({ attempt, onShow }: { attempt: Attempt; onShow(): void }): JSX.Element {
  const { tests, withheld } = attempt.assignment;
  const { tone, text } = summaryOf(attempt);
  const hidden = `${plural(withheld.tests, "hidden test")}, worth ${pointsText(withheld.points)}, ${withheld.tests === 1 ? "is" : "are"} not run here.`;
  return (
    <section class="panel checker" aria-label="Check">
      <div class={`bar ${tone}`}>
        <button type="button" class="primary" disabled={!tests.length} onClick={attempt.check}>
          <ListChecks size={16} aria-hidden /> Check
        </button>
        <strong role="status">{text}</strong>
        {attempt.state.value.is === "checking" && (
          <button type="button" onClick={attempt.stop}>
            <Square size={12} fill="currentColor" aria-hidden /> Stop checking
          </button>
        )}
        <p class="footnote">Check runs in your browser, and hands nothing in. {withheld.tests > 0 && hidden}</p>
      </div>
      <Verdicts attempt={attempt} onShow={onShow} />
    </section>
  );
}

export function Exercise({ attempt, anchor }: { attempt: Attempt; anchor: string }): JSX.Element {
  const { session, edits, assignment, part } = attempt;
  const head = useRef<HTMLDivElement>(null);
  function handIn(): void {
    const [only, more] = edits.files.value;
    if (more) downloadZip(edits.files.value, `${part.id}.zip`);
    else download(only.name, only.content);
  }
  return (
    <>
      <div class="part-head" ref={head}>
        <p class="kicker">Exercise</p>
        <b class="caption">{assignment.title}</b>
        {assignment.tests.length > 1 && (
          <Select
            label="Test to run"
            options={assignment.tests.map(({ name }, index) => [index, name])}
            value={attempt.test.value}
            onChange={(index) => attempt.choose(index)}
          />
        )}
        <Tools session={session} edits={edits} anchor={anchor}>
          <button type="button" class="quiet" title="Your files, for handing in" onClick={handIn}>
            <Download size={16} aria-hidden /> Download
          </button>
        </Tools>
      </div>
      <Outdated edits={edits} />
      <Bench session={session} views={[...part.views, "Threads"]} />
      <Checker attempt={attempt} onShow={() => head.current?.scrollIntoView({ behavior: "smooth" })} />
    </>
  );
}
