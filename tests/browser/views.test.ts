// Types programs into the page, and checks what each view shows against answers worked out on paper.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSite } from "../support/browser.ts";

const site = await openSite();
after(() => site.close());
const playground = await site.visit();
const { page } = playground;
const example = (name: string): string => readFileSync(`examples/${name}`, "utf8");

test("a first visit lands on a program that has run, with a view open", async () => {
  await playground.says("Warp 0 splits 6 times");
  assert.match(await playground.output.innerText(), /^block 0: 2016\n/);
});

const MILLION = `#include <cstdio>
__global__ void mark(int *out, int n) {
  __shared__ int tile[512];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[2 * threadIdx.x] = i;
  if (i < n)
    out[i] = tile[2 * threadIdx.x];
}
int main() {
  int *out, n = 1048576 - 12;
  cudaMallocManaged(&out, n * sizeof(int));
  mark<<<4096, 256>>>(out, n);
  cudaDeviceSynchronize();
  printf("last %d\\n", out[n - 1]);
  cudaFree(out);
}`;

test("every view shows the last warp of a million threads", async () => {
  await playground.run(MILLION);
  assert.equal(await playground.output.innerText(), "last 1048563\n");
  await playground.show("Divergence");
  await playground.says("No divergence");

  await playground.set({ Block: 4095, Warp: 7, Lane: 31 });
  await playground.says("Warp 7 splits once");
  const lanesOfLine = new Map((await playground.table()).map(([, line, , lanes]) => [line, lanes]));
  assert.deepEqual([lanesOfLine.get("5"), lanesOfLine.get("7")], ["0–31", "0–19"]);

  await playground.show("Threads");
  await playground.says("Thread 1,048,575");
  await page.getByRole("math", { name: "i = 4095 × 256 + 255 = 1048575" }).waitFor();
  assert.deepEqual((await playground.table()).slice(243, 245), [
    ["243", "7", "19", "path A"],
    ["244", "7", "20", "path B"],
  ]);

  await playground.show("Banks");
  await playground.says("2-way conflict");
  const served = await playground.table();
  assert.deepEqual(
    [served[0], served[31]],
    [
      ["0", "tile[448]", "448", "0", "1"],
      ["31", "tile[510]", "510", "30", "2"],
    ],
  );

  await playground.show("Memory");
  await playground.says("Coalesced: 3 sectors");
  assert.deepEqual((await playground.table()).at(-1), ["19", "out[1048563]", "4194252", "131070"]);

  await playground.show("PTX");
  await playground.says(".entry _Z4markPii");
  await playground.editor.getByText("out[i] = tile").click();
  await playground.view.locator(".cm-line.current", { hasText: "st.global" }).waitFor();
  await playground.view.getByText("st.shared").click();
  await playground.editor.locator(".cm-line.current", { hasText: "tile[2 * threadIdx.x] = i" }).waitFor();
});

test("a long history is paged to its very end", async () => {
  await playground.run(`__device__ volatile int turns[32];
__global__ void spin() {
  for (int i = 0; i < 50000 + threadIdx.x; i++)
    turns[threadIdx.x] = i;
}
int main() { spin<<<1, 32>>>(); }`);
  await playground.show("Divergence");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await playground.settled();
  const stores = (await playground.table()).filter(([, line]) => line === "4");
  assert.ok(Number(stores.at(-1)?.[0]) > 50000);
  assert.equal(stores.at(-1)?.[3], "31");
});

test("padding cures a conflict, and the profile compares the two", async () => {
  await playground.run(example("padded-tile.cu"));
  await playground.show("Banks");
  await playground.says("32-way conflict");
  await playground.show("Profile");
  await playground.says(/line 15.*32-way bank conflict/);
  await playground.press("Pin to compare");
  await playground.run(example("padded-tile.cu").replace("PAD 0", "PAD 1"));
  await playground.says(/faster than the pinned transpose/);
  await playground.show("Banks");
  await playground.says(/No conflict.*float tile\[32\]\[33\]/);
});

test("a broadcast is told apart from a conflict", async () => {
  await playground.run(example("bank-strides.cu"));
  await playground.says("4-way conflict");
  await playground.press(/words\[lane \/ 8\]/);
  await playground.says("No conflict: a broadcast");
  assert.deepEqual((await playground.table())[1], ["8, 9, 10, 11, 12, 13, 14, 15", "words[1]", "1", "1", "1"]);
});

test("atomics that meet take turns", async () => {
  await playground.run(`__device__ int total;
__global__ void add() {
  __shared__ int bins[4];
  if (threadIdx.x < 4) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x % 4], 1);
  atomicAdd(&total, 1);
}
int main() { add<<<1, 32>>>(); }`);
  await playground.press(/^6 · atomic/);
  await playground.says("8-way conflict");
  assert.deepEqual((await playground.table()).at(-1), ["31", "bins[3]", "3", "3", "8"]);
  await playground.show("Memory");
  await playground.says("Atomics take 32 turns");
});

test("a finding leads to its thread and to its page", async () => {
  await playground.run(example("past-the-end.cu"), "1 fault found");
  await playground.editor.locator(".cm-lintRange-error", { hasText: "numbers" }).first().waitFor();
  const findings = page.getByRole("list", { name: "Findings" });
  await findings.getByRole("button", { name: "line 7" }).click();
  await playground.settled();
  await playground.show("Threads");
  await playground.says(/at fault: 84 threads.*Thread 300 /);
  const link = await findings.getByRole("link", { name: "About out-of-bounds" }).getAttribute("href");
  assert.ok((await fetch(link as string)).ok);
});

test("a race is played in both orders", async () => {
  await playground.run(example("missing-barrier.cu"), "1 fault found");
  await playground.press("Play both orders");
  const order = (name: string): Promise<string[]> =>
    page.getByRole("region", { name }).getByRole("listitem").allTextContents();
  await playground.says("The output depends on which.");
  assert.deepEqual(await order("This run's order"), ["A reads garbage", "B writes 32"]);
  assert.deepEqual(await order("The other order"), ["B writes 32", "A reads 32"]);
});

test("comparing two buffers leads to the first wrong element", async () => {
  await playground.run(example("swapped-index.cu"));
  await playground.show("Memory");
  await playground.press("Buffers");
  await page.getByLabel("Compare with").selectOption({ label: "expected (host, 16 KiB)" });
  await playground.says("3,840 of 4,096 elements differ");
  await playground.says("The first is element 1 (row 0, column 1): 0 against 2.");
});

test("a buffer's type follows the program's", async () => {
  for (const [type, shown] of Object.entries({ float: "2.5", int: "2" })) {
    await playground.run(`__global__ void set(${type} *x) { *x = 2.5; }
int main() { ${type} *x; cudaMalloc(&x, 4); set<<<1, 1>>>(x); cudaFree(x); }`);
    await playground.view.locator("mark").getByText(shown, { exact: true }).waitFor();
  }
});

test("the timeline has each stream's copies and kernel", async () => {
  await playground.run(example("streams.cu"));
  await playground.press("Timeline");
  const rows = (await playground.table()).map(([, kind, , stream]) => `${stream} ${kind}`);
  assert.deepEqual(rows.slice(-3), ["stream 4 to device", "stream 4 kernel", "stream 4 to host"]);
  assert.equal(rows.length, 12);
});

test("a picture is saved as a PNG", async () => {
  const download = page.waitForEvent("download");
  await playground.press("Save as an image");
  assert.equal(readFileSync(await (await download).path()).toString("latin1", 1, 4), "PNG");
});

test("a program's frames are shown while it runs", async () => {
  await playground.run(
    `#include <warpglass.h>
__device__ uchar4 pixels[2];
__global__ void paint() { pixels[threadIdx.x] = make_uchar4(10, 20, 30 + threadIdx.x, 0); }
int main() {
  void *address;
  paint<<<1, 2>>>();
  cudaGetSymbolAddress(&address, pixels);
  warpglassShow(address, 2, 1);
  for (volatile unsigned turn = 0;; turn++) {}
}`,
    "Running",
  );
  const canvas = playground.view.locator("canvas[width='2']");
  const drawn = await canvas.evaluate((frame: HTMLCanvasElement) => [
    ...(frame.getContext("2d")?.getImageData(0, 0, 2, 1).data ?? []),
  ]);
  assert.deepEqual(drawn, [10, 20, 30, 255, 10, 20, 31, 255]);
  await playground.press("Stop");
});

test("CUDA and PTX kernels without main run from the form", async () => {
  const lastRow = (): Promise<string[]> =>
    page.getByRole("table", { name: "Results" }).locator("tr:last-child td").allTextContents();
  await playground.run(example("saxpy-kernel.cu"));
  await playground.set({ n: 3, a: "0.5" });
  await playground.press("Run");
  await playground.status("No fault found");
  assert.deepEqual((await lastRow()).slice(0, 5), ["out", "0", "1.5", "3", "0"]);

  await playground.run(example("squares.ptx"));
  await page.getByLabel("out type").selectOption({ label: "u32" });
  await playground.press("Run");
  await playground.status("No fault found");
  assert.deepEqual((await lastRow()).slice(0, 5), ["out", "0", "1", "4", "9"]);
});

test("nothing went wrong in the page, and nothing left it", () => assert.deepEqual(site.troubles, []));
