// `make bench-tab`: one tab's memory over many edits and runs, in Chromium. It fails if the later ones leak.
import { readFileSync } from "node:fs";
import { openSite } from "../support/browser.ts";

const CYCLES = Number(process.env.CYCLES ?? 1000);
const VIEWS = ["Threads", "Divergence", "Banks", "Memory", "Profile", "PTX", "Debugger"];
/** Over the second half. The process's own size swings by tens of MiB with its collectors, and is only shown. */
const MOST_HEAP_GROWTH_MIB = 2;
const SOURCE = readFileSync("tests/bench/page/statistics.cu", "utf8");

const site = await openSite();
const playground = await site.visit();
const { page } = playground;
const [tab, browser] = [await page.context().newCDPSession(page), await site.browser.newBrowserCDPSession()];

async function cycle(turn: number): Promise<void> {
  await playground.editor.press("ControlOrMeta+Home");
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText(`#define SEED ${turn}`);
  await page.keyboard.press("ControlOrMeta+Enter");
  await playground.output.filter({ hasText: `seed ${turn}:` }).waitFor();
  await playground.settled();
}

/** Linux alone tells a process's size in this way. */
async function residentMib(): Promise<number> {
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const statuses = processInfo.flatMap(({ type, id }) =>
    type === "renderer" ? readFileSync(`/proc/${id}/status`, "utf8") : [],
  );
  return Math.max(...statuses.map((status) => Number(status.match(/VmRSS:\s*(\d+)/)?.[1]) / 1024));
}

async function measure(): Promise<{ heap: number; nodes: number; listeners: number; resident: number }> {
  await tab.send("HeapProfiler.collectGarbage");
  const { usedSize } = await tab.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners: listeners } = await tab.send("Memory.getDOMCounters");
  return { heap: usedSize / 2 ** 20, nodes, listeners, resident: await residentMib() };
}

const printRow = (cells: string[]): void => console.log(cells.map((cell) => cell.padStart(16)).join(""));

await playground.type(`#define SEED 1\n${SOURCE.replace("#define SEED 1", "")}`);
printRow(["cycles", "page's heap MiB", "DOM nodes", "listeners", "process MiB"]);
const heaps: number[] = [];
let view = "";
for (let turn = 1; turn <= CYCLES; turn++) {
  // Each tenth goes through all the views, and so ends in the same one.
  const tenth = CYCLES / 10;
  const wanted = VIEWS[Math.floor((((turn - 1) % tenth) * VIEWS.length) / tenth)];
  if (wanted !== view) await playground.show(wanted);
  view = wanted;
  await cycle(turn + 1);
  if (turn % tenth) continue;
  const { heap, nodes, listeners, resident } = await measure();
  printRow([String(turn), heap.toFixed(1), String(nodes), String(listeners), resident.toFixed(0)]);
  heaps.push(heap);
}
await site.close();
if (site.troubles.length > 0) throw new Error(site.troubles.join("\n"));
if (heaps[9] - heaps[4] > MOST_HEAP_GROWTH_MIB) throw new Error("the page's heap goes on growing");
