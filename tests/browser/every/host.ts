// Serves the built playground to one browser, and hands its page jobs.
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { buildSync } from "esbuild";
import sirv from "sirv";
import { ISOLATION } from "../../../teach/site/policy.ts";
import type { Browser } from "./browsers.ts";
import { type Jobs, pack, unpack } from "./jobs.ts";

const ENDLESS_MS = 240_000;

export interface Setting {
  isolated: boolean;
  /** False hides relaxed SIMD from the engine, in a browser that has it. */
  relaxed: boolean;
}

export interface Guest {
  version: string;
  ask<Job extends keyof Jobs>(job: Job, ...argument: Parameters<Jobs[Job]>): Promise<Awaited<ReturnType<Jobs[Job]>>>;
  change(setting: Setting): Promise<void>;
  close(): Promise<void>;
}

const pathOf = ({ isolated, relaxed }: Setting): string =>
  `/${isolated ? "isolated" : "plain"}/${relaxed ? "relaxed" : "strict"}/guest.html`;

const [script] = buildSync({
  entryPoints: ["tests/browser/every/guest.ts"],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const playground = sirv("build/web", { dev: true });

export async function invite(browser: Browser, first: Setting): Promise<Guest> {
  const news = new EventEmitter();
  let waiting: ServerResponse;
  const server = createServer(async (request, response) => {
    if (request.url === "/job") {
      waiting = response;
      return news.emit("answer", unpack(await text(request)));
    }
    const [, isolation, simd, path] = /^\/(isolated|plain)\/(relaxed|strict)(\/.*)/.exec(request.url ?? "") ?? [];
    if (isolation === "isolated") response.setHeaders(ISOLATION);
    const send = (type: string, body: string): unknown => response.writeHead(200, { "Content-Type": type }).end(body);
    if (!path) response.writeHead(403).end();
    else if (path === "/guest.html") send("text/html", '<!doctype html><script type="module" src="guest.js"></script>');
    else if (path === "/guest.js") send("text/javascript", script.text);
    else if (path === "/worker.js" && simd === "strict")
      send("text/javascript", `WebAssembly.validate = () => false;\n${readFileSync("build/web/worker.js")}`);
    else playground(Object.assign(request, { url: path }), response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  async function answer() {
    const [{ value, error }] = await once(news, "answer", { signal: AbortSignal.timeout(ENDLESS_MS) });
    if (error) throw new Error(`in ${browser.name}: ${error}`);
    return value;
  }
  function ask(job: string, argument?: unknown) {
    waiting.end(pack({ job, argument }));
    return answer();
  }
  const url = new URL(pathOf(first), `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const [, window] = await Promise.all([answer(), browser.open(url)]);
  return {
    version: window.version,
    ask,
    change: (setting) => ask("visit", pathOf(setting)),
    async close() {
      await window.close();
      server.close().closeAllConnections();
    },
  };
}
