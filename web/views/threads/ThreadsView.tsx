// Threads: where one thread stands in its warp, its block and the grid.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { indexAt, volume, WARP_SIZE } from "../../../emu/js/shapes.ts";
import type { GridSurvey } from "../../../emu/js/trace.ts";
import { coordinates, count, plural, shape } from "../format.ts";
import { Select } from "../parts/controls.tsx";
import { Figure } from "../parts/Figure.tsx";
import { range, type Snapshot, threadRank, type ViewProps } from "../snapshot.ts";
import { builtIns, type Equation, indexEquations } from "./arithmetic.ts";
import { colouringChoices } from "./colouring.ts";
import { ThreadsPicture } from "./panels.tsx";
import { gridShading } from "./shading.ts";

const MOST_EQUATIONS = 6;

function WorkedEquation({ name, result, terms }: Equation): JSX.Element {
  const spoken = `${name} = ${terms.map(({ value }) => value).join(" ")} = ${result}`;
  return (
    <div class="equation" role="math" aria-label={spoken}>
      {[{ source: name, value: result, builtIn: "result" }, { source: "=", value: "=" }, ...terms].map(
        (term, index) => (
          <span key={index} class={term.builtIn}>
            <span>{term.source}</span>
            <b>{term.value}</b>
          </span>
        ),
      )}
    </div>
  );
}

function ThreadCard(snapshot: Snapshot): JSX.Element {
  const { position, launch, trace } = snapshot;
  const rank = threadRank(position);
  return (
    <section class="thread-card" aria-label="Chosen thread">
      <h3>
        Thread {count(position.block * volume(launch.block) + rank)}
        <span>
          {" "}
          is lane {position.lane} of warp {position.warp}, and runs{" "}
          {plural(trace.threads.instructions[rank], "instruction")}
        </span>
      </h3>
      <dl>
        {Object.entries(builtIns(snapshot)).map(([name, index]) => (
          <div key={name} class={name}>
            <dt>{name}</dt>
            <dd>({index.join(", ")})</dd>
          </div>
        ))}
      </dl>
      <div class="equations">
        {indexEquations(snapshot)
          .slice(0, MOST_EQUATIONS)
          .map((equation, index) => (
            <WorkedEquation key={index} {...equation} />
          ))}
      </div>
    </section>
  );
}

export function ThreadsView(props: ViewProps & { survey?: GridSurvey }): JSX.Element {
  const { launch, position, trace, survey } = props;
  const shading = useMemo(() => survey && gridShading(survey, launch.grid), [survey, launch]);
  const [wanted, setWanted] = useState("");
  const choices = colouringChoices(trace);
  const choice = choices.find(({ name }) => name === wanted) ?? choices[0];
  const colouring = choice.make(props);
  const block = coordinates(indexAt(position.block, launch.grid), launch.grid);
  return (
    <>
      <Figure
        title={plural(volume(launch.grid) * volume(launch.block), "thread")}
        summary={`A grid of ${shape(launch.grid)} blocks, each of ${shape(launch.block)} threads. Block ${block} is enlarged, coloured by ${choice.name}.`}
        legend={[...(shading?.legend ?? []), ...colouring.legend, { mark: "outlined", label: `warp ${position.warp}` }]}
        tools={
          <Select
            label="Colour by"
            options={choices.map(({ name }) => [name, name])}
            value={choice.name}
            onChange={setWanted}
          />
        }
        table={() => ({
          head: ["threadIdx", "Warp", "Lane", choice.name],
          rows: range(volume(launch.block)).map((rank) => [
            coordinates(indexAt(rank, launch.block), launch.block),
            Math.floor(rank / WARP_SIZE),
            rank % WARP_SIZE,
            colouring.look(rank).meaning,
          ]),
        })}
      >
        {(width) => <ThreadsPicture {...props} colouring={colouring} shading={shading} width={width} />}
      </Figure>
      <ThreadCard {...props} />
    </>
  );
}
