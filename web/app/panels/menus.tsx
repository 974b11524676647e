// The dialogs of the page's own header.
import { Check, Copy, Download, FilePlus, FolderOpen, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { plural } from "../../views/format.ts";
import { IconButton } from "../../views/parts/controls.tsx";
import { EXAMPLES } from "../examples.ts";
import { chooseFiles, downloadProject } from "../files.ts";
import { defaultTitle } from "../project.ts";
import type { Draft } from "../storage/drafts.ts";
import type { Workspace } from "../workspace.ts";
import { EmbedCode } from "./EmbedCode.tsx";

const titleOf = ({ title, project }: Draft): string => title || defaultTitle(project);

interface MenuProps {
  workspace: Workspace;
  close(): void;
}

/** A click handler that also closes the dialog. */
const closing = (close: () => void, act: () => void) => (): void => {
  close();
  act();
};

export function ExampleMenu({ workspace, close }: MenuProps): JSX.Element {
  return (
    <div class="gallery">
      {[...new Set(EXAMPLES.map(({ topic }) => topic))].map((topic) => (
        <section key={topic}>
          <h3>{topic}</h3>
          {EXAMPLES.filter((example) => example.topic === topic).map((example) => (
            <button
              key={example.file}
              type="button"
              class="card"
              onClick={closing(close, () => workspace.openExample(example))}
            >
              <b>{example.title}</b> <span>{example.summary}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}

export function DraftMenu({ workspace, close }: MenuProps): JSX.Element {
  const [drafts, setDrafts] = useState(() => workspace.list());
  function rename(title: string): void {
    workspace.rename(title);
    setDrafts(workspace.list());
  }
  function remove(draft: Draft): void {
    if (confirm(`Delete the draft "${titleOf(draft)}"?`)) workspace.remove(draft);
    setDrafts(workspace.list());
  }
  return (
    <div class="form">
      <div class="field">
        <button type="button" onClick={closing(close, () => workspace.create())}>
          <FilePlus size={14} aria-hidden /> New
        </button>
        <button type="button" onClick={closing(close, () => chooseFiles((files) => workspace.openFiles(files)))}>
          <FolderOpen size={14} aria-hidden /> Open files…
        </button>
        <button type="button" onClick={() => downloadProject(workspace.session.project.value)}>
          <Download size={14} aria-hidden /> Download
        </button>
      </div>
      <label>
        Title
        <input
          placeholder={defaultTitle(workspace.session.project.value)}
          value={workspace.title.value}
          onInput={(event) => rename(event.currentTarget.value)}
        />
      </label>
      <ul class="drafts" aria-label="Saved drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <button
              type="button"
              class="card"
              aria-current={draft.id === workspace.draft.value?.id}
              onClick={closing(close, () => workspace.openDraft(draft))}
            >
              <b>{titleOf(draft)}</b>{" "}
              <span>
                {draft.project.files.map(({ name }) => name).join(", ")} · {new Date(draft.savedAt).toLocaleString()}
              </span>
            </button>
            <IconButton icon={Trash2} label={`Delete ${titleOf(draft)}`} onClick={() => remove(draft)} />
          </li>
        ))}
      </ul>
      <p class="footnote">Every edit is saved, in this browser alone. Examples and links never replace a draft.</p>
    </div>
  );
}

export function ShareMenu({ workspace }: MenuProps): JSX.Element {
  const link = useMemo(() => workspace.link(), [workspace]);
  const [isCopied, setCopied] = useState(false);
  const Icon = isCopied ? Check : Copy;
  return (
    <div class="form">
      <label>
        Link
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="spread">
        <p class="footnote">
          Its {plural(link.length, "character")} hold the whole program, the open view and the position. Nothing is
          uploaded.
        </p>
        {isSecureContext && (
          <button
            type="button"
            class="primary"
            onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}
          >
            <Icon size={14} aria-hidden /> {isCopied ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      <EmbedCode url={new URL(`embed.html${new URL(link).hash}`, link).href} />
    </div>
  );
}
