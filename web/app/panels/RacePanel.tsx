// Looks for the other order of a race, by running the program under other seeds.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RaceRequest } from "../../../emu/js/memory.ts";
import { Empty } from "../../views/parts/controls.tsx";
import { type PlayedOrder, RaceView } from "../../views/RaceView.tsx";
import { joinOutput, NO_OUTPUT } from "../engine/output.ts";
import type { ExploredRun } from "../explorer.ts";
import type { Session } from "../session.ts";
import { type Execute, useReplay } from "./useReplay.ts";

const MOST_SEEDS = 12;

interface Search {
  race: RaceRequest;
  orders: PlayedOrder[];
  triedInVain?: number;
}

async function* search({ request }: ExploredRun, race: RaceRequest, execute: Execute): AsyncGenerator<Search> {
  async function play(seed: number, offset?: number): Promise<PlayedOrder | undefined> {
    let output = NO_OUTPUT;
    const order = await execute(
      (api) => api.race({ ...request, seed }, { ...race, offset }),
      (news) => {
        output = joinOutput(output, news.output);
      },
    );
    return order ? { ...order, seed, output: output.pieces.map(({ text }) => text).join("") } : undefined;
  }
  const first = await play(request.seed ?? 0);
  if (!first) throw new Error("The two accesses overlap only in part, or lie too far apart to follow.");
  yield { race, orders: [first] };
  for (let tried = 1; tried <= MOST_SEEDS; tried++) {
    const other = await play(first.seed + tried, first.offset);
    if (other && other.touches[0].racer !== first.touches[0].racer) return yield { race, orders: [first, other] };
  }
  yield { race, orders: [first], triedInVain: MOST_SEEDS };
}

export function RacePanel({ session }: { session: Session }): JSX.Element {
  const [run, race] = [session.explorer.run.value, session.explorer.race.value];
  const [found, setFound] = useState<Search | Error>();
  async function follow(execute: Execute): Promise<void> {
    setFound(undefined);
    if (run && race) for await (const news of search(run, race, execute)) setFound(news);
  }
  useReplay(session, [run, race], follow, setFound);

  if (!run || !race) return <Empty title="No race to play">When two threads race, this view shows both orders.</Empty>;
  if (found instanceof Error) return <Empty title="This race cannot be played">{found.message}</Empty>;
  if (found?.race !== race) return <Empty title="Running again to follow the two threads…" />;
  function runWith(seed: number): void {
    session.edit({ seed });
    void session.run();
  }
  function pick({ line, ...thread }: RaceRequest["racers"][number]): void {
    session.show("Divergence");
    session.explorer.land(thread, { file: session.file.value.name, line });
  }
  return <RaceView {...found} launches={run.report.launches} onPick={pick} onSeed={runWith} />;
}
