// Divergence: a warp's 32 lanes as strands that run down the page, beside the lines that they run.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { WARP_SIZE } from "../../../emu/js/shapes.ts";
import { count, laneList, percent, plural, shorten } from "../format.ts";
import { Verdict } from "../parts/controls.tsx";
import { CHARACTER, category, Drawing } from "../parts/drawing.tsx";
import { Figure } from "../parts/Figure.tsx";
import { hasLane, LANES, lanesOf, sourceText, type ViewProps } from "../snapshot.ts";
import { divergenceRows, events, type Row } from "./rows.ts";

const ROW = 20;
const LINE_NUMBERS = 34;

interface Layout {
  left: number;
  pitch: number;
  right: number;
  width: number;
}

function layOut(width: number): Layout {
  const notes = width > 520 ? 88 : 0;
  const pitch = Math.min(Math.floor(((width - notes) * 0.56) / WARP_SIZE), 18);
  return { left: width - notes - pitch * WARP_SIZE - 4, pitch, right: width - notes - 4, width };
}

const laneX = ({ left, pitch }: Layout, lane: number): number => left + (lane + 0.5) * pitch;

/** A lane that goes on from one step to the next is one unbroken strand. */
function strands(layout: Layout, row: Row, above: Row | undefined, below: Row | undefined): string {
  const half = (layout.pitch * 0.66) / 2;
  const joins = (other: Row | undefined, lane: number): boolean => other !== undefined && hasLane(other.lanes, lane);
  const cap = (joined: boolean, sign: number): string =>
    joined ? `h${2 * half * sign}` : `a${half} ${half} 0 0 1 ${2 * half * sign} 0`;
  const strand = (lane: number): string => {
    const [up, down] = [joins(above, lane), joins(below, lane)];
    return `M${laneX(layout, lane) - half} ${up ? 0 : half + 2}${cap(up, 1)}V${down ? ROW : ROW - half - 2}${cap(down, -1)}z`;
  };
  return lanesOf(row.lanes).map(strand).join("");
}

function Strands({ rows, width, ...props }: ViewProps & { rows: Row[]; width: number }): JSX.Element {
  const { position, sources, onMove } = props;
  const layout = layOut(width);
  const { left, right, pitch } = layout;
  const eachLane = (mask: number, path: (x: number) => string): string =>
    lanesOf(mask)
      .map((lane) => path(laneX(layout, lane)))
      .join("");

  function pick(row: Row, event: MouseEvent): void {
    const lane = Math.floor(
      (event.clientX - (event.currentTarget as SVGGElement).getBoundingClientRect().left - left) / pitch,
    );
    onMove(lane >= 0 && lane < WARP_SIZE ? { step: row.index, lane } : { step: row.index });
  }

  return (
    <Drawing width={width} height={rows.length * ROW + 4}>
      <rect class="lane-band" x={left + position.lane * pitch} width={pitch} height={rows.length * ROW} />
      {rows.map((row, offset) => {
        const text = sourceText(sources, row.file, row.line);
        const note = events(row).at(-1) ?? (row.lanes === row.live ? "" : plural(lanesOf(row.lanes).length, "lane"));
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: the scrubber does the same by keyboard
          <g
            key={row.index}
            class={row.index === position.step ? "row chosen" : "row"}
            transform={`translate(0 ${offset * ROW})`}
            onClick={(event) => pick(row, event)}
          >
            <title>{`Step ${row.index}, lanes ${laneList(row.lanes)}\n${text}`}</title>
            <rect class="row-back" width={width} height={ROW} rx={5} />
            <text class="label end" x={LINE_NUMBERS - 10} y={ROW / 2}>
              {row.line || ""}
            </text>
            <text class="code" x={LINE_NUMBERS} y={ROW / 2}>
              {shorten(text, Math.floor((left - LINE_NUMBERS - 8) / CHARACTER))}
            </text>
            <path class="idle-strand" d={eachLane(row.live & ~row.lanes, (x) => `M${x} 2V${ROW}`)} />
            <path
              d={strands(layout, row, rows[offset - 1], rows[offset + 1])}
              style={{ fill: category(row.colour).fill }}
            />
            {row.faulted && (
              <path class="cross" d={eachLane(row.faulted, (x) => `M${x - 3.5} ${ROW / 2 - 3.5}l7 7m0 -7l-7 7`)} />
            )}
            {row.waits && (
              <rect class="barrier" x={left - 3} y={ROW / 2 - 2} width={right - left + 6} height={4} rx={2} />
            )}
            {right + 20 < width && (
              <text class={events(row).length ? "note strong" : "note"} x={right + 10} y={ROW / 2}>
                {note}
              </text>
            )}
          </g>
        );
      })}
    </Drawing>
  );
}

function LaneNumbers({ width, chosen }: { width: number; chosen: number }): JSX.Element {
  const layout = layOut(width);
  const numbered = LANES.filter(
    (lane) => lane === chosen || (lane % 4 === 0 && Math.abs(lane - chosen) * layout.pitch > 13),
  );
  return (
    <div class="stuck">
      <Drawing width={width} height={20}>
        <text class="label" x={LINE_NUMBERS - 26} y={10}>
          line
        </text>
        <text class="label end" x={layout.left - 8} y={10}>
          lane
        </text>
        {numbered.map((lane) => (
          <text
            key={lane}
            class={lane === chosen ? "label middle strong" : "label middle"}
            x={laneX(layout, lane)}
            y={10}
          >
            {lane}
          </text>
        ))}
      </Drawing>
    </div>
  );
}

function DivergenceVerdict({ trace }: ViewProps): JSX.Element {
  const efficiency = percent(trace.laneInstructions / (trace.instructions * WARP_SIZE || 1));
  const work = `Lanes are at work for ${efficiency} of its ${plural(trace.instructions, "instruction")}`;
  if (!trace.splits) {
    return (
      <Verdict tone="good" title="No divergence">
        Warp {trace.warp} keeps its {plural(lanesOf(trace.lanes).length, "lane")} together. {work}.
      </Verdict>
    );
  }
  return (
    <Verdict
      tone="warning"
      title={`Warp ${trace.warp} splits ${["once", "twice"][trace.splits - 1] ?? `${count(trace.splits)} times`}`}
    >
      The sides of a branch take turns. {work}.
    </Verdict>
  );
}

export function DivergenceView(props: ViewProps): JSX.Element {
  const { trace, position, sources, onMove } = props;
  const rows = divergenceRows(trace.steps, trace.firstStep);
  const end = trace.firstStep + rows.length;
  const holder = useRef<HTMLDivElement>(null);
  // Scrolls the view alone: scrollIntoView would move a lesson's page as well.
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      const row = holder.current?.querySelector(".row.chosen")?.getBoundingClientRect();
      const panel = holder.current?.closest(".view");
      if (!row || !panel) return;
      const { top, bottom } = panel.getBoundingClientRect();
      if (row.top < top + ROW || row.bottom > bottom) panel.scrollBy(0, row.top - (top + bottom) / 2);
    });
    return () => cancelAnimationFrame(frame);
  }, [position.step]);

  return (
    <div ref={holder}>
      <DivergenceVerdict {...props} />
      <Figure
        title="Lanes against time"
        summary={`Steps ${trace.firstStep} to ${end - 1} of warp ${trace.warp}, with the lanes that run each.`}
        tools={
          trace.firstStep > 0 && (
            <button type="button" class="quiet" onClick={() => onMove({ step: trace.firstStep - 1 })}>
              Back to the {plural(trace.firstStep, "earlier step")}
            </button>
          )
        }
        legend={[
          { mark: "strand", paint: category(0).fill, label: "together" },
          {
            mark: "strands",
            paint: `linear-gradient(to right, ${category(1).fill} 50%, ${category(2).fill} 50%)`,
            label: "the sides of a split",
          },
          { mark: "dotted", label: "waiting" },
          { mark: "bar", label: "barrier" },
        ]}
        table={() => ({
          head: ["Step", "Line", "Source", "Lanes", "Instructions", "Event"],
          rows: rows.map((row) => [
            row.index,
            row.line,
            sourceText(sources, row.file, row.line),
            laneList(row.lanes),
            row.instructions,
            events(row).join(", "),
          ]),
        })}
      >
        {(width) => (
          <>
            <LaneNumbers width={width} chosen={position.lane} />
            <Strands {...props} rows={rows} width={width} />
          </>
        )}
      </Figure>
      {end < trace.totalSteps && (
        <button type="button" class="wide" onClick={() => onMove({ step: end })}>
          On to the {plural(trace.totalSteps - end, "later step")}
        </button>
      )}
    </div>
  );
}
