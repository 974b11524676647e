// Buffers as pictures. Comparing two shows the shape of a mistake that raises no finding, such as a swapped index.
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { sizeOf } from "../../../emu/js/launch.ts";
import type { BufferChoice, BufferMoment, Buffers } from "../../../emu/js/memory.ts";
import type { LaunchReport, ScalarType } from "../../../emu/js/types.ts";
import { bytes, count, plural } from "../format.ts";
import { Empty, NumberField, Select, Verdict } from "../parts/controls.tsx";
import { Figure } from "../parts/Figure.tsx";
import { Table, type TableData } from "../parts/Table.tsx";
import { clamp, range, type Snapshot } from "../snapshot.ts";
import {
  BUFFER_TYPES,
  type BufferType,
  bufferName,
  difference,
  likelyColumns,
  likelyType,
  readValues,
  storedAs,
  TOLERANCE,
} from "./buffers.ts";
import { differencePainter, LOOKS, type Look, valuePainters, valueText } from "./painters.ts";
import { Rasters } from "./Raster.tsx";

const MOMENTS: [BufferMoment, string][] = [
  ["before", "before the launch"],
  ["after", "after the launch"],
  ["end", "at its end"],
];

export interface BuffersViewProps {
  buffers: Buffers;
  /** What `buffers.shown` holds: one buffer, or two to compare. */
  choices: BufferChoice[];
  launch: LaunchReport;
  sources: Snapshot["sources"];
  onChoose(choices: BufferChoice[]): void;
  /** More about the chosen element of the first buffer, whose bytes begin at this offset. */
  about?(offset: number, type: ScalarType): ComponentChildren;
}

function Choosers({ buffers: { list }, choices, sources, onChoose }: BuffersViewProps): JSX.Element {
  const options = list.map(
    (buffer, index) =>
      [
        index,
        `${bufferName(buffer, sources)} (${buffer.space === "host" ? "host" : "device"}, ${bytes(buffer.bytes)})`,
      ] as const,
  );
  function choose(slot: number, index: number): void {
    const moment = list[index]?.space === "host" ? "end" : slot && index === choices[0].index ? "before" : "after";
    onChoose(choices.toSpliced(slot, 1, ...(index < 0 ? [] : [{ index, moment } as const])));
  }
  return (
    <div class="choosers">
      {["Buffer", "Compare with"].map((label, slot) => (
        <div key={label}>
          <Select
            label={label}
            options={slot ? [[-1, "nothing"], ...options] : options}
            value={choices[slot]?.index ?? -1}
            onChange={(index) => choose(slot, index)}
          />
          {choices[slot] && (
            <Select
              bare
              label={slot ? "Moment to compare with" : "Moment"}
              options={MOMENTS}
              value={choices[slot].moment}
              onChange={(moment) => onChoose(choices.with(slot, { ...choices[slot], moment }))}
            />
          )}
        </div>
      ))}
    </div>
  );
}

function Contents({ buffers: { list, shown }, choices, launch, sources, about }: BuffersViewProps): JSX.Element {
  const buffer = list[choices[0].index];
  const [wantedType, setType] = useState<BufferType>();
  const type = wantedType ?? likelyType(buffer, list, sources);
  const [look, setLook] = useState<Look>("heat map");
  const [wantedColumns, setColumns] = useState<number>();
  const [picked, setPicked] = useState<number>();
  const channels = LOOKS[look];

  const { values, differs, painters, legend } = useMemo(() => {
    const values = shown.map((content) => readValues(content as Uint8Array, type));
    const differs = values[1] && difference(values[0], values[1]);
    const { painters, legend } = valuePainters(values, look);
    const marked = differs && differencePainter(differs, look);
    return marked
      ? { values, differs, painters: [...painters, marked.painter], legend: [...legend, marked.legend] }
      : { values, painters, legend };
  }, [shown, type, look]);

  const { length } = values[0];
  const columns = wantedColumns ?? Math.max(likelyColumns(buffer, painters[0].length, launch), 1);
  const element = clamp(picked ?? differs?.first ?? 0, 0, length - 1);
  const names = choices.map(({ index }) => bufferName(list[index], sources));
  const captions = [
    ...choices.map(({ moment }, slot) => `${names[slot]}, ${MOMENTS.find(([other]) => other === moment)?.[1]}`),
    "where they differ",
  ];
  const around = (most: number): number[] =>
    range(Math.min(most, length)).map((offset) => clamp(element - 2, 0, Math.max(length - most, 0)) + offset);
  const place = (index: number): string =>
    `element ${index} (row ${Math.floor(index / channels / columns)}, column ${Math.floor(index / channels) % columns})`;
  const near: TableData = {
    head: ["Element", ...around(6).map(String)],
    rows: values.map((one, slot) => [
      captions[slot],
      ...around(6).map((index) =>
        index === element ? <mark key={index}>{valueText(one, index)}</mark> : valueText(one, index),
      ),
    ]),
  };

  return (
    <>
      {differs && (
        <Verdict
          tone={differs.count ? "bad" : "good"}
          title={
            differs.count
              ? `${count(differs.count)} of ${plural(differs.marks.length, "element")} differ`
              : "They agree"
          }
        >
          {differs.count > 0 &&
            `The first is ${place(differs.first)}: ${values.map((one) => valueText(one, differs.first)).join(" against ")}. `}
          {length !== values[1].length && "Their lengths differ. "}
          {values[0].isFloat && `Floats count as equal within ${TOLERANCE * 100}%.`}
        </Verdict>
      )}
      <Figure
        title={plural(length, "element")}
        summary={`${captions.slice(0, painters.length).join("; ")}: as a ${look}, ${columns} to a row.`}
        legend={legend}
        tools={
          <>
            <Select
              bare
              label="Type"
              options={BUFFER_TYPES.map((name) => [name, name])}
              value={type}
              onChange={setType}
            />
            <Select
              bare
              label="Show as"
              options={(Object.keys(LOOKS) as Look[]).map((name) => [name, name])}
              value={look}
              onChange={setLook}
            />
            <NumberField label="Columns" min={1} max={length} value={columns} onChange={setColumns} />
          </>
        }
        table={() => ({
          head: ["Element", ...captions.slice(0, values.length)],
          rows: around(256).map((index) => [index, ...values.map((one) => valueText(one, index))]),
        })}
      >
        {(width) => (
          <Rasters
            painters={painters}
            captions={captions}
            columns={columns}
            width={width}
            chosen={Math.floor(element / channels)}
            onPick={(pixel) => setPicked(pixel * channels)}
          />
        )}
      </Figure>
      <div class="results">
        <NumberField label="Element" max={length - 1} value={element} onChange={setPicked} />
        <Table label="Values" {...near} />
      </div>
      {about?.(element * sizeOf(storedAs(type)), storedAs(type))}
    </>
  );
}

export function BuffersView(props: BuffersViewProps): JSX.Element {
  const { buffers, choices } = props;
  if (!buffers.list.length) return <Empty title="This launch has no buffers" />;
  return (
    <>
      <Choosers {...props} />
      {buffers.shown.every(Boolean) ? (
        <Contents key={choices[0].index} {...props} />
      ) : (
        <Empty title="The buffer does not exist then">It is allocated later. Choose another moment.</Empty>
      )}
    </>
  );
}
