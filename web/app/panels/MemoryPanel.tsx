// The parts of the Memory view that show a whole run, and not one warp.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sizeOf } from "../../../emu/js/launch.ts";
import type { BufferChoice, Buffers, TimelineEntry } from "../../../emu/js/memory.ts";
import type { ScalarType } from "../../../emu/js/types.ts";
import { BuffersView } from "../../views/memory/BuffersView.tsx";
import { TimelineView } from "../../views/memory/TimelineView.tsx";
import { Empty } from "../../views/parts/controls.tsx";
import type { ExploredRun } from "../explorer.ts";
import type { Session } from "../session.ts";
import { type Execute, useReplay } from "./useReplay.ts";

interface RunProps {
  session: Session;
  run: ExploredRun;
}

// biome-ignore format: a table
const C_TYPES: Record<ScalarType, string> = {
  i8: "char", i16: "short", i32: "int", i64: "long", f32: "float", f64: "double",
  u8: "unsigned char", u16: "unsigned short", u32: "unsigned", u64: "unsigned long",
};

export function BuffersPanel({ session, run }: RunProps): JSX.Element {
  const { explorer } = session;
  const { launch } = explorer.position.value;
  const choices = explorer.buffers.value;
  const [fetched, setFetched] = useState<{ buffers: Buffers; choices: BufferChoice[] } | Error>();
  async function fetchBuffers(execute: Execute): Promise<void> {
    const buffers = await execute((api) => api.buffers(run.request, { launch, shown: choices }));
    const known = choices.filter(({ index }) => index < buffers.list.length);
    // A kernel's result is most often its last buffer.
    const result = buffers.list.findLastIndex(({ isArgument }) => isArgument);
    if (!buffers.list.length || (known.length && known.length === choices.length)) setFetched({ buffers, choices });
    else explorer.buffers.value = known.length ? known : [{ index: Math.max(result, 0), moment: "after" }];
  }
  useReplay(session, [run, launch, choices], fetchBuffers, setFetched);

  if (!fetched) return <Empty title="Running again to fetch the buffers…" />;
  if (fetched instanceof Error) return <Empty title="The buffers cannot be shown">{fetched.message}</Empty>;
  const [choice] = fetched.choices;
  function askWhy(offset: number, type: ScalarType): void {
    const { name, address } = (fetched as { buffers: Buffers }).buffers.list[choice.index];
    session.debugging.askAbout({
      name: `${name ?? "the buffer"}[${offset / sizeOf(type)}]`,
      expression: `*(${C_TYPES[type]} *)(${address} + ${offset})`,
      launch,
      isAfter: choice.moment === "after",
    });
    session.show("Debugger");
  }
  return (
    <BuffersView
      {...fetched}
      about={(offset, type) =>
        choice.moment !== "end" && (
          <button type="button" class="wide" onClick={() => askWhy(offset, type)}>
            Why does this element hold that?
          </button>
        )
      }
      launch={run.report.launches[launch]}
      sources={run.sources}
      onChoose={(chosen) => (explorer.buffers.value = chosen)}
    />
  );
}

export function TimelinePanel({ session, run }: RunProps): JSX.Element {
  function pick({ launch, file, line }: TimelineEntry): void {
    if (launch !== undefined) session.explorer.move({ launch });
    else if (file) session.showLine({ file, line });
  }
  return (
    <TimelineView
      timeline={run.timeline ?? { total: 0, entries: [] }}
      launch={session.explorer.position.value.launch}
      onPick={pick}
    />
  );
}
