// Opens an address in each of the three browser engines, as Debian builds them. The page then drives itself (guest.ts).
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../../support/browser.ts";
import { call, mustSucceed } from "../../support/command.ts";

export interface Window {
  version: string;
  close(): Promise<unknown>;
}

export interface Browser {
  name: string;
  /** Programs that must be on the PATH. */
  needs: string[];
  open(url: URL): Promise<Window>;
}

export const missingFor = ({ needs }: Browser): string[] =>
  needs.filter((program) => call("sh", ["-c", `command -v ${program}`]).status !== 0);

// A signal would end this process without its `exit` event, and leave the browsers running.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** With a home folder of its own. Gives the function that ends it and all that it started. */
function start(command: (home: string) => string[]): () => Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "warpglass-browser-"));
  const [program, ...args] = command(home);
  const child = spawn(program, args, { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } });
  const ended = once(child, "exit");
  const end = (): unknown => child.exitCode ?? child.signalCode ?? process.kill(-(child.pid as number));
  process.on("exit", end);
  return async () => {
    process.off("exit", end);
    end();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}

async function openChromium(url: URL): Promise<Window> {
  const browser = await launchChromium();
  await (await browser.newPage()).goto(url.href);
  return { version: browser.version(), close: () => browser.close() };
}

async function openFirefox(url: URL): Promise<Window> {
  // The test's own server stands as the proxy, and refuses, so that Firefox reaches none of its maker's services.
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": url.hostname,
    "network.proxy.ssl": url.hostname,
    "network.proxy.http_port": Number(url.port),
    "network.proxy.ssl_port": Number(url.port),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.connectivity-service.enabled": false,
    "network.captive-portal-service.enabled": false,
    "network.trr.mode": 5,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.aboutwelcome.enabled": false,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  const close = start((home) => {
    writeFileSync(join(home, "user.js"), lines.join(""));
    return ["firefox-esr", "--headless", "--no-remote", "--profile", home, url.href];
  });
  return { version: mustSucceed("firefox-esr", ["--version"]).replace(/^\D+|\s+$/g, ""), close };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function openWebKit(url: URL): Promise<Window> {
  const port = await freePort();
  const close = start((home) => ["env", `TMPDIR=${home}`, "xvfb-run", "-a", "WebKitWebDriver", `--port=${port}`]);
  const driver = `http://127.0.0.1:${port}`;
  async function post(path: string, body: object) {
    const { value } = await (await fetch(driver + path, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`WebKitWebDriver: ${value.message}`);
    return value;
  }
  for (let tries = 0; tries < 300 && !(await fetch(`${driver}/status`).catch(() => false)); tries++) await sleep(100);
  const { sessionId, capabilities } = await post("/session", { capabilities: {} });
  await post(`/session/${sessionId}/url`, { url: url.href });
  return { version: capabilities.browserVersion, close };
}

export const BROWSERS: Browser[] = [
  { name: "Chromium", needs: [], open: openChromium },
  { name: "Firefox", needs: ["firefox-esr"], open: openFirefox },
  { name: "WebKit", needs: ["WebKitWebDriver", "xvfb-run"], open: openWebKit },
];
