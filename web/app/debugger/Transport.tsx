// The buttons that move the debugger, and a scrubber over a launch or the whole run.
import { ArrowUpFromDot, ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Report } from "../../../emu/js/index.ts";
import { percent } from "../../views/format.ts";
import { IconButton, Select, useTicker } from "../../views/parts/controls.tsx";
import { clamp } from "../../views/snapshot.ts";
import type { Debugging } from "./debugging.ts";

const PLAY_MS = 450;
const NOTCHES = 1000;

export function Transport({ debugging, report }: { debugging: Debugging; report: Report }): JSX.Element {
  const { move, stride, waiting } = debugging;
  const stop = debugging.sight.value?.stop;
  const hasEnded = !stop?.frames.length;
  // A warp's instruction counts as one, so host code often takes up nearly all of a run's time.
  const [spansRun, setSpansRun] = useState(false);
  const launch = useRef<{ began: number; length: number } | undefined>(undefined);
  if (stop?.launch) {
    launch.current = {
      began: stop.launch.began,
      length: report.launches[stop.thread.launch]?.metrics.warpInstructions ?? 1,
    };
  }
  const isWhole = spansRun || !launch.current;
  const { began, length } = (!spansRun && launch.current) || {
    began: 0,
    length: report.instructions.host + report.instructions.warp,
  };
  const [dragged, setDragged] = useState<number>();
  const share = dragged ?? (hasEnded ? 1 : clamp((stop.moment.time - began) / Math.max(length, 1), 0, 1));
  const [playing, setPlaying] = useState(false);
  useTicker(playing, PLAY_MS, async () => {
    if (waiting.value) return;
    await move(stride.value);
    if (debugging.sight.value?.stop?.reason.is !== "moved") setPlaying(false);
  });
  async function scrub(notch: number): Promise<void> {
    setSpansRun(isWhole);
    setDragged(notch / NOTCHES);
    await debugging.jump({ is: "time", time: began + clamp(Math.round((notch / NOTCHES) * length), 1, length - 1) });
    setDragged((latest) => (latest === notch / NOTCHES ? undefined : latest));
  }
  // Most of a notch may pass without a statement beginning, so the keys take larger strides.
  function nudge(event: KeyboardEvent): void {
    const by = ({ ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 } as Record<string, number>)[event.key];
    if (!by) return;
    event.preventDefault();
    void scrub(clamp(share + by / 20, 0, 1) * NOTCHES);
  }
  return (
    <fieldset class="scrubber transport" aria-label="Moves">
      <IconButton icon={SkipBack} label="Continue backwards" onClick={() => move("continue", true)} />
      <IconButton icon={ChevronLeft} label="Step back" onClick={() => move(stride.value, true)} />
      <IconButton
        icon={playing ? Pause : Play}
        label="Play"
        pressed={playing}
        disabled={hasEnded}
        onClick={() => setPlaying(!playing)}
      />
      <IconButton icon={ChevronRight} label="Step forwards" disabled={hasEnded} onClick={() => move(stride.value)} />
      <IconButton icon={SkipForward} label="Continue" disabled={hasEnded} onClick={() => move("continue")} />
      <IconButton
        icon={ArrowUpFromDot}
        label="Step out"
        disabled={hasEnded || (!stop.launch && stop.frames.length < 2)}
        onClick={() => move("finish")}
      />
      <div class="track">
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <rect width={share} height={1} />
        </svg>
        <i style={{ left: `${share * 100}%` }} />
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={percent(share)}
          max={NOTCHES}
          value={share * NOTCHES}
          onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
          onKeyDown={nudge}
        />
      </div>
      <Select
        bare
        label="The slider spans"
        options={[[true, "the run"], ...(launch.current ? [[false, "the launch"] as const] : [])]}
        value={isWhole}
        onChange={setSpansRun}
      />
    </fieldset>
  );
}
