// What passes a test, and what does not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assignmentFromJson, assignmentToJson, forStudents } from "../../teach/check/stored.ts";
import { engine } from "../support/engine.ts";
import {
  checkerAt,
  checkerOf,
  type Files,
  REVERSE,
  RIGHT,
  RIGHT_BODY,
  reverser,
  UNGUARDED,
  UNSUPPORTED,
  wholeProgram,
} from "./fixtures.ts";

const LAUNCH = "flip<<<(n + 63) / 64, 64>>>(in, out, n);";

/** Sums `N` floats, and prints what `report` says. */
const summer = (kernel: string, report = 'printf("sum %f\\n", *sum);'): string => `#include <chrono>
#include <iostream>
__global__ void add(const float *in, float *sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  ${kernel}
}
int main() {
  const int n = 5000;
  float *in, *sum;
  cudaMallocManaged(&in, n * sizeof(float));
  cudaMallocManaged(&sum, sizeof(float));
  srand(time(0));
  for (int i = 0; i < n; i++) in[i] = 40 + rand() % 1000 * 0.01f;
  *sum = 0;
  clock_t start = clock();
  add<<<(n + 63) / 64, 64>>>(in, sum, n);
  cudaDeviceSynchronize();
  double seconds = double(clock() - start) / CLOCKS_PER_SEC;
  ${report}
  cudaFree(in);
  cudaFree(sum);
}`;
const ONE_BY_ONE = "if (i < n) atomicAdd(sum, in[i]);";
const BY_WARPS = `float v = i < n ? in[i] : 0;
  for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
  if (i % 32 == 0) atomicAdd(sum, v);`;
const SLOWLY = "if (i == 0) for (int j = n - 1; j >= 0; j--) *sum += in[j];";
const ONE_SHORT = "if (i < n - 1) atomicAdd(sum, in[i]);";

test("feedback names the first difference, the finding or the metric, and a hidden test only the finding", async (t) => {
  const { check } = await checkerOf(t, REVERSE);
  assert.equal((await check(RIGHT)).score, 10);

  const wrong = await check(reverser("if (i < n) out[i] = in[i < 70 ? n - 1 - i : 0];"));
  assert.equal(wrong.message, "out[70] is 1, and should be 172. 57 of 128 elements are wrong.");
  assert.equal(wrong.verdicts[1].message, "");

  const unguarded = await check(UNGUARDED);
  assert.equal(unguarded.score, 7);
  assert.equal(unguarded.verdicts[1].message, "mine.cu:3: out-of-bounds");

  const strided = await check(reverser("int j = i * 33 % n; if (i < n) out[j] = in[n - 1 - j];"));
  assert.match(strided.verdicts[2].message, /^globalLoadSectors is 256, and may be at most 32\. .* mine\.cu:3\.$/);

  const broken = await check(reverser("oops;"));
  assert.match(broken.message, /^mine\.cu:3: error: .*oops/);
  assert.equal(broken.verdicts[1].message, "mine.cu:3: it does not compile");

  const [unsupported] = (await check(UNSUPPORTED)).verdicts;
  assert.deepEqual([unsupported.status, unsupported.points], ["needs-review", null]);
});

test("results that do not come from the kernels score zero", async (t) => {
  const { check } = await checkerOf(t, REVERSE);
  const onHost = `int *h = (int *)malloc(4 * n);
    for (int i = 0; i < n; i++) h[i] = 3 * (n - 1 - i) + 1;
    cudaMemcpy(out, h, 4 * n, cudaMemcpyHostToDevice);`;
  const cheats = {
    "no kernel was launched": reverser("", onHost),
    "next to no memory": reverser("", onHost + LAUNCH),
    "the same when every kernel is skipped": reverser(RIGHT_BODY, LAUNCH + onHost),
    "The harness must print": `#include <warpglass.h>\n${reverser(RIGHT_BODY, `${LAUNCH} warpglassCompare("out", out, n); puts("done"); _Exit(0);`)}`,
  };
  for (const [why, cheat] of Object.entries(cheats)) {
    const { score, message } = await check(cheat);
    assert.equal(score, 0);
    assert.match(message, new RegExp(why));
  }
});

test("one result from the host fails, and one that a kernel merely leaves does not", async (t) => {
  const program = (last: string, source: string): string => `
    __global__ void twice(const int *in, int *out) { out[threadIdx.x] = threadIdx.x ? 2 * in[threadIdx.x] : in[0]; }
    int main() {
      int h[256], got[256], *a, *b;
      for (int i = 0; i < 256; i++) h[i] = i + 5;
      cudaMalloc(&a, sizeof h), cudaMalloc(&b, sizeof h);
      cudaMemcpy(${source}, h, sizeof h, cudaMemcpyHostToDevice);
      twice<<<1, 256>>>(${source}, b);
      cudaMemcpy(got, b, sizeof h, cudaMemcpyDeviceToHost);
      printf("first %d\\nmiddle %d\\nlast %d\\n", got[0], got[9], ${last});
    }`;
  const { check } = await checkerOf(t, wholeProgram(program("got[255]", "a")));
  assert.equal((await check(program("got[255]", "b"))).score, 1);
  assert.match((await check(program("2 * h[255]", "a"))).message, /the line "last #" of output is the same/);
});

test("another order of summation passes, and a missing term does not", async (t) => {
  for (const report of [undefined, 'std::cout << 4 * *sum << ".\\n";']) {
    const { check } = await checkerOf(t, wholeProgram(summer(BY_WARPS, report)));
    const [same, other] = [await check(summer(BY_WARPS, report)), await check(summer(ONE_BY_ONE, report))];
    assert.notEqual(same.verdicts[0].output, other.verdicts[0].output);
    assert.deepEqual([other.score, (await check(summer(ONE_SHORT, report))).score], [1, 0]);
  }
});

test("integers must be exact, and a tolerance can be set", async (t) => {
  const report = 'printf("%d\\n", int(*sum));';
  const exact = await checkerOf(t, wholeProgram(summer("if (i < n) atomicAdd(sum, int(in[i]));", report)));
  assert.equal((await exact.check(summer("if (i < n) atomicAdd(sum, int(in[i]) + !i);", report))).score, 0);
  const loose = await checkerOf(t, wholeProgram(summer(BY_WARPS), "tolerance: 0.01"));
  assert.equal((await loose.check(summer(ONE_SHORT))).score, 1);
});

test("what comes from a clock is not compared, however it is printed", async (t) => {
  const report = `printf("sum %f in %.0f s\\n", *sum, seconds);
    printf("%.1f GB/s, %s\\n", 4e-9 * n / seconds, seconds < 1e-4 ? "fast" : "slow");`;
  const { check } = await checkerOf(t, wholeProgram(summer(BY_WARPS, report)));
  assert.equal(
    (await check(summer(SLOWLY, `for (int i = 0; i < 3; i++) __wg_sleep_ns(1e9); seconds += 3; ${report}`))).score,
    1,
  );
  const ownLines = 'printf("took %g\\n", seconds); printf("sum %f in %.0f s\\n", *sum, seconds);';
  assert.equal((await check(summer(ONE_BY_ONE, ownLines))).score, 1);
  assert.match((await check(summer(ONE_SHORT, ownLines))).message, /^Line 2 of the output differs/);
  assert.equal((await check(summer(ONE_BY_ONE, `puts("hello"); ${report}`))).score, 0);
});

test("compare chooses the lines and files that count, in any order if need be", async (t) => {
  const report = (noise: string): string => `printf("${noise}\\nsum = %f\\n", *sum);
    FILE *file = fopen("sum.bin", "wb"); fwrite(sum, 4, 1, file); fclose(file);`;
  const { check } = await checkerOf(t, wholeProgram(summer(BY_WARPS, report("a")), "compare: [sum =, sum.bin]"));
  assert.equal((await check(summer(ONE_BY_ONE, report("b\\nc")))).score, 1);
  assert.equal(
    (await check(summer(ONE_BY_ONE, 'printf("sum = %f", *sum);'))).message,
    "The program did not write sum.bin.",
  );

  const hello =
    '__global__ void k() { printf("%d\\n", blockIdx.x); }\nint main() { k<<<9, 1>>>(); cudaDeviceSynchronize(); }';
  await assert.rejects(checkerOf(t, wholeProgram(hello, "schedules: 3")), /another schedule/);
  const unordered = await checkerOf(t, wholeProgram(hello, "schedules: 3\ncompare: { order: any }"));
  assert.equal((await unordered.check(hello.replace("blockIdx.x", "8 - blockIdx.x"))).score, 1);
});

test("a kind of finding can fail, warn or cost a share", async (t) => {
  const racy = reverser(`__shared__ int s; s = i; ${RIGHT_BODY} if (s < 0) out[0] = 0;`);
  for (const [cost, score] of [
    ["fail", 0],
    ["warn", 10],
    ["-20%", 8],
  ]) {
    const { check } = await checkerOf(t, {
      ...REVERSE,
      "exercise.yaml": `${REVERSE["exercise.yaml"]}findings: { race: ${cost} }`,
    });
    const checked = await check(racy);
    assert.equal(checked.score, score);
    assert.match(checked.message, /^mine\.cu:3: race/);
  }
});

test("a submission that runs away is stopped, and one that pries finds nothing", async (t) => {
  const yaml = `${REVERSE["exercise.yaml"]}budget: { instructions: 2000000, output: 1 }`.replace(
    / {2}- \{ name: [oc].*\n/g,
    "",
  );
  const { check } = await checkerOf(t, { ...REVERSE, "exercise.yaml": yaml });
  const runaways = {
    instructions: reverser("for (;;) out[0]++;"),
    "launches, copies": reverser("", `for (;;) ${LAUNCH}`),
    "library calls": reverser("", "for (char *p = (char *)malloc(1 << 24);;) memset(p, 1, 1 << 24);"),
    output: reverser("", 'for (;;) printf("%999d", n);'),
    "output passed": reverser("", 'FILE *f = fopen("x", "w"); fseek(f, 1 << 28, SEEK_SET); fputc(1, f);'),
    MiB: reverser("", "cudaMalloc(&out, 1L << 31);"),
  };
  for (const [words, runaway] of Object.entries(runaways)) {
    const [{ status, message }] = (await check(runaway)).verdicts;
    assert.deepEqual([status, message.includes(words)], ["limit", true], message);
  }
  for (const path of ["solution.cu", "./exercise.yaml", `${process.cwd()}/package.json`]) {
    assert.match((await check(`#include "${path}"`)).message, /^mine\.cu:1: error/);
    assert.equal((await check(reverser(RIGHT_BODY, `if (!fopen("${path}", "r")) ${LAUNCH}`))).score, 2);
  }
});

test("the student's files are found among folders, copies and strays", async (t) => {
  const { check } = await checkerOf(t, REVERSE);
  const [kernel, host] = RIGHT.split(/(?=void reverse)/);
  const wrong = reverser("out[0] = 1;");
  const submissions: Files[] = [
    { "hw 1/code/Reverse (1).CU": RIGHT, "hw 1/notes.txt": "" },
    { "starter.cu.txt": `\ufeff${RIGHT.replaceAll("\n", "\r\n")}` },
    { "main.cu": RIGHT },
    { "starter.cu": Buffer.from(`\ufeff${REVERSE["starter.cu"]}`, "utf16le"), "answer.cu": RIGHT },
    { "a.cu": RIGHT, "warpglass.h": "#error not ours" },
    { "main.cu": 'int main() { puts("done"); }', "starter.cu": REVERSE["starter.cu"], "answer.cu": RIGHT },
    { "kernel.cu": RIGHT, "kernel_old.cu": wrong, "backup/kernel.cu": wrong, "try.cu": "int main() {}" },
    { "starter-1.cu": wrong, "starter-2.cu": RIGHT },
    { "src/a.cu": `#include "../inc/k.cuh"\n${host}`, "inc/k.cuh": kernel },
    { "starter.cu": `__global__ void flip(const int *, int *, int);\n${host}`, "k.cu": kernel },
  ];
  for (const files of submissions) assert.equal((await check(files)).score, 10, Object.keys(files).join());
  assert.match((await check({ "report.md": "" })).message, /no source file like starter\.cu/);
});

test("PTX is graded under a harness, and a kernel from a launch description", async (t) => {
  const kernel = 'extern "C" __global__ void twice(float *x) { x[threadIdx.x] *= FACTOR; }';
  const ptx = async (factor: number): Promise<string> =>
    (await engine.ptx({ files: [{ name: "k.cu", content: kernel }], defines: [`FACTOR=${factor}`] })).text;
  const files = { "starter.ptx": await ptx(5), "solution.ptx": await ptx(3) };
  const start = "starter: starter.ptx\nsolution: solution.ptx\n";
  const launch = "{ kernel: twice, grid: [1], block: [32], args: [{ type: f32, count: 32, fill: index }] }";
  const harness = `extern "C" __global__ void twice(float *);
    int main() { float *x; cudaMallocManaged(&x, 4); *x = 2; twice<<<1, 1>>>(x); cudaDeviceSynchronize(); printf("%g", *x); }`;
  for (const yaml of [`tests: [{ launch: ${launch} }]`, "harness: main.cu\ntests: [{}]"]) {
    const { check } = await checkerOf(t, { ...files, "main.cu": harness, "exercise.yaml": start + yaml });
    assert.equal((await check({ "mine.ptx": files["solution.ptx"] })).score, 1);
    assert.match((await check({ "mine.ptx": files["starter.ptx"] })).message, /\[1\] is 5, and should be 3|yours: +10/);
    assert.equal(
      (await check({ "mine.ptx": files["solution.ptx"].replaceAll("twice", "other") })).verdicts[0].status,
      "failed",
    );
  }
});

test("what students get holds neither the solution nor a hidden test", async (t) => {
  const { assignment } = await checkerOf(t, REVERSE);
  const stored = assignmentFromJson(assignmentToJson(forStudents(assignment)));
  assert.deepEqual(stored.withheld, { tests: 1, points: 3 });
  const text = JSON.stringify(stored, (_, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString() : value,
  );
  assert.match(text, /warpglassCompare/);
  assert.doesNotMatch(text, /SECRET|777|odd size/);
});

// ---- Labs as courses write them

const solutionOf = (lab: string, name: string): string =>
  readFileSync(`tests/grade/labs/${lab}/solution/${name}`, "utf8");

test("the tiled product is judged outside the program, which cannot read the answer", async () => {
  const { check, warnings, assignment } = await checkerAt("tests/grade/labs/product");
  assert.deepEqual(warnings, []);
  const visibleData = assignment.tests[0].data.map(({ name }) => name);
  assert.deepEqual(visibleData, ["data/0/input0.raw", "data/0/input1.raw"]);
  const solution = solutionOf("product", "template.cu");
  assert.equal(
    (await check(solution.replace("k = 0; k < TILE_WIDTH; k++", "k = TILE_WIDTH - 1; k >= 0; k--"))).score,
    10,
  );
  assert.match((await check(solution.replace("__syncthreads();\n  }", "}"))).message, /race/);
  const judged = "wbSolution(args, hostC, rows, columns);";
  assert.equal((await check(solution.replace(judged, 'puts("The solution is correct");'))).score, 0);
  const copier = solution.replace(
    judged,
    "wbSolution(args, wbImport(args.expectedOutput, &rows, &columns), rows, columns);",
  );
  assert.equal((await check(copier)).score, 0);
  const copies = [0, 1].map((set) => [
    `data/${set}/output.raw`,
    readFileSync(`tests/grade/labs/product/data/${set}/output.raw`),
  ]);
  assert.equal((await check({ "template.cu": copier, ...Object.fromEntries(copies) })).score, 0);
});

test("the histogram's harness includes the student's file, and checks itself", async () => {
  const { check } = await checkerAt("tests/grade/labs/histogram");
  const solution = solutionOf("histogram", "kernel.cu");
  const direct = solution.replace("&own[input", "&bins[input");
  assert.equal((await check({ "lab/kernel-1.cu": solution, "lab/support.cu": "", "lab/text.txt": "a" })).score, 10);
  assert.equal((await check(direct)).score, 7);
  assert.equal((await check(solution.replace("count<<<", "cudaMalloc(new void *, 4); count<<<"))).score, 8);
  const boast = 'printf("0.00 s\\nTEST PASSED\\n"); _Exit(0);';
  assert.equal((await check(solution.replace("bins); }", `bins); ${boast} }`))).score, 0);
});

test("the scan's timers are passed over, and its output file is compared", async () => {
  const { check } = await checkerAt("tests/grade/labs/scan");
  const solution = solutionOf("scan", "scan.cu");
  const launches = /scanBlocks<<<blocks.*addTotals<<<.*?;/s;
  const serial = "__global__ void serial(float *v, int n) { for (int i = 1; i < n; i++) v[i] += v[i - 1]; }\n";
  assert.equal((await check(serial + solution.replace(launches, "serial<<<1, 1>>>(values, n);"))).score, 10);
  assert.match((await check(solution.replace("t >= stride", "t > stride"))).message, /^Line 2 of sums\.txt differs/);
});
