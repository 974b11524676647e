// The answer to "why": each write, latest first, with the values that went into it.
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { birthText, placeOf, writerText } from "../../../emu/js/debug/names.ts";
import { IconButton } from "../../views/parts/controls.tsx";
import type { Debugging } from "./debugging.ts";
import { brief } from "./Values.tsx";

export function Causes({ debugging }: { debugging: Debugging }): JSX.Element | null {
  const causes = debugging.causes.value;
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const view = section.current?.closest(".view");
    if (!view || !section.current) return;
    const [outer, inner] = [view.getBoundingClientRect(), section.current.getBoundingClientRect()];
    view.scrollTop += Math.max(0, inner.bottom + 8 - outer.bottom);
  }, [causes]);
  if (!causes.length) return null;
  return (
    <section ref={section} class="causes" aria-label="Why">
      <div class="spread">
        <h3>Why</h3>
        <IconButton icon={X} label="Close why" onClick={() => (debugging.causes.value = [])} />
      </div>
      <ol>
        {causes.map(({ subject, writing, isBirth }, index) => (
          <li key={index} class={isBirth ? "birth" : ""}>
            <p>
              <code>
                <b>{subject.name}</b> = {brief(subject.value)}
              </code>
              , {writing ? writerText(writing) : "never written"}
              {writing && writing.kind !== "passed" && writing.kind !== "created" && (
                <button
                  type="button"
                  class="link"
                  onClick={() => debugging.jump({ is: "moment", moment: writing.moment, rank: writing.thread.rank })}
                >
                  Go there
                </button>
              )}
            </p>
            {writing && <pre>{placeOf(writing).source.trim()}</pre>}
            {Boolean(writing?.inputs.length) && (
              <p class="inputs">
                <small>from</small>
                {writing?.inputs.map((input) => (
                  <button
                    key={input.name}
                    type="button"
                    aria-pressed={causes[index + 1]?.subject.name === input.name}
                    onClick={() => debugging.why(input, undefined, index + 1)}
                  >
                    {input.name} = {brief(input.value)}
                  </button>
                ))}
              </p>
            )}
            {isBirth && <strong>{birthText(subject)}</strong>}
          </li>
        ))}
      </ol>
    </section>
  );
}
