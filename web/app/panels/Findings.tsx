// Compile errors and findings, each leading to its line, its thread and its page of the manual.
import type { JSX } from "preact";
import type { RaceRequest } from "../../../emu/js/memory.ts";
import type { Diagnostic, Note } from "../../../emu/js/types.ts";
import { count } from "../../views/format.ts";
import { Prose } from "../../views/parts/Prose.tsx";
import { raceOf } from "../../views/RaceView.tsx";
import type { Session } from "../session.ts";

export function pageOf({ kind }: Diagnostic, site: URL): string | undefined {
  if (kind === "compile" || kind === "unsupported" || kind === "internal") return undefined;
  return new URL(kind === "limit" ? "docs/limits.html" : `docs/findings/${kind}.html`, site).href;
}

export function PlaceButton({ session, note }: { session: Session; note: Omit<Note, "message"> }): JSX.Element | null {
  const { file, line, column, thread } = note;
  if (file === undefined || line === undefined) return null;
  const { files } = session.project.value;
  const go = (): void => {
    if (thread) session.explorer.land(thread, { file, line });
    session.goTo(file, { line, column });
  };
  return (
    <button type="button" class="link" onClick={go}>
      {files.length === 1 && files[0].name === file ? "line " : `${file}:`}
      {line}
    </button>
  );
}

export function Findings({
  session,
  diagnostics,
}: {
  session: Session;
  diagnostics: readonly Diagnostic[];
}): JSX.Element {
  function play(race: RaceRequest): void {
    session.explorer.race.value = race;
    session.show("Race");
  }
  return (
    <ul class="findings" aria-label="Findings">
      {diagnostics.map((diagnostic, index) => {
        const { kind, severity, message, fix, related } = diagnostic;
        const race = raceOf(diagnostic);
        const page = pageOf(diagnostic, session.engine.site);
        return (
          <li key={index} class={severity}>
            <p>
              <b>{kind === "compile" ? severity : kind}</b> <PlaceButton session={session} note={diagnostic} />{" "}
              <Prose text={message} />
              {diagnostic.count > 1 && <small> ({count(diagnostic.count)} times)</small>}
            </p>
            {related.map((note, order) => (
              <p key={order} class="detail">
                <PlaceButton session={session} note={note} /> <Prose text={note.message} />
              </p>
            ))}
            <p class="detail">
              {fix && <Prose text={`Fix: ${fix} `} />}
              {race && session.freshResult.value && (
                <button type="button" class="link" onClick={() => play(race)}>
                  Play both orders
                </button>
              )}{" "}
              {page && (
                <a href={page} target="_blank" rel="noopener">
                  About {kind === "limit" ? "limits" : kind}
                </a>
              )}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
