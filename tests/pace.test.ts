// What is said of a long run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Pace } from "../emu/js/pace.ts";
import { sizeToShrink } from "../emu/js/size.ts";

const at = (elapsedMs: number, launches: number, done?: number) => ({
  elapsedMs,
  instructions: 0,
  launches,
  launch: done === undefined ? undefined : { kernel: "k", done },
  diagnostics: [],
});

test("the time left follows from the running launch alone", () => {
  const pace = new Pace();
  const steps = [at(5000, 0), at(6000, 1, 0.1), at(7000, 1, 0.2), at(8000, 2, 0.001), at(9000, 2, 0.002), at(9050, 2)];
  assert.deepEqual(
    steps.map((progress) => Object.values(pace.note(progress))),
    [
      ["host code, 5.0 s", false],
      ["k, 10% of its blocks, 6.0 s", false],
      ["k, 20% of its blocks, 7.0 s; about 8 s left in this launch", false],
      ["launch 2, k, 0% of its blocks, 8.0 s", false],
      ["launch 2, k, 0% of its blocks, 9.0 s; about 17 minutes left in this launch", true],
      ["host code, 9.1 s", true],
    ],
  );
  assert.ok(new Pace().note(at(20_000, 0)).isLong);
});

const SIZES: [source: string, wanted?: string][] = [
  ["#define TILE 16\n#define N 8192 // rows\nsize_t bytes = N * N * 4;\ncudaMalloc(&a, bytes);", "2: N 8192"],
  ["int seed = 1000000;\nconst int n = 1 << 14, threads = 1024;\nk<<<n / threads, threads>>>();", "2: n 1 << 14"],
  ["#define W (4 * 1024UL)\r\ndim3 grid(W / 16, W / 16);\r\nk<<<grid, block>>>();", "1: W (4 * 1024UL)"],
  ["unsigned a = 1103515245;\n// int old = 65536;\nint rows = 5000;\nmultiply(rows);", "3: rows 5000"],
  ['int n = atoi(argv[1]), block = 256;\nprintf("n = 4096");\nk<<<n, block>>>();'],
];

for (const [content, wanted] of SIZES) {
  test(`the size to shrink is ${wanted}`, () => {
    const size = sizeToShrink([{ name: "a.cu", content }]);
    assert.equal(size && `${size.line}: ${size.name} ${size.text}`, wanted);
  });
}
