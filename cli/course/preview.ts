// warpglass serve LESSONS: the site from memory, rebuilt whenever a request finds that a file has changed. Open pages
// ask twice a second (web/lesson/preview.ts), so no watcher is needed, and any editor or file system works.
import { readdirSync, statSync } from "node:fs";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { join } from "node:path";
import { lookup } from "mrmime";
import { hashOf } from "../../teach/exercise/hash.ts";
import { foldersBelow } from "../../teach/lesson/course.ts";
import { escapeHtml } from "../../teach/lesson/markdown.ts";
import { checkPin } from "../../teach/lesson/pin.ts";
import type { SiteFiles } from "../../teach/lesson/sources.ts";
import { type BuildOptions, buildCourse } from "../../teach/site/build.ts";
import { INSTALL } from "../install.ts";
import { STDERR, write } from "../terminal.ts";
import { courseFolder, optionsFor, printProblems } from "./common.ts";

/** Changes whenever a file of the course does. Editors' swap files start with a dot. */
function stampOf(root: string): string {
  const paths = [...foldersBelow(root)].flatMap((folder) =>
    readdirSync(join(root, folder)).flatMap((name) => (name.startsWith(".") ? [] : join(root, folder, name))),
  );
  const stamps = paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? `${path} ${stats.size} ${stats.mtimeMs}` : path;
  });
  return hashOf(stamps.join("\n"));
}

class Preview {
  /** Of the last good build. */
  files?: SiteFiles;
  build = "";
  errors: string[] = [];

  readonly #options: BuildOptions;
  #stamp?: string;
  #refreshing?: Promise<void>;

  constructor(options: BuildOptions) {
    this.#options = { ...options, vet: (course, problems) => checkPin(course, INSTALL, problems) };
  }

  refresh(): Promise<void> {
    this.#refreshing ??= this.#rebuild()
      // Such as a file that an editor took away while it was being read.
      .catch((error) => {
        [this.errors, this.#stamp] = [[String(error)], undefined];
      })
      .finally(() => {
        this.#refreshing = undefined;
      });
    return this.#refreshing;
  }

  async #rebuild(): Promise<void> {
    const stamp = stampOf(this.#options.root);
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    const built = await buildCourse({ ...this.#options, preview: stamp });
    printProblems(built);
    write(STDERR, built.site ? "warpglass: built\n" : "warpglass: the course does not build\n");
    this.errors = built.errors;
    if (built.site) [this.files, this.build] = [built.site.files, stamp];
  }
}

const errorPage = (errors: string[]): string =>
  `<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="1"><title>The course does not build</title>
<h1>The course does not build</h1><pre style="white-space: pre-wrap">${escapeHtml(errors.join("\n"))}</pre>`;

async function answer(preview: Preview, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, search } = new URL(`http://localhost${request.url}`);
  const name = decodeURIComponent(pathname).replace(/\/$/, "/index.html").slice(1);
  if (name.endsWith(".html") || name === "preview.json" || !preview.files) await preview.refresh();
  const { files, build, errors } = preview;
  const send = (status: number, type: string, content: string | Uint8Array): void =>
    void response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" }).end(content);
  const content = files?.get(name);
  if (name === "preview.json") send(200, "application/json", JSON.stringify({ build, errors }));
  else if (!files) send(500, "text/html", errorPage(errors));
  else if (content) send(200, lookup(name) ?? "application/octet-stream", content);
  else if (files.has(`${name}/index.html`)) response.writeHead(302, { Location: `${pathname}/${search}` }).end();
  else send(404, "text/plain", "Not found");
}

export async function previewOf(positionals: string[]): Promise<RequestListener> {
  const preview = new Preview(await optionsFor(courseFolder(positionals)));
  setTimeout(() => preview.refresh());
  return (request, response) => answer(preview, request, response).catch(() => response.writeHead(400).end());
}
