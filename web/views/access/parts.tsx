// What the pictures of shared and global accesses have in common.
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { WARP_SIZE } from "../../../emu/js/shapes.ts";
import type { TracedSite } from "../../../emu/js/trace.ts";
import { plural, rounded } from "../format.ts";
import { IconButton } from "../parts/controls.tsx";
import { type Box, Cell, type Paint, Ring } from "../parts/drawing.tsx";
import { LANES, type ViewProps } from "../snapshot.ts";
import { atWorst, type ChosenAccess, elementName, type Space, siteKey } from "./choice.ts";

export const AXIS_LABELS = 42;
export const LANE_ROW = 22;

/** The warp's loads and stores in one space, each with its cost. Choosing one goes to where it was dearest. */
export function SiteList({
  trace,
  onMove,
  space,
  chosen,
}: ViewProps & { space: Space; chosen?: TracedSite }): JSX.Element {
  return (
    <fieldset class="sites" aria-label={`Accesses to ${space} memory`}>
      {trace.sites
        .filter((site) => site.space === space)
        .map((site, index) => (
          <button
            key={index}
            type="button"
            aria-pressed={site === chosen}
            onClick={() => onMove(atWorst(site))}
            title={`${plural(site.requests, "request")}, costing ${rounded(site.cost / site.idealCost)} times the least possible`}
          >
            <small>
              {site.line} · {site.kind}
            </small>{" "}
            <code>{site.text}</code>{" "}
            <b class={site.cost > site.idealCost ? "warning" : "good"}>{rounded(site.cost / site.idealCost, 2)}×</b>
          </button>
        ))}
    </fieldset>
  );
}

/** Moves among the times that the warp makes this access. */
export function Repeats({ access, onMove }: Pick<ViewProps, "onMove"> & { access: ChosenAccess }): JSX.Element {
  const { previousStep, nextStep } = access;
  const go = (step: number | null) => (): void => onMove({ step: step ?? access.step, site: siteKey(access.site) });
  return (
    <span class="repeats">
      <IconButton
        icon={ChevronLeft}
        label="The time before"
        disabled={previousStep === null}
        onClick={go(previousStep)}
      />
      step {access.step}
      <IconButton icon={ChevronRight} label="The next time" disabled={nextStep === null} onClick={go(nextStep)} />
    </span>
  );
}

export function laneBox(width: number, lane: number): Box {
  const pitch = (width - AXIS_LABELS - 2) / WARP_SIZE;
  return { x: AXIS_LABELS + lane * pitch, y: 2, width: pitch, height: LANE_ROW };
}

interface LaneRowProps extends ViewProps {
  access: ChosenAccess;
  width: number;
  paint(lane: number): Paint | undefined;
}

export function LaneRow({ access, width, paint, position, onMove }: LaneRowProps): JSX.Element {
  return (
    <>
      <text class="label" y={2 + LANE_ROW / 2}>
        lane
      </text>
      {LANES.map((lane) => {
        const wants = access.lanes.find((other) => other.lane === lane);
        const tip = `Lane ${lane}: ${wants ? elementName(wants.array, wants.offset) : "takes no part"}`;
        return (
          <Cell
            key={lane}
            {...laneBox(width, lane)}
            class={wants ? "" : "absent"}
            paint={wants && paint(lane)}
            label={String(lane)}
            tip={tip}
            onPick={() => onMove({ lane })}
          />
        );
      })}
      <Ring {...laneBox(width, position.lane)} />
    </>
  );
}
