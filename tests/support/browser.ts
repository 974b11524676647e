// The built playground in real Chromium, served from a sub-path by a plain static server.
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import sirv from "sirv";
import { mustSucceed } from "./command.ts";

export interface Site {
  browser: Browser;
  url: string;
  /** Uncaught errors, violations of the content security policy, and requests that leave the site. */
  troubles: string[];
  /** A visitor with storage of their own. */
  visit(fragment?: string, options?: BrowserContextOptions): Promise<Playground>;
  close(): Promise<void>;
}

export const launchChromium = (): Promise<Browser> =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? mustSucceed("sh", ["-c", "command -v chromium"]).trim() });

export async function openSite(files: RequestListener = sirv("build", { dev: true }), path = "/web/"): Promise<Site> {
  const server = createServer(files);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
  const browser = await launchChromium();
  const troubles: string[] = [];
  return {
    browser,
    url,
    troubles,
    async visit(fragment = "", options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
      context.on("weberror", (error) => troubles.push(String(error.error().stack)));
      context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
      context.on(
        "request",
        (request) =>
          /^(data|blob):/.test(request.url()) || request.url().startsWith(url) || troubles.push(request.url()),
      );
      const page = await context.newPage();
      await page.goto(url + fragment);
      return new Playground(page);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export async function seriousViolations(page: Page): Promise<string[]> {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** The page as a user handles it, by the names that a screen reader would give. */
export class Playground {
  readonly editor: Locator;
  readonly output: Locator;
  readonly view: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("region", { name: "Source" }).getByRole("textbox");
    this.output = page.getByRole("log", { name: "Output" });
    this.view = page.getByRole("tabpanel");
  }

  async type(source: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  press(name: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  status(text: string | RegExp): Promise<void> {
    return this.page.getByRole("status").filter({ hasText: text }).waitFor();
  }

  async run(source: string, status: string | RegExp = "No fault found"): Promise<void> {
    await this.type(source);
    await this.press("Run");
    await this.status(status);
    await this.settled();
  }

  settled(): Promise<void> {
    return this.page.locator("[role=tabpanel][aria-busy=false]").waitFor();
  }

  async show(view: string): Promise<void> {
    await this.page.getByRole("tab", { name: view }).click();
    await this.settled();
  }

  async set(fields: Record<string, number | string>): Promise<void> {
    for (const [name, value] of Object.entries(fields))
      await this.page.getByLabel(name, { exact: true }).fill(String(value));
    await this.settled();
  }

  /** Waits until the open view says this. */
  says(text: string | RegExp): Promise<void> {
    return this.view.filter({ hasText: text }).waitFor();
  }

  /** The cells of the table that stands for the view's first picture. */
  async table(): Promise<string[][]> {
    const toggle = this.view.getByRole("button", { name: "Show as a table" }).first();
    await toggle.click();
    const rows = this.view.getByRole("figure").first().locator("tbody tr");
    const cells = await rows.evaluateAll((all) =>
      all.map((row) => Array.from(row.children, (cell) => cell.textContent ?? "")),
    );
    await toggle.click();
    return cells;
  }
}
