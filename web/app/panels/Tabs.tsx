// The row of the views' names, which the arrow keys move along.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ViewName } from "../../../teach/lesson/views.ts";

export function Tabs({
  views,
  chosen,
  id,
  onShow,
}: {
  views: readonly ViewName[];
  chosen: ViewName;
  id: string;
  onShow(view: ViewName): void;
}): JSX.Element {
  function navigate(event: KeyboardEvent): void {
    const at = views.indexOf(chosen);
    const to = ({ ArrowLeft: at - 1, ArrowRight: (at + 1) % views.length, Home: 0, End: -1 } as Record<string, number>)[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    onShow(views.at(to) as ViewName);
    [...(event.currentTarget as HTMLElement).querySelectorAll("button")].at(to)?.focus();
  }
  // On a phone the last tabs lie past the edge.
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tab = list.current?.querySelector("[aria-selected=true]")?.getBoundingClientRect();
    if (!list.current || !tab) return;
    const { left, right } = list.current.getBoundingClientRect();
    list.current.scrollLeft += Math.max(0, tab.right - right) + Math.min(0, tab.left - left);
  }, [chosen]);
  return (
    <div ref={list} class="tabs" role="tablist" aria-label="Views" onKeyDown={navigate}>
      {views.map((view) => (
        <button
          key={view}
          type="button"
          role="tab"
          aria-selected={view === chosen}
          aria-controls={id}
          tabIndex={view === chosen ? 0 : -1}
          onClick={() => onShow(view)}
        >
          {view}
        </button>
      ))}
    </div>
  );
}
