import assert from "node:assert/strict";
import { test } from "node:test";
import { type LaunchArgument, type LaunchDescription, RequestError, valuesOf } from "../emu/js/node.ts";
import { engine, program, run } from "./support/engine.ts";

const SCALE = `__global__ void scale(float *out, const int *in, float factor, long long count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = in[i] * factor;
}
`;

const SCALE_ARGS: LaunchArgument[] = [
  { type: "f32", count: 5, fill: -1 },
  { type: "i32", count: 5, fill: "index", show: false },
  { type: "f32", value: 1.5 },
  { type: "i64", value: "4" },
];

function scale(changes: Partial<LaunchDescription> = {}) {
  return program(SCALE, {
    launch: { version: 1, kernel: "scale", grid: [2], block: [3], args: SCALE_ARGS, ...changes },
  });
}

const ENDLESS = `int main() { puts("started"); for (volatile unsigned i = 0;; i++) {} }`;

test("check places an error, and quotes its line", async () => {
  const { diagnostics } = await engine.check(program("int main() {\n  return /* é */ missing;\n}\n"));
  const [{ kind, file, line, column, endLine, endColumn, source }] = diagnostics;
  assert.deepEqual(
    { kind, file, line, column, endLine, endColumn, source },
    {
      kind: "compile",
      file: "main.cu",
      line: 2,
      column: 18,
      endLine: 2,
      endColumn: 25,
      source: "  return /* é */ missing;",
    },
  );
});

test("check gives each kernel's signature", async () => {
  const { hasMain, kernels } = await engine.check(program(SCALE));
  assert.equal(hasMain, false);
  assert.deepEqual(
    kernels.map(({ name, linkName, line }) => ({ name, linkName, line })),
    [{ name: "scale", linkName: "_Z5scalePfPKifx", line: 1 }],
  );
  assert.deepEqual(
    kernels[0].parameters.map(({ name, pointer, type, bytes }) => [name, pointer, type, bytes]),
    [
      ["out", true, "f32", 8],
      ["in", true, "i32", 8],
      ["factor", false, "f32", 4],
      ["count", false, "i64", 8],
    ],
  );
});

test("ptx maps its lines to the source, and what it prints runs alike", async () => {
  const { text, lines } = await engine.ptx(program(SCALE));
  const store = text.split("\n").findIndex((line) => line.includes("st.global"));
  assert.deepEqual(lines[store], { file: "main.cu", line: 3 });
  const { buffers } = await run({ ...scale(), files: [{ name: "scale.ptx", content: text }] });
  assert.deepEqual([...valuesOf(buffers[0])], [0, 1.5, 3, 4.5, -1]);
});

test("a launch description fills buffers, runs the kernel and shows the results", async () => {
  const { report, buffers } = await run(scale());
  assert.equal(report.status, "ok");
  assert.deepEqual(
    report.launches.map(({ kernel, grid, block }) => [kernel, grid, block]),
    [["scale", [2, 1, 1], [3, 1, 1]]],
  );
  assert.deepEqual(
    buffers.map((buffer) => [buffer.name, ...valuesOf(buffer)]),
    [["out", 0, 1.5, 3, 4.5, -1]],
  );
});

const withArgument = (position: number, argument: unknown) => ({
  args: SCALE_ARGS.with(position, argument as LaunchArgument),
});

const FAULTY_LAUNCHES: [object, RegExp][] = [
  [{ version: 2 }, /version must be the number 1/],
  [{ kernel: "scael" }, /kernels are: scale/],
  [{ gird: [1] }, /unknown field "gird"/],
  [{ block: [0] }, /block must list/],
  [{ grid: 4 }, /grid must list/],
  [{ args: [] }, /4 arguments \(out, in, factor, count\)/],
  [withArgument(0, null), /args\[0\] \(out\) must be an object/],
  [withArgument(0, { type: "float", count: 4 }), /"type" among/],
  [withArgument(1, { type: "i32", count: 4, fill: 0.5 }), /"fill" of/],
  [withArgument(2, { type: "i32", value: 2 }), /is i32, but the kernel takes float/],
  [withArgument(3, { type: "i64", count: 2 }), /is a buffer, but/],
  [withArgument(3, { type: "i64", value: "18446744073709551616" }), /cannot hold/],
];

test("a faulty launch description is refused, by field", async () => {
  for (const [changes, message] of FAULTY_LAUNCHES) {
    await assert.rejects(run(scale(changes)), (error) => error instanceof RequestError && message.test(error.message));
  }
});

test("a buffer past the memory limit is refused before it is filled", async () => {
  const request = scale(withArgument(0, { type: "f32", count: 2 ** 30, fill: "random" }));
  const { report } = await run({ ...request, maxMemory: 1 << 20 });
  assert.equal(report.status, "limit");
});

test("a program has its arguments, input, headers and files", async () => {
  const main = `#include "lib/../twice.h"
    int main(int argc, char **argv) {
      int typed, stored;
      scanf("%d", &typed);
      fscanf(fopen("./in.txt", "r"), "%d", &stored);
      fprintf(fopen("out.txt", "w"), "%s %d", argv[1], twice(typed + stored) + OFFSET);
      fprintf(stderr, "%d", fopen("main.cu", "r") != NULL);
      return argc;
    }`;
  const { report, files, stderr } = await run({
    files: [
      { name: "main.cu", content: main },
      { name: "twice.h", content: "int twice(int x) { return 2 * x; }" },
    ],
    defines: ["OFFSET=100"],
    args: ["sum"],
    input: "3",
    data: [{ name: "in.txt", content: "4" }],
  });
  assert.deepEqual([report.status, report.exitCode, stderr], ["ok", 2, "0"]);
  assert.deepEqual(
    files.map(({ name, content }) => [name, Buffer.from(content).toString()]),
    [["out.txt", "sum 114"]],
  );
});

test("output streams, progress shows, and a signal stops an endless run", async () => {
  const stopper = new AbortController();
  let output = "";
  const running = run(program(ENDLESS), {
    signal: stopper.signal,
    onOutput: (_, bytes) => {
      output += Buffer.from(bytes);
    },
    onProgress: ({ instructions }) => {
      if (instructions > 0 && output === "started\n") setTimeout(() => stopper.abort());
    },
  });
  await assert.rejects(running, { name: "AbortError" });
  assert.equal((await run(scale())).report.status, "ok");
});

test("an instruction limit stops an endless run", async () => {
  const { report, stdout } = await run(program(ENDLESS, { maxInstructions: 100_000 }));
  assert.deepEqual([report.status, stdout], ["limit", "started\n"]);
});

test("running a program again gives the same report, findings included", async () => {
  const overrun = scale(withArgument(3, { type: "i64", value: 6 }));
  const [first, second] = await Promise.all([run(overrun), run(overrun)]);
  assert.equal(first.report.status, "findings");
  assert.deepEqual({ ...second.report, wall: 0 }, { ...first.report, wall: 0 });
});

test("a traced warp runs the instructions that an unobserved one does", async () => {
  const request = scale({ grid: [1], block: [32] });
  const { report } = await run({ ...request, fast: true });
  const warp = { launch: 0, block: 0, warp: 0, firstStep: 0, stepCount: 100 };
  const trace = await engine.trace(request, warp);
  assert.equal(trace?.instructions, report.instructions.warp);
  assert.equal(await engine.trace(request, { ...warp, launch: 1 }), null);
});

test("a hook that throws rejects the run, and the engine goes on", async () => {
  const onOutput = (): never => {
    throw new Error("from the hook");
  };
  await assert.rejects(run(program(ENDLESS), { onOutput }), /from the hook/);
  assert.equal((await run(scale())).report.status, "ok");
});
