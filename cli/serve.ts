// warpglass serve: the playground, or a course that is being written, for this machine alone.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import type { Contents } from "../teach/lesson/parts.ts";
import { withCourseLink } from "../teach/site/course-link.ts";
import { ISOLATION } from "../teach/site/policy.ts";
import { readJson } from "./disk.ts";
import { INSTALL, playgroundFolder } from "./install.ts";
import { parseWhole, parseWords } from "./options.ts";
import { UsageError } from "./status.ts";
import { STDOUT, write } from "./terminal.ts";

const LOOPBACK = "127.0.0.1";
const DEFAULT_PORT = 8432;
const COURSE_PATH = "/course/";

const HEADERS = new Map([...ISOLATION, ["X-Content-Type-Options", "nosniff"]]);

/** The playground at the top, and below it Warpglass's own course, where that has been built. */
function installed(): RequestListener {
  const [playground, course] = [playgroundFolder(), join(INSTALL, "course")];
  const [playgroundFiles, courseFiles] = [playground, course].map((folder) => sirv(folder, { dev: true, etag: true }));
  if (!existsSync(join(course, "course.json"))) return playgroundFiles;
  const [first] = readJson<Contents>(join(course, "course.json")).pages;
  const page = withCourseLink(readFileSync(join(playground, "index.html"), "utf8"), COURSE_PATH + first.url);
  return (request, response) => {
    const url = request.url ?? "/";
    if (/^\/(index\.html)?(\?|$)/.test(url)) response.writeHead(200, { "Content-Type": "text/html" }).end(page);
    // A page's links count from its folder, so its address must end in a slash.
    else if (/^\/course(\/[^.?]*[^/.?])?$/.test(url)) response.writeHead(302, { Location: `${url}/` }).end();
    else if (url.startsWith(COURSE_PATH))
      courseFiles(Object.assign(request, { url: url.slice(COURSE_PATH.length - 1) }), response);
    else playgroundFiles(request, response);
  };
}

export async function serve(words: string[]): Promise<number> {
  const { values, positionals } = parseWords(words, { port: { type: "string" } });
  const port = values.port === undefined ? undefined : parseWhole("--port", values.port, 0, 65535);
  const answer = positionals.length ? await (await import("./course/teaching.ts")).previewOf(positionals) : installed();
  const server = createServer((request, response) => answer(request, response.setHeaders(HEADERS)));
  const listen = (on: number): Promise<unknown> => once(server.listen(on, LOOPBACK), "listening");
  try {
    // Drafts are stored by address, so the usual port is worth trying before any free one.
    await (port === undefined ? listen(DEFAULT_PORT).catch(() => listen(0)) : listen(port));
  } catch (error) {
    throw new UsageError(`cannot serve on port ${port}: ${(error as Error).message}`);
  }
  const bound = server.address() as AddressInfo;
  write(STDOUT, `http://${bound.address}:${bound.port}/\n`);
  await once(server, "close");
  return 0;
}
