// The tabs of views, with the position that they all follow.
import type { FunctionComponent, JSX } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { describeProgress } from "../../../emu/js/pace.ts";
import { VIEWS, type ViewName } from "../../../teach/lesson/views.ts";
import { BanksView } from "../../views/access/BanksView.tsx";
import { SectorsView } from "../../views/access/SectorsView.tsx";
import { DivergenceView } from "../../views/divergence/DivergenceView.tsx";
import { PositionBar, Scrubber } from "../../views/PositionBar.tsx";
import { PtxView } from "../../views/PtxView.tsx";
import { Empty, Segments } from "../../views/parts/controls.tsx";
import { PicturesView } from "../../views/pictures/PicturesView.tsx";
import { ProfileView } from "../../views/profile/ProfileView.tsx";
import type { Position, ViewProps } from "../../views/snapshot.ts";
import { DebuggerPanel } from "../debugger/DebuggerPanel.tsx";
import { Transport } from "../debugger/Transport.tsx";
import { MEMORY_PARTS } from "../explorer.ts";
import type { Session } from "../session.ts";
import { BuffersPanel, TimelinePanel } from "./MemoryPanel.tsx";
import { RacePanel } from "./RacePanel.tsx";
import { Tabs } from "./Tabs.tsx";
import { ThreadsPanel } from "./ThreadsPanel.tsx";

interface PanelProps {
  session: Session;
}

function Nothing({ session }: PanelProps): JSX.Element {
  const state = session.state.value;
  if (state.is === "running") return <Empty title="Running…" />;
  if (state.is === "stopped") return <Empty title="The run was stopped">The views need a run that has ended.</Empty>;
  if (state.is !== "finished")
    return <Empty title="Press Run to see inside the GPU">Or Ctrl+Enter, in the editor.</Empty>;
  if (state.result.report.status === "compile-error")
    return <Empty title="Nothing has run">Mend the errors, and run it again.</Empty>;
  if (state.result.report.status !== "ok")
    return <Empty title="No kernel ran">The program ended before its first launch. The findings say why.</Empty>;
  return (
    <Empty title="No kernel ran">
      Launch one with <code>{"kernel<<<blocks, threads>>>()"}</code>, and its threads appear here.
    </Empty>
  );
}

/** Gives a view of one warp its snapshot. */
function following(View: FunctionComponent<ViewProps & PanelProps>): FunctionComponent<PanelProps> {
  return ({ session }) => {
    const { snapshot, problem, replaying, move } = session.explorer;
    if (problem.value) return <Empty title="This warp cannot be shown">{problem.value}</Empty>;
    if (snapshot.value) return <View {...snapshot.value} onMove={move} session={session} />;
    return replaying.value ? null : <Nothing session={session} />;
  };
}

function Profile({ session }: PanelProps): JSX.Element {
  const { run, position, pinned } = session.explorer;
  const launch = run.value?.report.launches[position.value.launch];
  if (!launch) return <Nothing session={session} />;
  return (
    <ProfileView
      launch={launch}
      pinned={pinned.value}
      lead={session.explorer.profileLead.value}
      onPin={(chosen) => (pinned.value = chosen)}
      onLine={session.showLine}
    />
  );
}

function Ptx({ session }: PanelProps): JSX.Element | null {
  const ptx = session.ptx.value;
  return ptx ? <PtxView ptx={ptx} focus={session.explorer.focus.value} onLine={session.showLine} /> : null;
}

const Sectors = following(SectorsView);

function Memory({ session }: PanelProps): JSX.Element {
  const { memoryPart, run } = session.explorer;
  if (!run.value?.report.launches.length) return <Nothing session={session} />;
  const Part = { Access: Sectors, Buffers: BuffersPanel, Timeline: TimelinePanel }[memoryPart.value];
  return (
    <>
      <Segments
        label="Part"
        options={MEMORY_PARTS.map((part) => [part, part])}
        value={memoryPart.value}
        onChange={(part) => (memoryPart.value = part)}
      />
      <Part session={session} run={run.value} />
    </>
  );
}

function Pictures({ session }: PanelProps): JSX.Element {
  const films = session.frame.value ? [[session.frame.value]] : session.explorer.run.value?.films;
  if (!films) return <Nothing session={session} />;
  if (films.length) return <PicturesView films={films} />;
  return (
    <Empty title="No picture was written">
      Write a PPM, PGM or BMP file, or call <code>warpglassShow</code>.
    </Empty>
  );
}

function Debugger({ session }: PanelProps): JSX.Element {
  const run = session.explorer.run.value;
  return run && run.report.status !== "compile-error" ? (
    <DebuggerPanel session={session} run={run} />
  ) : (
    <Nothing session={session} />
  );
}

const PANELS: Record<ViewName, FunctionComponent<PanelProps>> = {
  Threads: following(ThreadsPanel),
  Divergence: following(DivergenceView),
  Banks: following(BanksView),
  Memory,
  Profile,
  PTX: Ptx,
  Debugger,
  Pictures,
  Race: ({ session }) => (session.explorer.run.value ? <RacePanel session={session} /> : <Nothing session={session} />),
};

const WARP_VIEWS: ViewName[] = ["Threads", "Divergence", "Banks", "PTX"];

function moveByKey(key: string, { warp, lane, step }: Position): Partial<Position> | undefined {
  const moves: Record<string, Partial<Position>> = {
    ArrowLeft: { lane: lane - 1 },
    ArrowRight: { lane: lane + 1 },
    ArrowUp: { step: step - 1 },
    ArrowDown: { step: step + 1 },
    "[": { warp: warp - 1 },
    "]": { warp: warp + 1 },
  };
  return moves[key];
}

export function ViewsPanel({ session, views = VIEWS }: PanelProps & { views?: readonly ViewName[] }): JSX.Element {
  const { view, memoryPart, race, run, position, snapshot, replaying, move } = session.explorer;
  const id = useId();
  const Panel = PANELS[view.value];
  const launches = run.value?.report.launches ?? [];
  const debugging = view.value === "Debugger" ? session.debugging : undefined;
  const progress = session.replayProgress.value;
  const isStale = progress && progress !== session.explorer.panelProgress.value;
  const followsWarp = view.value === "Memory" ? memoryPart.value === "Access" : WARP_VIEWS.includes(view.value);
  const hasPictures = Boolean(session.frame.value ?? run.value?.films.length);
  useLayoutEffect(() => {
    // Whoever chose the views also chose the one to open at.
    if (hasPictures && views === VIEWS) view.value = "Pictures";
  }, [hasPictures]);
  const isIdle: Partial<Record<ViewName, boolean>> = { Pictures: !hasPictures, Race: !race.value };
  const offered = views.filter((name) => name === view.value || !isIdle[name]);

  function navigate(event: KeyboardEvent): void {
    const isStep = event.target === event.currentTarget && (event.key === "ArrowUp" || event.key === "ArrowDown");
    if (debugging && isStep) {
      event.preventDefault();
      void debugging.move(debugging.stride.value, event.key === "ArrowUp");
    }
    const change = event.target === event.currentTarget && followsWarp && moveByKey(event.key, position.value);
    if (!change) return;
    event.preventDefault();
    move(change);
  }

  return (
    <section class="panel views" aria-label="Views">
      <div class="bar">
        <Tabs views={offered} chosen={view.value} id={id} onShow={session.show} />
      </div>
      {launches.length > 0 && (
        <PositionBar
          launches={launches}
          position={debugging?.position ?? position.value}
          onMove={debugging?.moveTo ?? move}
        />
      )}
      {progress && <p class="replaying">Running again for this view: {describeProgress(progress)}</p>}
      <div
        key={view.value}
        id={id}
        class={`view scroll ${isStale ? "stale" : ""}`}
        role="tabpanel"
        aria-label={view.value}
        aria-busy={debugging ? debugging.waiting.value > 0 : replaying.value !== undefined}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a tab panel takes the focus, and its keys move the position
        tabIndex={0}
        onKeyDown={navigate}
      >
        <Panel session={session} />
      </div>
      {debugging?.sight.value && run.value && <Transport debugging={debugging} report={run.value.report} />}
      {snapshot.value && followsWarp && (
        <Scrubber trace={snapshot.value.trace} position={position.value} onMove={move} />
      )}
    </section>
  );
}
