// A grid of colours: numbered cells while they are few, and pixels beyond that.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Rgb } from "../parts/drawing.tsx";
import { Cell, Drawing, Ring } from "../parts/drawing.tsx";
import { range } from "../snapshot.ts";

const MOST_CELLS = 1024;
const MOST_PIXELS_A_SIDE = 1024;
const MOST_HEIGHT = 300;

export interface Painter {
  length: number;
  colour(index: number): Rgb;
  label(index: number): string;
  /** Elements that must show, even where one pixel stands for many. */
  stressed?: Uint8Array;
}

interface RasterProps {
  painter: Painter;
  columns: number;
  width: number;
  chosen: number;
  onPick(index: number): void;
}

function Cells({ painter, columns, width, chosen, onPick }: RasterProps): JSX.Element {
  const rows = Math.ceil(painter.length / columns);
  const pitch = Math.min((width - 4) / columns, 56);
  const height = Math.min(pitch, 24, MOST_HEIGHT / rows);
  const box = (index: number) => ({
    x: 2 + (index % columns) * pitch,
    y: 2 + Math.floor(index / columns) * height,
    width: pitch,
    height,
  });
  return (
    <Drawing width={width} height={rows * height + 4}>
      {range(painter.length).map((index) => {
        const [red, green, blue] = painter.colour(index);
        const paint = {
          fill: `rgb(${red} ${green} ${blue})`,
          ink: 0.3 * red + 0.6 * green + 0.1 * blue > 118 ? "#10151c" : "#fff",
        };
        return (
          <Cell
            key={index}
            {...box(index)}
            paint={paint}
            label={painter.label(index)}
            tip={`[${index}] ${painter.label(index)}`}
            onPick={() => onPick(index)}
          />
        );
      })}
      {chosen < painter.length && <Ring {...box(chosen)} />}
    </Drawing>
  );
}

function paint(canvas: HTMLCanvasElement, painter: Painter, columns: number, rows: number): void {
  const [across, down] = [columns, rows].map((count) => Math.ceil(count / MOST_PIXELS_A_SIDE));
  const image = new ImageData(Math.ceil(columns / across), Math.ceil(rows / down));
  function put(index: number): void {
    const at = 4 * (Math.floor(index / columns / down) * image.width + Math.floor((index % columns) / across));
    [image.data[at], image.data[at + 1], image.data[at + 2]] = painter.colour(index);
    image.data[at + 3] = 255;
  }
  for (let row = 0; row < rows; row += down) {
    for (let index = row * columns; index < Math.min((row + 1) * columns, painter.length); index += across) put(index);
  }
  if (across * down > 1) painter.stressed?.forEach((isStressed, index) => void (isStressed && put(index)));
  Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d")?.putImageData(image, 0, 0);
}

function Pixels({ painter, columns, width: room, chosen, onPick }: RasterProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const rows = Math.ceil(painter.length / columns);
  useLayoutEffect(() => paint(canvas.current as HTMLCanvasElement, painter, columns, rows), [painter, columns]);
  const scale = Math.min(room / columns, MOST_HEIGHT / rows);
  const [width, height] = [Math.max(columns * scale, 24), Math.max(rows * scale, 24)];
  function pick({ offsetX, offsetY }: MouseEvent): void {
    const index = Math.floor((offsetY / height) * rows) * columns + Math.floor((offsetX / width) * columns);
    onPick(Math.max(Math.min(index, painter.length - 1), 0));
  }
  return (
    <div class="pixels" style={{ width: `${width}px`, height: `${height}px` }}>
      <canvas ref={canvas} onClick={pick} />
      <i
        style={{
          left: `${(((chosen % columns) + 0.5) / columns) * 100}%`,
          top: `${((Math.floor(chosen / columns) + 0.5) / rows) * 100}%`,
        }}
      />
    </div>
  );
}

/** Side by side, where there are several. */
export function Rasters({
  painters,
  captions,
  width,
  ...props
}: Omit<RasterProps, "painter"> & { painters: Painter[]; captions: string[] }): JSX.Element {
  return (
    <div class="rasters">
      {painters.map((painter, slot) => {
        const Raster = painter.length <= MOST_CELLS ? Cells : Pixels;
        return (
          painter.length > 0 && (
            <div key={slot}>
              {painters.length > 1 && <small>{captions[slot]}</small>}
              <Raster {...props} painter={painter} width={(width + 12) / painters.length - 12} />
            </div>
          )
        );
      })}
    </div>
  );
}
