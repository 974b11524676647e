// Starts the playground's page, and ties it to the window.
import { render } from "preact";
import { PageEngine } from "./engine/client.ts";
import { isolate } from "./isolation/isolate.ts";
import { Page } from "./Page.tsx";
import { Session } from "./session.ts";
import { Workspace } from "./workspace.ts";

await isolate();
const engine = new PageEngine(new URL(".", import.meta.url));
const workspace = new Workspace(new Session(engine, { files: [{ name: "main.cu", content: "" }] }));
await workspace.start();
render(<Page workspace={workspace} />, document.body);

addEventListener("hashchange", () => workspace.follow(location.hash));
addEventListener("beforeunload", (event) => workspace.unsaved.value && event.preventDefault());
addEventListener("keydown", ({ key, ctrlKey, metaKey, defaultPrevented }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && !defaultPrevented) void workspace.session.run();
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void workspace.openFiles([...event.dataTransfer.files]);
});
