// The frame of every picture: a title, a legend, the same facts as a table, and export as an image.
import { ImageDown, Table2 } from "lucide-preact";
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./controls.tsx";
import { downloadPictures } from "./download.ts";
import { Table, type TableData } from "./Table.tsx";

export interface LegendEntry {
  label: string;
  /** A CSS background. */
  paint?: string;
  /** A class of `.swatch` in views.css. */
  mark?: string;
}

interface FigureProps {
  title: string;
  /** The picture in a sentence, for screen readers. */
  summary: string;
  legend: readonly LegendEntry[];
  table(): TableData;
  tools?: ComponentChildren;
  /** Draws at the real width, so that text keeps its size on a phone. */
  children(width: number): ComponentChildren;
}

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measured = element.current as HTMLElement;
    const measure = (): void => setWidth(measured.clientWidth);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(measured);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return width;
}

export function Figure({ title, summary, legend, table, tools, children }: FigureProps): JSX.Element {
  const picture = useRef<HTMLDivElement>(null);
  const width = useWidth(picture);
  const [asTable, setAsTable] = useState(false);
  const save = (): void =>
    void downloadPictures(title.toLowerCase().replace(/\W+/g, "-"), picture.current as HTMLElement);
  return (
    <figure class="figure" aria-label={title}>
      <div class="figure-head">
        <h3>{title}</h3>
        {tools}
        <span class="figure-buttons">
          <IconButton icon={Table2} label="Show as a table" pressed={asTable} onClick={() => setAsTable(!asTable)} />
          <IconButton icon={ImageDown} label="Save as an image" disabled={asTable} onClick={save} />
        </span>
      </div>
      {asTable && <Table label={title} {...table()} />}
      <div hidden={asTable}>
        <ul class="legend" aria-label="Legend">
          {legend.map(({ label, paint, mark = "" }) => (
            <li key={label}>
              <span class={`swatch ${mark}`} style={{ background: paint }} />
              {label}
            </li>
          ))}
        </ul>
        <div class="picture" ref={picture} role="img" aria-label={summary}>
          {width > 0 && children(width)}
        </div>
      </div>
    </figure>
  );
}
