// The Threads view, and the replay that surveys its whole grid.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { volume } from "../../../emu/js/shapes.ts";
import type { GridSurvey } from "../../../emu/js/trace.ts";
import type { LaunchReport } from "../../../emu/js/types.ts";
import type { ViewProps } from "../../views/snapshot.ts";
import { ThreadsView } from "../../views/threads/ThreadsView.tsx";
import type { Session } from "../session.ts";
import { type Execute, useReplay } from "./useReplay.ts";

/** A survey holds up every other replay, so a long run goes without. Some seconds' worth of warp instructions. */
const MOST_INSTRUCTIONS = 2e8;

export function ThreadsPanel({ session, ...props }: ViewProps & { session: Session }): JSX.Element {
  const { launch, position } = props;
  const [surveyed, setSurveyed] = useState<{ launch: LaunchReport; survey: GridSurvey | null }>();
  async function survey(execute: Execute): Promise<void> {
    const run = session.explorer.run.value;
    if (run?.report.launches[position.launch] !== launch || volume(launch.grid) === 1) return;
    if (run.report.instructions.warp > MOST_INSTRUCTIONS) return;
    setSurveyed({ launch, survey: await execute((api) => api.survey(run.request, position.launch)) });
  }
  // The view is whole without a survey, so one that fails is left out.
  useReplay(session, [launch], survey, () => setSurveyed(undefined));
  return <ThreadsView {...props} survey={(surveyed?.launch === launch && surveyed.survey) || undefined} />;
}
