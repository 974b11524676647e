// What grading gives a browser: links in feedback, and the class report.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { graded } from "../grade/fixtures.ts";
import { openSite, seriousViolations } from "../support/browser.ts";
import { folderWith } from "../support/folder.ts";

const LAB = "tests/grade/labs/histogram";

const site = await openSite();
after(() => site.close());

test("a link in feedback reruns the test at the fault, and the report leads to who has it", async (t) => {
  const solution = readFileSync(`${LAB}/solution/kernel.cu`, "utf8");
  const folder = folderWith(t, { "ada.cu": solution, "bo.cu": solution.replace("i < size", "i <= size") });
  const report = join(folder, "class.html");
  const { submissions } = graded(".", LAB, join(folder, "ada.cu"), join(folder, "bo.cu"), "--report", report);

  const { page, view } = await site.visit(new URL(String(submissions[1].tests[0].link)).hash);
  await page.getByRole("list", { name: "Findings" }).filter({ hasText: "out-of-bounds" }).waitFor();
  await view.filter({ hasText: "Thread 108 is lane 12 of warp 3" }).waitFor();
  assert.deepEqual(site.troubles, []);

  for (const colorScheme of ["light", "dark"] as const) {
    const sheet = await site.browser.newPage({ colorScheme });
    await sheet.setContent(readFileSync(report, "utf8"));
    await sheet.locator("summary", { hasText: "out-of-bounds" }).click();
    assert.deepEqual(await sheet.getByRole("link").allTextContents(), ["bo.cu"]);
    await sheet.locator("summary", { hasText: "bo.cu" }).click();
    assert.deepEqual(await seriousViolations(sheet), []);
  }
});

test("a link in feedback keeps the exercise's flags and its device file, and Options can change the flags", async (t) => {
  const program = (last: string): string => `#include <stdio.h>
    __global__ void k(float a, float b) { printf("%s\\n", a * b - 1 ? "fused" : "rounded twice"); }
    int main() {
      cudaDeviceProp gpu;
      cudaGetDeviceProperties(&gpu, 0), k<<<1, 1>>>(1 + 0x1p-23f, 1 - 0x1p-23f), cudaDeviceSynchronize();
      printf("%s, %ld, ${last}\\n", gpu.name, __cplusplus);
    }`;
  const folder = folderWith(t, {
    "ex/exercise.yaml":
      "starter: starter.cu\nsolution: solution.cu\nflags: -fmad=false -std=c++14\ndevice: mine.yaml\ntests: [{ name: only }]",
    "ex/mine.yaml": "version: 1\nbase: t4\nname: Homemade",
    "ex/starter.cu": program("?"),
    "ex/solution.cu": program("right"),
    "ada.cu": program("wrong"),
  });
  const { submissions } = graded(folder, "ex", "ada.cu");
  const { page } = await site.visit(new URL(String(submissions[0].tests[0].link)).hash);
  await page.getByText(/rounded twice\s+Homemade, 201402, wrong/).waitFor();
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("checkbox", { name: "Fuse multiplies" }).check();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByText(/^fused\s+Homemade/).waitFor();
  assert.deepEqual(site.troubles, []);
});
