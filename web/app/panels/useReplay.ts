import { useEffect } from "preact/hooks";
import type { Call } from "../engine/client.ts";
import type { News } from "../engine/worker.ts";
import type { Session } from "../session.ts";

export type Execute = <T>(call: Call<T>, onNews?: (news: News) => void) => Promise<T>;

/**
 * Starts a panel's own replays whenever the inputs change, and shows their progress. They end when the panel closes,
 * and give way to Run and Stop, which would otherwise have to wait for them.
 */
export function useReplay(
  { engine, explorer }: Session,
  inputs: unknown[],
  replay: (execute: Execute) => Promise<void>,
  onError: (error: Error) => void,
): void {
  useEffect(() => {
    const closed = new AbortController();
    const signal = AbortSignal.any([closed.signal, explorer.interruption]);
    const execute: Execute = (call, onNews) =>
      engine
        .execute(call, signal, (news) => {
          explorer.panelProgress.value = news.progress;
          onNews?.(news);
        })
        .finally(() => (explorer.panelProgress.value = undefined));
    replay(execute).catch((error) => closed.signal.aborted || onError(error));
    return () => closed.abort();
  }, inputs);
}
