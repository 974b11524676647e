// Runs that are too long or too large for a page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSite, seriousViolations } from "../support/browser.ts";

const site = await openSite();
after(() => site.close());
const playground = await site.visit();
const { page } = playground;

const shows = (text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();

/** Each block takes some milliseconds, whatever the optimizer does. */
const stirring = (blocks: number): string => `const int BLOCKS = ${blocks};
__global__ void stir(unsigned *out) {
  unsigned x = threadIdx.x + blockIdx.x;
  for (int i = 0; i < 200000; i++) x = x * x + (x >> 7) + 1;
  if (x == 12345) atomicAdd(out, 1);
}
int main() {
  unsigned *out;
  cudaMalloc(&out, 4), cudaMemset(out, 0, 4);
  stir<<<BLOCKS, 32>>>(out);
  cudaFree(out);
}`;

test("a run of hours says so, points at its size, and is stopped", async () => {
  await playground.type(stirring(100_000_000));
  await playground.press("Run");
  await shows(/stir, 0% of its blocks, .* s; about \d+ hours left/);
  await shows("At this size the run may take minutes or more. Make BLOCKS smaller than 100000000, at line 1.");
  await playground.press("Stop");
  await playground.status("Stopped");
  assert.deepEqual(await seriousViolations(page), []);
  await playground.type(stirring(1));
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("findings are listed while a run goes on, and stay when it is stopped", async () => {
  await playground.type(`__device__ int total, four[4];
__global__ void faulty() {
  total = threadIdx.x;
  four[threadIdx.x] = 1;
  for (volatile unsigned turn = 0; blockIdx.x == 1; turn++) {}
}
int main() { faulty<<<2, 64>>>(); }`);
  await playground.press("Run");
  const kinds = page.getByRole("list", { name: "Findings" }).locator("b");
  await kinds.getByText("out-of-bounds").waitFor();
  await playground.press("Stop");
  await shows(/^\d faults found so far/);
  assert.deepEqual(new Set(await kinds.allTextContents()), new Set(["race", "out-of-bounds"]));
  await playground.editor.locator(".cm-lintRange-error", { hasText: "four" }).first().waitFor();
});

test("an 8192 x 8192 product is refused at once, by its size", async () => {
  await playground.run(readFileSync("tests/bench/page/product.cu", "utf8").replace("N = 256", "N = 8192"), "A limit");
  await shows(
    "At this size the run does not fit the memory budget under Options. Make N smaller than 8192, at line 5.",
  );
});

test("a long replay shows its progress in each kind of view, and is stopped", async () => {
  await playground.run(stirring(1000));
  const stopsReplay = async (start: () => Promise<void>): Promise<void> => {
    await start();
    await shows(/^Running again for this view: stir, \d+% of its blocks/);
    await playground.press("Stop");
    await page.getByText("Running again for this view").waitFor({ state: "detached" });
  };
  await playground.show("Divergence");
  await stopsReplay(() => page.getByLabel("Block", { exact: true }).fill("999"));
  await page.getByRole("tab", { name: "Memory" }).click();
  await stopsReplay(() => page.getByText("Buffers", { exact: true }).click());
  await stopsReplay(() => page.getByRole("tab", { name: "Debugger" }).click());
});

test("nothing went wrong in the page", () => assert.deepEqual(site.troubles, []));
