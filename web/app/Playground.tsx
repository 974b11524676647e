// A whole playground for one session. It fills its parent, and a page may hold several.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ViewName } from "../../teach/lesson/views.ts";
import { clamp } from "../views/snapshot.ts";
import { OutputPanel } from "./panels/OutputPanel.tsx";
import { SourcePanel } from "./panels/SourcePanel.tsx";
import { ViewsPanel } from "./panels/ViewsPanel.tsx";
import type { Session } from "./session.ts";

interface DividerProps {
  label: string;
  orientation: "vertical" | "horizontal";
  /** The percentage of the parent that lies before it. */
  share: number;
  onChange(share: number): void;
}

function Divider({ label, orientation, share, onChange }: DividerProps): JSX.Element {
  const set = (value: number): void => onChange(clamp(Math.round(value), 20, 85));
  function drag(event: PointerEvent): void {
    const divider = event.currentTarget as HTMLElement;
    if (!divider.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = (divider.parentElement as HTMLElement).getBoundingClientRect();
    set(100 * (orientation === "vertical" ? (event.clientX - left) / width : (event.clientY - top) / height));
  }
  function nudge({ key }: KeyboardEvent): void {
    if (key.startsWith("Arrow")) set(share + (key === "ArrowLeft" || key === "ArrowUp" ? -2 : 2));
  }
  return (
    <hr
      class="divider"
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={share}
      tabIndex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
}

export function Playground({ session, views }: { session: Session; views?: readonly ViewName[] }): JSX.Element {
  const [width, setWidth] = useState(46);
  const [chosenHeight, setHeight] = useState<number>();
  const status = session.freshResult.value?.report.status;
  const hasFindings = status === "findings" || status === "limit" || session.foundSoFar.value !== undefined;
  const hasMuchToSay = hasFindings || session.launchPlan.value !== undefined;
  const height = chosenHeight ?? (hasMuchToSay ? 54 : 76);
  return (
    <div class="playground">
      <div style={{ "--width": `${width}%`, "--height": `${height}%` }}>
        <SourcePanel session={session} offersDebugger={views?.includes("Debugger") ?? true} />
        <Divider label="Height of the editor" orientation="horizontal" share={height} onChange={setHeight} />
        <OutputPanel session={session} />
        <Divider label="Width of the editor" orientation="vertical" share={width} onChange={setWidth} />
        <ViewsPanel session={session} views={views} />
      </div>
    </div>
  );
}
