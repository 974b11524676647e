// The Threads picture: panels from the grid down to one block, each joined to the next by a cone.
import type { JSX } from "preact";
import { indexAt, rankOf, volume, WARP_SIZE, warpCount } from "../../../emu/js/shapes.ts";
import { coordinates, count, dimensions, plural, shape } from "../format.ts";
import { type Box, Cell, Drawing, Ring } from "../parts/drawing.tsx";
import { range, threadRank, type ViewProps } from "../snapshot.ts";
import type { Colouring } from "./colouring.ts";
import type { GridShading } from "./shading.ts";
import { type ZoomLevel, zoomLevels } from "./zoom.ts";

interface Panel {
  title: string;
  width: number;
  height: number;
  /** The cell that the next panel enlarges. */
  chosen: Box;
  cells: JSX.Element;
}

interface PictureProps extends ViewProps {
  colouring: Colouring;
  shading?: GridShading;
  width: number;
}

const TITLE = 20;
const CONE = 16;
const SIDEWAYS_CONE = 36;
const WARP_LABELS = 52;

function levelTitle({ launch, position }: ViewProps, level: ZoomLevel, isTop: boolean): string {
  const flat = launch.grid[1] === 1;
  const layer = launch.grid[2] > 1 ? `, at z = ${indexAt(position.block, launch.grid)[2]}` : "";
  const each = level.span === 1 ? "" : flat ? `, ${count(level.span)} to a cell` : ", in tiles";
  if (isTop) return `Grid of ${shape(launch.grid)} ${volume(launch.grid) === 1 ? "block" : "blocks"}${layer}${each}`;
  const [first, last] = [level.from, level.to.map((end) => end - 1)];
  return `${flat ? `Blocks ${first[0]} to ${last[0]}` : `(${first.join(", ")}) to (${last.join(", ")})`}${each}`;
}

function gridPanel(props: PictureProps, level: ZoomLevel, isTop: boolean, room: number): Panel {
  const { grid } = props.launch;
  const [columns, rows] = level.cells;
  const flat = grid[1] === 1;
  const width = flat ? Math.min(room / columns, 96) : Math.min(Math.min(room, 208) / Math.max(columns, rows), 44);
  const height = flat ? 26 : width;
  const z = indexAt(props.position.block, grid)[2];
  const box = (column: number, row: number): Box => ({ x: column * width, y: row * height, width, height });
  const cells = range(columns * rows).map((cell) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const first = [level.from[0] + column * level.span, level.from[1] + row * level.span, z] as const;
    const name = coordinates(first, grid);
    const look = props.shading?.look(first, level.span);
    const isChosen = column === level.chosen[0] && row === level.chosen[1];
    return (
      <Cell
        key={cell}
        {...box(column, row)}
        class={isChosen ? "chosen" : ""}
        paint={look?.paint}
        label={look?.faulted ? "×" : level.span > 1 ? (flat ? `${name}…` : "") : name.replace(/[() ]/g, "")}
        tip={`${level.span > 1 ? "Blocks from" : "Block"} ${name}${look ? `: ${look.meaning}` : ""}`}
        onPick={() => props.onMove({ block: rankOf(first, grid) })}
      />
    );
  });
  const title = levelTitle(props, level, isTop);
  return {
    title,
    width: columns * width,
    height: rows * height,
    chosen: box(...level.chosen),
    cells: (
      <>
        {cells}
        <Ring {...box(...level.chosen)} />
      </>
    ),
  };
}

/** The edges of a set of cells that border on cells outside it. */
function outline(ranks: number[], columns: number, box: (rank: number) => Box): string {
  const edges = ranks.flatMap((rank) => {
    const { x, y, width, height } = box(rank);
    return [
      !ranks.includes(rank - columns) && `M${x} ${y}h${width}`,
      !ranks.includes(rank + columns) && `M${x} ${y + height}h${width}`,
      (rank % columns === 0 || !ranks.includes(rank - 1)) && `M${x} ${y}v${height}`,
      ((rank + 1) % columns === 0 || !ranks.includes(rank + 1)) && `M${x + width} ${y}v${height}`,
    ];
  });
  return edges.filter(Boolean).join("");
}

/** A 2-D block is drawn in its own shape, which shows how warps cut across its rows. */
function blockPanel({ launch, position, onMove }: ViewProps, colouring: Colouring, room: number): Panel {
  const threads = volume(launch.block);
  const inShape = dimensions(launch.block) > 1 && launch.block[0] <= 64 && threads / launch.block[0] <= 64;
  const columns = inShape ? launch.block[0] : WARP_SIZE;
  const rows = Math.ceil(threads / columns);
  const width = Math.min((room - WARP_LABELS) / columns, inShape ? Math.max(256 / rows, 11) : 40, 40);
  const height = inShape ? width : Math.max(Math.min(width, 26, 260 / rows), 11);
  const box = (rank: number): Box => ({
    x: WARP_LABELS + (rank % columns) * width,
    y: Math.floor(rank / columns) * height,
    width,
    height,
  });
  const labelled = range(warpCount(launch.block)).filter(
    (warp) => warp === 0 || box(warp * WARP_SIZE).y > box((warp - 1) * WARP_SIZE).y,
  );
  const chosenWarp = range(threads).slice(position.warp * WARP_SIZE, (position.warp + 1) * WARP_SIZE);
  const cells = (
    <>
      {labelled.map((warp) => (
        <text
          key={warp}
          class={warp === position.warp ? "label strong" : "label"}
          y={box(warp * WARP_SIZE).y + height / 2}
        >
          warp {warp}
        </text>
      ))}
      {range(threads).map((rank) => {
        const { paint, label, meaning } = colouring.look(rank);
        const [warp, lane] = [Math.floor(rank / WARP_SIZE), rank % WARP_SIZE];
        const tip = `Thread ${coordinates(indexAt(rank, launch.block), launch.block)}: warp ${warp}, lane ${lane}, ${meaning}`;
        return (
          <Cell key={rank} {...box(rank)} paint={paint} label={label} tip={tip} onPick={() => onMove({ warp, lane })} />
        );
      })}
      <path class="outline" d={outline(chosenWarp, columns, box)} />
      <Ring {...box(threadRank(position))} />
    </>
  );
  const name = coordinates(indexAt(position.block, launch.grid), launch.grid);
  const title = `Block ${name}: ${shape(launch.block)} ${threads === 1 ? "thread" : "threads"} in ${plural(warpCount(launch.block), "warp")}`;
  return {
    title,
    width: WARP_LABELS + columns * width,
    height: rows * height,
    chosen: box(threadRank(position)),
    cells,
  };
}

function cone(from: Box, to: Box, sideways: boolean): string {
  return sideways
    ? `M${from.x + from.width} ${from.y}L${to.x - 4} ${to.y}v${to.height}L${from.x + from.width} ${from.y + from.height}z`
    : `M${from.x} ${from.y + from.height}L${to.x} ${to.y}h${to.width}L${from.x + from.width} ${from.y + from.height}z`;
}

export function ThreadsPicture(props: PictureProps): JSX.Element {
  const { launch, position, colouring, width } = props;
  const room = width - 4;
  const side = launch.grid[1] > 1 ? 16 : room > 480 ? 64 : 32;
  const levels = zoomLevels(launch.grid, indexAt(position.block, launch.grid), side);
  const panels = levels.map((level, index) => gridPanel(props, level, index === 0, room));
  const pitch = (panel: Panel): number =>
    Math.max(panel.width, 6.2 * panel.title.length - SIDEWAYS_CONE / 2) + SIDEWAYS_CONE;
  const roomBeside = panels.reduce((left, panel) => left - pitch(panel), room);
  const sideways = launch.grid[1] > 1 && roomBeside >= 240;
  panels.push(blockPanel(props, colouring, sideways ? roomBeside : room));

  let next = 0;
  const boxes = panels.map((panel): Box => {
    const corner = sideways ? { x: 2 + next, y: TITLE } : { x: 2, y: TITLE + next };
    next += sideways ? pitch(panel) : TITLE + panel.height + CONE;
    return { ...corner, width: panel.width, height: panel.height };
  });
  return (
    <Drawing width={width} height={Math.max(...boxes.map((box) => box.y + box.height)) + 4}>
      {panels.map(({ title, chosen, cells }, index) => {
        const { x, y } = boxes[index];
        const enlarged = boxes[index + 1];
        return (
          <g key={index}>
            {enlarged && (
              <path class="cone" d={cone({ ...chosen, x: x + chosen.x, y: y + chosen.y }, enlarged, sideways)} />
            )}
            <text class="heading" x={x} y={y - TITLE / 2}>
              {title}
            </text>
            <g transform={`translate(${x} ${y})`}>{cells}</g>
          </g>
        );
      })}
    </Drawing>
  );
}
