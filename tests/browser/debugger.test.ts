// The Debugger view, handled as a user would, against answers worked out on paper.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSite, seriousViolations } from "../support/browser.ts";

const site = await openSite();
after(() => site.close());
const playground = await site.visit();
const { page } = playground;
const SOURCE = readFileSync("tests/debug/tiles.cu", "utf8");

const shows = (name: string): Promise<void> => page.getByRole("button", { name, exact: true }).waitFor();

async function move(button: string, text: string): Promise<void> {
  await playground.press(button);
  await playground.says(text);
  await playground.settled();
}

test("a breakpoint with a condition stops in its thread, and each lane shows its values", async () => {
  await playground.run(SOURCE);
  await page.locator(".cm-lineNumbers").getByText("18", { exact: true }).click();
  const condition = page.getByLabel("Condition at line 18");
  await condition.fill("nothing");
  await condition.press("Enter");
  await playground.says('No symbol "nothing"');
  await condition.fill("blockIdx.x == 1 && t == 27 && k == 2");
  await condition.press("Enter");
  await move("Continue", "Breakpoint at line 18");
  await playground.says("block (1,0,0), thread (27,0,0)");
  for (const name of ["k: 2", "t in lane 31: 31", "sum in lane 0: 4", "tile[(63 - t + k) % 64] in lane 3: 2"])
    await shows(name);
  assert.match(await page.locator(".cm-line.current").innerText(), /sum \+= tile/);
});

test("why follows a NaN through the shared tile to where it was born", async () => {
  await move("sum in lane 27: NaN", "The NaN was born here");
  const why = page.getByRole("region", { name: "Why" });
  assert.match(
    await why.innerText(),
    /tile\[36\] = NaN.*thread \(36,0,0\).*block \(3,0,0\), thread \(4,0,0\) of logs/s,
  );
  await move("shifted = -1", "data[100] = 0");
  assert.deepEqual(await seriousViolations(page), []);
  await playground.press("Close why");
});

test("it steps back, and keeps its place through an edit and a run", async () => {
  await move("Step back", "At line 17");
  await move("Step back", "At line 18");
  await shows("k: 1");
  await playground.run(SOURCE.replace("float sum = 0;", "float sum = 100;\n  sum *= 2;"));
  await playground.says("At line 19");
  for (const name of ["k: 1", "sum in lane 0: 202"]) await shows(name);
  await move("Continue", "Breakpoint at line 19");
});

test("a watchpoint stops going back, and the other views take over the position", async () => {
  await playground.set({ Lane: 3 });
  await move("Stop when sum changes", "When sum changes");
  await move("Continue backwards", "sum went from 204 to 202");
  await playground.show("Threads");
  await playground.says("Thread 3 ");
  assert.equal(await page.getByLabel("Block", { exact: true }).inputValue(), "1");
});

test("an element of a buffer leads to its writer, and the scrubber to the run's start", async () => {
  await playground.show("Memory");
  await playground.press("Buffers");
  await playground.set({ Element: 70 });
  await move("Why does this element hold that?", "in[70] = 2, written by block (2,0,0), thread (6,0,0) of logs");
  await move("Go there", "At line 8, in logs");
  await page.getByLabel("Time", { exact: true }).fill("0");
  await playground.says("At line 6, in logs");
  await page.getByLabel("The slider spans").selectOption({ label: "the run" });
  await page.getByLabel("Time", { exact: true }).fill("0");
  await playground.says("At line 29, in main");
  await playground.press("Play");
  await playground.says("At line 30, in main");
  assert.deepEqual(site.troubles, []);
});

test("it outlasts an edit that takes its launch away", async () => {
  const launching = (launches: string): string =>
    `__device__ int x;\n__global__ void set(int to) {\n  x = to;\n}\nint main() { ${launches} }`;
  await playground.run(launching("set<<<1, 1>>>(1); set<<<1, 1>>>(2);"));
  await page.getByLabel("Launch", { exact: true }).selectOption({ index: 1 });
  await shows("to: 2");
  await playground.run(launching("set<<<1, 1>>>(3);"));
  await page.getByRole("group", { name: "Position" }).getByText("set<<<1, 1>>>", { exact: true }).waitFor();
  assert.deepEqual(site.troubles, []);
});
