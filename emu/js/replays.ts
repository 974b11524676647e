// What the views ask of a run. Each runs the program again, under one observer of emu/debug.
import {
  BUFFER_MOMENTS,
  type Buffers,
  type BuffersRequest,
  type LastWrite,
  type ListedBuffer,
  type RaceOrder,
  type RaceRequest,
  type WriterRequest,
} from "./memory.ts";
import type { Run } from "./run.ts";
import type { GridSurvey, TraceRequest, WarpTrace } from "./trace.ts";

/** Sets its observer on a run that has not started, and gives the function that reads the answer after it. */
export type Replay<T> = (run: Run) => () => T;

export const followWarp =
  ({ launch, block, warp, firstStep, stepCount }: TraceRequest): Replay<WarpTrace | null> =>
  ({ core, pointer }) => {
    core.exports.run_follow_warp(pointer, launch, block, warp, firstStep, stepCount);
    return () => core.json(core.exports.run_trace(pointer));
  };

export const surveyGrid =
  (launch: number): Replay<GridSurvey | null> =>
  ({ core, pointer }) => {
    core.exports.run_survey_grid(pointer, launch);
    return () => core.json(core.exports.run_survey(pointer));
  };

export const followBuffers =
  ({ launch, shown }: BuffersRequest): Replay<Buffers> =>
  ({ core, pointer }) => {
    core.exports.run_list_buffers(pointer, launch);
    for (const { index, moment } of shown) core.exports.run_show_buffer(pointer, index, BUFFER_MOMENTS.indexOf(moment));
    return () => {
      const list = core.json<ListedBuffer[]>(core.exports.run_listed_buffers(pointer));
      const copies = shown.slice(0, 2).map(({ index }, request) => {
        const bytes = core.exports.run_shown_buffer(pointer, request);
        return bytes ? core.bytes(bytes, list[index].bytes).slice() : null;
      });
      return { list, shown: copies };
    };
  };

export const followRace =
  ({ racers, offset = -1 }: RaceRequest): Replay<RaceOrder | null> =>
  (run) => {
    const { core, pointer } = run;
    const numbers = racers.flatMap(({ launch, block, warp, lane, line }) => [launch, block, warp, lane, line]);
    core.exports.run_follow_race(pointer, run.put(new Uint8Array(Float64Array.from(numbers).buffer)), offset);
    return () => core.json(core.exports.run_race(pointer));
  };

/** JSON has no 64-bit integers. */
type Written = Omit<LastWrite, "from"> & { from?: { high: number; low: number; launches: number } };

export const findWriter =
  ({ address, launches }: WriterRequest): Replay<LastWrite | null> =>
  ({ core, pointer }) => {
    core.exports.run_find_writer(pointer, address, launches);
    return () => {
      const written = core.json<Written | null>(core.exports.run_writer(pointer));
      const from = written?.from;
      const copied = from && { address: (BigInt(from.high) << 32n) | BigInt(from.low), launches: from.launches };
      return written && { ...written, from: copied };
    };
  };
