// A race in both its orders, side by side. Each side is a real run, under a schedule of its own.
import type { JSX } from "preact";
import type { RaceOrder, RaceRequest, Racer } from "../../emu/js/memory.ts";
import { indexAt, WARP_SIZE } from "../../emu/js/shapes.ts";
import type { Diagnostic, LaunchReport } from "../../emu/js/types.ts";
import { elementName } from "./access/choice.ts";
import { coordinates, plural, scalar } from "./format.ts";
import { Verdict } from "./parts/controls.tsx";
import { category } from "./parts/drawing.tsx";

const MOST_OUTPUT_LINES = 6;

export interface PlayedOrder extends RaceOrder {
  seed: number;
  output: string;
}

/** Undefined unless the finding is a race between two device threads. */
export function raceOf({ kind, thread, line, related }: Diagnostic): RaceRequest | undefined {
  const other = related.find((note) => note.thread);
  if (kind !== "race" || !thread || !line || !other?.thread || !other.line) return undefined;
  return {
    racers: [
      { ...other.thread, line: other.line },
      { ...thread, line },
    ],
  };
}

function racerName({ launch, block, warp, lane }: Racer, launches: readonly LaunchReport[]): string {
  const shape = launches[launch];
  const thread = coordinates(indexAt(warp * WARP_SIZE + lane, shape.block), shape.block);
  return `thread ${thread} of block ${coordinates(indexAt(block, shape.grid), shape.grid)}`;
}

function touchText({ kind, value, findsFresh }: RaceOrder["touches"][number]): string {
  if (kind === "store") return `writes ${scalar(value)}`;
  return `${kind === "load" ? "reads" : "updates"} ${findsFresh ? "garbage" : scalar(value)}`;
}

/** The lines of the output from where it first differs from the other's. */
function telling(output: string, other = output): string {
  const [lines, others] = [output.trimEnd().split("\n"), other.trimEnd().split("\n")];
  const first = Math.max(
    lines.findIndex((line, index) => line !== others[index]),
    0,
  );
  return [...(first ? ["…"] : []), ...lines.slice(first, first + MOST_OUTPUT_LINES)].join("\n");
}

interface RaceViewProps {
  race: RaceRequest;
  /** This run's order and, once it is found, the other. */
  orders: PlayedOrder[];
  /** How many other schedules have been tried, if the search has ended with none. */
  triedInVain?: number;
  launches: readonly LaunchReport[];
  onPick(racer: Racer): void;
  onSeed(seed: number): void;
}

export function RaceView({
  race: { racers },
  orders,
  triedInVain,
  launches,
  onPick,
  onSeed,
}: RaceViewProps): JSX.Element {
  const element = elementName(orders[0].array, orders[0].offset);
  const differ = orders.length > 1 && orders[0].output !== orders[1].output;
  return (
    <>
      <Verdict tone="bad" title={`Two threads race for ${element}`}>
        Neither waits for the other, so a GPU may take either order.{" "}
        {orders.length > 1 && (differ ? "The output depends on which." : "These two print the same, which is luck.")}
      </Verdict>
      <ul class="legend">
        {racers.map((racer, index) => (
          <li key={index}>
            <b class="racer" style={{ background: category(index).fill }}>
              {"AB"[index]}
            </b>
            <button type="button" class="link" onClick={() => onPick(racer)}>
              {racerName(racer, launches)}, line {racer.line}
            </button>
          </li>
        ))}
      </ul>
      <div class="orders">
        {orders.map(({ touches, seed, output }, side) => (
          <section key={seed} aria-label={side ? "The other order" : "This run's order"}>
            <h3>
              {"AB"[touches[0].racer]} first <small>{side ? `seed ${seed}` : "this run"}</small>
            </h3>
            <ol>
              {touches.map((touch, turn) => (
                <li
                  key={turn}
                  class={touch.racer ? "second" : ""}
                  style={{ background: category(touch.racer).fill, "--turn": turn }}
                >
                  <b>{"AB"[touch.racer]}</b> {touchText(touch)}
                </li>
              ))}
            </ol>
            <pre>{telling(output, orders[1 - side]?.output) || "(no output)"}</pre>
            {side > 0 && (
              <button type="button" onClick={() => onSeed(seed)}>
                Run with this schedule
              </button>
            )}
          </section>
        ))}
        {orders.length === 1 && (
          <p class="footnote">
            {triedInVain === undefined
              ? "Trying other schedules…"
              : `${plural(triedInVain, "other schedule")} gave this order too. Seeds shuffle warps and blocks, and not the lanes of one warp, yet CUDA promises no order here.`}
          </p>
        )}
      </div>
    </>
  );
}
