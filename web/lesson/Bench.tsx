// The frame of every live part: a heading with tools, and the playground's panels.
import { CodeXml, ExternalLink, RotateCcw, Undo2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { MOST_LINKED_BYTES, packData } from "../../teach/check/fragment.ts";
import { type LessonView, tabsOf } from "../../teach/lesson/views.ts";
import { DialogButton } from "../app/panels/Dialog.tsx";
import { EmbedCode } from "../app/panels/EmbedCode.tsx";
import { OutputPanel } from "../app/panels/OutputPanel.tsx";
import { SourcePanel } from "../app/panels/SourcePanel.tsx";
import { ViewsPanel } from "../app/panels/ViewsPanel.tsx";
import type { Session } from "../app/session.ts";
import { fragmentOf } from "../app/storage/links.ts";
import { IconButton } from "../views/parts/controls.tsx";
import type { Edits } from "./edits.ts";

export function Bench({ session, views }: { session: Session; views: readonly LessonView[] }): JSX.Element {
  // A finding or a button may lead to a view that the author did not choose. A session starts at Threads.
  const open = session.explorer.view.value;
  const hasViews = views.length > 0 || open !== "Threads";
  // Set once, so that the page does not move under someone who is typing.
  const [lines] = useState(() => session.file.value.content.split("\n").length);
  return (
    <div class={`playground bench ${hasViews ? "" : "without-views"}`} style={{ "--lines": lines }}>
      <div>
        <SourcePanel session={session} offersDebugger={views.includes("Debugger")} />
        <OutputPanel session={session} />
        {hasViews && <ViewsPanel session={session} views={tabsOf([...views, open])} />}
      </div>
    </div>
  );
}

interface ToolsProps {
  session: Session;
  edits?: Edits;
  /** The id of the part's element. */
  anchor?: string;
  onReset?(): void;
  children?: ComponentChildren;
}

export function Tools({ session, edits, anchor, onReset, children }: ToolsProps): JSX.Element {
  function openPlayground(): void {
    const size = session.data.value.reduce((sum, { content }) => sum + content.length, 0);
    const data = size <= MOST_LINKED_BYTES ? packData(session.data.value) : [];
    const fragment = fragmentOf({ project: session.project.value, data, ...session.explorer.scene });
    open(new URL(fragment, session.engine.site), "_blank", "noopener");
  }
  function reset(): void {
    edits?.reset();
    onReset?.();
  }
  return (
    <div class="tools">
      {edits?.undone.value && (
        <button type="button" class="quiet" onClick={edits.undoReset}>
          <Undo2 size={16} aria-hidden /> Undo the reset
        </button>
      )}
      {edits?.isEdited.value && (
        <button type="button" class="quiet" title="Go back to the text that was given" onClick={reset}>
          <RotateCcw size={16} aria-hidden /> Reset
        </button>
      )}
      {children}
      {anchor && (
        <span class="icon-only">
          <DialogButton icon={CodeXml} label="Embed">
            {() => <EmbedCode url={new URL(`?only=${anchor}`, location.href).href} />}
          </DialogButton>
        </span>
      )}
      <IconButton icon={ExternalLink} label="Open in the playground" onClick={openPlayground} />
    </div>
  );
}

export function Outdated({ edits }: { edits?: Edits }): JSX.Element | null {
  return edits?.isOutdated.value ? (
    <p class="notice">The lesson's code has changed since you began. This is your version; Reset gives the new one.</p>
  ) : null;
}
