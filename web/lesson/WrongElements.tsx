// A failed test's array beside the right one. The shape of the wrong elements often gives the mistake away.
import { Crosshair } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { LastWrite } from "../../emu/js/memory.ts";
import { WARP_SIZE } from "../../emu/js/shapes.ts";
import type { ArrayDifference, Verdict } from "../../teach/check/types.ts";
import type { Session } from "../app/session.ts";
import { pleasantColumns, readValues } from "../views/memory/buffers.ts";
import { differencePainter, valuePainters, valueText } from "../views/memory/painters.ts";
import { Rasters } from "../views/memory/Raster.tsx";
import { NumberField } from "../views/parts/controls.tsx";
import { Figure } from "../views/parts/Figure.tsx";
import { findWriter } from "./writer.ts";

const CAPTIONS = ["yours", "expected", "where they differ"];
const MOST_ROWS = 256;

interface Props {
  session: Session;
  verdict: Verdict;
  difference: ArrayDifference;
  /** Takes the views to this element's writer. Absent once the text has changed. */
  show?(element: number): void;
}

function Writer({ session, verdict, difference, show, element }: Props & { element: number }): JSX.Element | null {
  const [found, setFound] = useState<{ element: number; write: LastWrite | null }>();
  useEffect(() => {
    const stopper = new AbortController();
    // The picture stands without it, so a search that fails is left out.
    findWriter(session.engine, verdict.request, difference, element, stopper.signal).then(
      (write) => setFound({ element, write }),
      () => {},
    );
    return () => stopper.abort();
  }, [difference, element]);

  if (found?.element !== element) return null;
  const { write } = found;
  if (!write?.thread) {
    const instead = write ? `It was last set by ${write.by}, at ${write.file}:${write.line}.` : "";
    const place = difference.origin?.onDevice === false ? "It is host memory, which host code may have filled." : "";
    return <span>No thread wrote it. {instead || place}</span>;
  }
  const { launch, block, warp, lane } = write.thread;
  return (
    <>
      <span>
        Thread {warp * WARP_SIZE + lane} of block {block}
        {launch > 0 && ` in launch ${launch}`} wrote it, at {write.file}:{write.line}.
      </span>
      {show && (
        <button type="button" onClick={() => show(element)}>
          <Crosshair size={14} aria-hidden /> Go to that thread
        </button>
      )}
    </>
  );
}

export function WrongElements(props: Props): JSX.Element {
  const { difference } = props;
  const { name, actual, expected, wrong, count, first } = difference;
  const [picked, setPicked] = useState(first);
  useEffect(() => setPicked(first), [difference]);
  const { values, painters, legend } = useMemo(() => {
    const values = [actual, expected].map(({ bytes, type }) => readValues(bytes, type));
    const { painters, legend } = valuePainters(values, "heat map");
    const marked = differencePainter({ marks: wrong, count, first }, "heat map");
    return { values, painters: [...painters, marked.painter], legend: [...legend, marked.legend] };
  }, [difference]);
  const element = Math.min(picked, wrong.length - 1);
  const columns = expected.width || pleasantColumns(wrong.length);
  const [yours, right] = values.map((one) => valueText(one, element) || "missing");

  function* wrongRows(): Generator<(string | number)[]> {
    for (let index = first, rows = 0; index >= 0 && rows < MOST_ROWS; index = wrong.indexOf(1, index + 1), rows++)
      yield [index, ...values.map((one) => valueText(one, index))];
  }

  return (
    <div>
      <Figure
        title={`The elements of ${name}`}
        summary={`${count} of ${wrong.length} elements are wrong, and the first is element ${first}.`}
        legend={legend}
        table={() => ({ head: ["Wrong element", "Yours", "Expected"], rows: [...wrongRows()] })}
      >
        {(width) => (
          <Rasters
            painters={painters}
            captions={CAPTIONS}
            columns={columns}
            width={width}
            chosen={element}
            onPick={setPicked}
          />
        )}
      </Figure>
      <div class="writer">
        <NumberField label="Element" max={wrong.length - 1} value={element} onChange={setPicked} />
        <span>
          is <b>{yours}</b>,{" "}
          {wrong[element] ? (
            <>
              and should be <b>{right}</b>
            </>
          ) : (
            "which is right"
          )}
          .
        </span>
        {(difference.origin || props.verdict.request.launch) && element < values[0].length && (
          <Writer {...props} element={element} />
        )}
      </div>
    </div>
  );
}
