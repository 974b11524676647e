// The playground's own page: a header around one playground.
import { BookOpen, CircleHelp, Files, Link, X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../views/parts/controls.tsx";
import { Playground } from "./Playground.tsx";
import { CourseLink } from "./panels/CourseLink.tsx";
import { DialogButton } from "./panels/Dialog.tsx";
import { DraftMenu, ExampleMenu, ShareMenu } from "./panels/menus.tsx";
import { ThemeButton } from "./panels/ThemeButton.tsx";
import { defaultTitle } from "./project.ts";
import type { Workspace } from "./workspace.ts";

function Title({ workspace }: { workspace: Workspace }): JSX.Element {
  const { title, example, unsaved, session } = workspace;
  return (
    <div class="title">
      <b>{example.value?.title ?? (title.value || defaultTitle(session.project.value))}</b>
      <small>{unsaved.value ? "not saved" : example.value ? "example" : "draft, saved"}</small>
    </div>
  );
}

function Notice({ workspace: { notice } }: { workspace: Workspace }): JSX.Element | null {
  return notice.value ? (
    <div class="notice" role="alert">
      <p>{notice.value}</p>
      <IconButton icon={X} label="Dismiss" onClick={() => (notice.value = undefined)} />
    </div>
  ) : null;
}

export function Page({ workspace }: { workspace: Workspace }): JSX.Element {
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width={26} height={26} />
          Warpglass
        </h1>
        <DialogButton icon={BookOpen} label="Examples">
          {(close) => <ExampleMenu workspace={workspace} close={close} />}
        </DialogButton>
        <DialogButton icon={Files} label="Drafts">
          {(close) => <DraftMenu workspace={workspace} close={close} />}
        </DialogButton>
        <CourseLink />
        <Title workspace={workspace} />
        <DialogButton icon={Link} label="Share">
          {(close) => <ShareMenu workspace={workspace} close={close} />}
        </DialogButton>
        <ThemeButton />
        <a
          class="icon-button"
          href="docs/playground.html"
          target="_blank"
          rel="noopener"
          aria-label="Manual"
          title="Manual"
        >
          <CircleHelp size={16} aria-hidden />
        </a>
      </header>
      <main>
        <Notice workspace={workspace} />
        <Playground session={workspace.session} />
      </main>
    </>
  );
}
