// Copies and kernels against the virtual clock, with a row for each stream.
import type { JSX } from "preact";
import type { Timeline, TimelineEntry } from "../../../emu/js/memory.ts";
import { bytes, count, duration, percent, plural } from "../format.ts";
import { Empty, Verdict } from "../parts/controls.tsx";
import { Cell, CHARACTER, category, Drawing } from "../parts/drawing.tsx";
import { Figure } from "../parts/Figure.tsx";
import { range } from "../snapshot.ts";

const KINDS: TimelineEntry["kind"][] = ["kernel", "to device", "to host", "copy", "set"];
const SIGNS = ["", "↓ ", "↑ ", "", ""];
const ROW = 38;
const LEFT = 72;

const lengthOf = ({ beginNs, endNs }: TimelineEntry): number => endNs - beginNs;
const what = (entry: TimelineEntry): string =>
  entry.bytes === undefined ? entry.name : `${entry.name}, ${bytes(entry.bytes)}`;

interface TimelineViewProps {
  timeline: Timeline;
  launch: number;
  onPick(entry: TimelineEntry): void;
}

export function TimelineView({ timeline: { entries, total }, launch, onPick }: TimelineViewProps): JSX.Element {
  if (!entries.length) return <Empty title="The device did no work" />;
  const start = Math.min(...entries.map(({ beginNs }) => beginNs));
  const span = Math.max(...entries.map(({ endNs }) => endNs)) - start || 1;
  const streams = [...new Set(entries.map(({ stream }) => stream))].sort((a, b) => a - b);
  const streamName = (stream: number): string =>
    stream ? `stream ${streams.filter(Boolean).indexOf(stream) + 1}` : "default";
  const sum = (some: TimelineEntry[]): number => some.reduce((time, entry) => time + lengthOf(entry), 0);
  const kernels = sum(entries.filter(({ kind }) => kind === "kernel"));
  return (
    <>
      <Verdict tone="plain" title={`${duration(span)}, by estimate`}>
        Kernels take {duration(kernels)}, which is {percent(kernels / (sum(entries) || 1))} of the device's work, and
        copies take {duration(sum(entries) - kernels)}.
        {sum(entries) > span && " Streams overlap, so the whole takes less than its parts."}
        {total > entries.length && ` These are the first ${count(entries.length)} of ${count(total)}.`}
      </Verdict>
      <Figure
        title="Streams against time"
        summary={`${plural(entries.length, "kernel or copy", "kernels and copies")} in ${plural(streams.length, "stream")}.`}
        legend={KINDS.flatMap((kind, index) =>
          entries.some((entry) => entry.kind === kind)
            ? [{ paint: category(index).fill, label: SIGNS[index] + kind }]
            : [],
        )}
        table={() => ({
          head: ["What", "Kind", "Line", "Stream", "Begins", "Takes"],
          rows: entries.map((entry) => [
            what(entry),
            entry.kind,
            entry.line,
            streamName(entry.stream),
            duration(entry.beginNs - start),
            duration(lengthOf(entry)),
          ]),
        })}
      >
        {(width) => {
          const room = width - LEFT - 4;
          const bottom = streams.length * ROW;
          return (
            <Drawing width={width} height={bottom + 22}>
              {range(5).map((tick) => (
                <g key={tick}>
                  <path class="axis" d={`M${LEFT + (room * tick) / 4} 0V${bottom + 2}`} />
                  <text class={tick === 4 ? "label end" : "label middle"} x={LEFT + (room * tick) / 4} y={bottom + 12}>
                    {duration((span * tick) / 4)}
                  </text>
                </g>
              ))}
              {streams.map((stream, row) => (
                <text key={stream} class="label" y={(row + 0.5) * ROW}>
                  {streamName(stream)}
                </text>
              ))}
              {entries.map((entry, index) => {
                const kind = KINDS.indexOf(entry.kind);
                const size = Math.max((lengthOf(entry) / span) * room - 1, 2);
                const labels = [
                  SIGNS[kind] + (entry.bytes === undefined ? entry.name : bytes(entry.bytes)),
                  SIGNS[kind].trim(),
                ];
                const box = {
                  x: LEFT + ((entry.beginNs - start) / span) * room,
                  y: streams.indexOf(entry.stream) * ROW + 5,
                  width: size + 2,
                  height: ROW - 10,
                };
                return (
                  <Cell
                    key={index}
                    {...box}
                    class={entry.launch === launch ? "touched" : ""}
                    paint={category(kind)}
                    label={labels.find((label) => label.length * CHARACTER * 0.8 < size)}
                    tip={`${what(entry)}: ${duration(lengthOf(entry))}, line ${entry.line}`}
                    onPick={() => onPick(entry)}
                  />
                );
              })}
            </Drawing>
          );
        }}
      </Figure>
    </>
  );
}
