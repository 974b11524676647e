// The controls of the one position that all the views follow.
import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { volume, WARP_SIZE, warpCount } from "../../emu/js/shapes.ts";
import type { WarpTrace } from "../../emu/js/trace.ts";
import type { LaunchReport } from "../../emu/js/types.ts";
import { count, shape } from "./format.ts";
import { IconButton, NumberField, Select, useTicker } from "./parts/controls.tsx";
import type { Position } from "./snapshot.ts";

const MOST_LISTED_LAUNCHES = 100;

interface Moving {
  position: Position;
  onMove(change: Partial<Position>): void;
}

const launchName = ({ kernel, grid, block }: LaunchReport): string =>
  `${kernel}<<<${shape(grid).replaceAll(",", "")}, ${shape(block).replaceAll(",", "")}>>>`;

export function PositionBar({
  launches,
  position,
  onMove,
}: Moving & { launches: readonly LaunchReport[] }): JSX.Element {
  const launch = launches[position.launch];
  const field = (label: string, key: "launch" | "block" | "warp" | "lane", total: number): JSX.Element => (
    <NumberField label={label} value={position[key]} max={total - 1} onChange={(value) => onMove({ [key]: value })}>
      {key !== "lane" && <small>of {count(total)}</small>}
    </NumberField>
  );
  return (
    <fieldset class="position" aria-label="Position">
      {launches.length > MOST_LISTED_LAUNCHES && field("Launch", "launch", launches.length)}
      {launches.length > 1 && launches.length <= MOST_LISTED_LAUNCHES ? (
        <Select
          bare
          label="Launch"
          options={launches.map((other, index) => [index, `${index}: ${launchName(other)}`])}
          value={position.launch}
          onChange={(index) => onMove({ launch: index })}
        />
      ) : (
        <code>{launchName(launch)}</code>
      )}
      {field("Block", "block", volume(launch.grid))}
      {field("Warp", "warp", warpCount(launch.block))}
      {field("Lane", "lane", WARP_SIZE)}
    </fieldset>
  );
}

/** Time, with the share of lanes at work drawn behind the slider. */
export function Scrubber({ trace, position, onMove }: Moving & { trace: WarpTrace }): JSX.Element {
  const last = trace.totalSteps - 1;
  const { step } = position;
  const [playing, setPlaying] = useState(false);
  useTicker(playing, 450, () => (step < last ? onMove({ step: step + 1 }) : setPlaying(false)));
  function toggle(): void {
    if (!playing && step >= last) onMove({ step: 0 });
    setPlaying(!playing);
  }
  const { bars, stepsPerBar } = trace.overview;
  return (
    <fieldset class="scrubber" aria-label="Time">
      <IconButton
        icon={ChevronLeft}
        label="Previous step"
        disabled={step <= 0}
        onClick={() => onMove({ step: step - 1 })}
      />
      <IconButton icon={playing ? Pause : Play} label="Play" pressed={playing} onClick={toggle} />
      <IconButton
        icon={ChevronRight}
        label="Next step"
        disabled={step >= last}
        onClick={() => onMove({ step: step + 1 })}
      />
      <div class="track" title="The height shows how many lanes are at work">
        <svg viewBox={`0 0 ${trace.totalSteps / stepsPerBar} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={`M0 1${bars.map((share) => `V${1 - share}h1`).join("")}V1z`} />
        </svg>
        <i style={{ left: `${((Math.min(step, last) + 0.5) / trace.totalSteps) * 100}%` }} />
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={last}
          value={step}
          onInput={(event) => onMove({ step: event.currentTarget.valueAsNumber })}
        />
      </div>
      <span>
        step <b>{count(step)}</b> of {count(trace.totalSteps)}
      </span>
    </fieldset>
  );
}
