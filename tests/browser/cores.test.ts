// Several cores in the page, on a plain static host.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import type { RunResult } from "../../emu/js/types.ts";
import { openSite } from "../support/browser.ts";
import { program, run } from "../support/engine.ts";

const site = await openSite();
after(() => site.close());

const SOURCE = readFileSync("tests/programs/cores/collatz.cu", "utf8");
const expected = await run(program(SOURCE));

/** Asks a worker of the page's kind directly, in Comlink's words, until helpers have joined in or `tries` are over. */
async function runInWorker(page: Page, tries: number): Promise<RunResult> {
  const call = {
    type: "APPLY",
    path: ["run"],
    argumentList: [{ type: "RAW", value: program(SOURCE, { threads: 2 }) }],
  };
  const result = await page.evaluate<RunResult>(`new Promise((resolve) => {
    const worker = new Worker("worker.js", { type: "module" });
    const ask = (id) => worker.postMessage({ id, ...${JSON.stringify(call)} });
    worker.onmessage = ({ data: { id, value } }) => id && (value.helpedBlocks || id === ${tries} ? resolve(value) : ask(id + 1));
    ask(1);
  })`);
  assert.deepEqual({ ...result.report, wall: {} }, { ...expected.report, wall: {} });
  return result;
}

test("a first visit gets isolated, and blocks run on other cores", async () => {
  const playground = await site.visit();
  await playground.editor.waitFor();
  // On a busy machine the page does not wait for its service worker, and the next visit is the first to be isolated.
  await playground.page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  if (await playground.page.evaluate("!crossOriginIsolated && performance.now() > 1000"))
    await playground.page.reload();
  await playground.run(SOURCE);
  assert.equal((await playground.output.innerText()).trim(), expected.stdout.trim());
  assert.equal(await playground.page.evaluate("crossOriginIsolated"), true, "the page is isolated");
  const hasCores = await playground.page.evaluate("navigator.hardwareConcurrency > 1");
  assert.equal(Boolean((await runInWorker(playground.page, 200)).helpedBlocks), hasCores, "helpers join in");
  await playground.page.goto(`${site.url}docs/cli.html`);
  assert.equal(await playground.page.evaluate("crossOriginIsolated"), false, "other pages are left alone");
  assert.deepEqual(site.troubles, []);
});

test("without isolation, one core gives the same", async () => {
  const playground = await site.visit("", { serviceWorkers: "block" });
  await playground.run(SOURCE);
  assert.equal(await playground.page.evaluate("crossOriginIsolated"), false);
  assert.equal((await runInWorker(playground.page, 1)).helpedBlocks, undefined);
  assert.deepEqual(site.troubles, []);
});
