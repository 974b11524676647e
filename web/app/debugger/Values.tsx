// Variables and expressions, with a value for each lane. Pressing a value asks why it is what it is.
import { Eye, X } from "lucide-preact";
import type { JSX } from "preact";
import type { LaneTexts } from "../../../emu/js/index.ts";
import { IconButton } from "../../views/parts/controls.tsx";
import { hasLane } from "../../views/snapshot.ts";

export interface Row {
  name: string;
  type: string;
  lanes: LaneTexts;
  /** Why it has no value at all. */
  problem?: string;
  onRemove?(): void;
}

interface Shared {
  active: number;
  lane: number;
  watched: readonly string[];
  onWhy(name: string, lane: number): void;
  onWatch(name: string): void;
}

/** A value in the few characters that a cell has. */
export function brief(value: string): string {
  if (value.startsWith("<error")) return "✕";
  if (/^-?\d+(\.\d+(e.*)?|e.*)$/.test(value)) return String(Number(Number(value).toPrecision(4)));
  return value.replace(/-?nan\(\w+\)/g, "NaN").replaceAll("<unset>", "unset");
}

const toneOf = (value: string): string =>
  /^(-?nan|-?inf|<error)/.test(value) ? "odd" : value === "<unset>" ? "unset" : "";

function Name({ row, watched, onWatch }: Shared & { row: Row }): JSX.Element {
  return (
    <div class="name">
      <code title={row.type}>{row.name}</code>
      <IconButton
        icon={Eye}
        label={`Stop when ${row.name} changes`}
        pressed={watched.includes(row.name)}
        onClick={() => onWatch(row.name)}
      />
      {row.onRemove && <IconButton icon={X} label={`Remove ${row.name}`} onClick={row.onRemove} />}
    </div>
  );
}

function Cells({ row, active, lane: focused, onWhy }: Shared & { row: Row }): JSX.Element {
  const longest = Math.max(...row.lanes.map((value) => brief(value ?? "").length));
  return (
    <div class={`lanes ${longest <= 4 ? "short" : longest <= 9 ? "medium" : "long"}`}>
      {row.lanes.map((value, lane) =>
        value === null ? null : (
          <button
            key={lane}
            type="button"
            class={`${toneOf(value)} ${hasLane(active, lane) ? "" : "idle"}`}
            data-lane={lane}
            aria-label={`${row.name} in lane ${lane}: ${brief(value)}`}
            aria-current={lane === focused}
            title={`${value}${hasLane(active, lane) ? "" : " (this lane is idle)"}`}
            tabIndex={lane === focused ? 0 : -1}
            onClick={() => onWhy(row.name, lane)}
          >
            <span>{brief(value)}</span>
          </button>
        ),
      )}
    </div>
  );
}

const isSameInAll = ({ lanes }: Row): boolean => new Set(lanes.filter((value) => value !== null)).size <= 1;

export function Values({ rows, ...shared }: Shared & { rows: readonly Row[] }): JSX.Element {
  return (
    <>
      <ul class="varying">
        {rows
          .filter((row) => !isSameInAll(row))
          .map((row) => (
            <li key={row.name}>
              <Name row={row} {...shared} />
              <Cells row={row} {...shared} />
            </li>
          ))}
      </ul>
      <ul class="uniform">
        {rows.filter(isSameInAll).map((row) => {
          const value = row.problem ?? row.lanes[shared.lane] ?? "";
          const text =
            row.problem ?? (/^0x/.test(value) && !value.includes('"') ? `${row.type} ${value}` : brief(value));
          return (
            <li key={row.name}>
              <Name row={row} {...shared} />
              <button
                type="button"
                class={row.problem ? "odd" : toneOf(value)}
                aria-label={`${row.name}: ${text}`}
                title={value}
                onClick={() => shared.onWhy(row.name, shared.lane)}
              >
                <span>{text}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
