// Going back is a replay, so it must not matter how a moment was reached.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Debugger, LaunchDescription, Stop } from "../../emu/js/index.ts";
import { Dice } from "../generated/dice.ts";
import { call, WARPGLASS } from "../support/command.ts";
import { program, run } from "../support/engine.ts";
import { folderWith } from "../support/folder.ts";
import { FOLDER, open } from "./open.ts";

const BUDGET = 12 << 20;

async function seen(session: Debugger): Promise<unknown> {
  const { reason: _, ...state } = session.stop as Stop;
  const memory = [];
  for (const expression of ["*total", "data[0]@100", "data[47900]@100"])
    memory.push(await session.evaluate(expression));
  return [state, memory.map(({ value }) => value)];
}

for (const seed of [0, 1, 2]) {
  test(`any walk of steps reaches the same state as going straight there (seed ${seed})`, async () => {
    const dice = new Dice(seed);
    let output = "";
    const onOutput = (_: unknown, bytes: Uint8Array): void => {
      output += Buffer.from(bytes);
    };
    const walker = await open("walk.cu", { seed }, { checkpointBytes: BUDGET, onOutput });
    const straight = await open("walk.cu", { seed }, { checkpointBytes: 0 });
    walker.addBreakpoint({ line: 14, condition: "blockIdx.x % 400 == 7 && t == 40" });
    walker.addBreakpoint({ line: 30 });
    await walker.run();
    for (let steps = 0; steps < 40; steps++) {
      const { launch, thread } = walker.stop as Stop;
      const backwards = walker.hasEnded || dice.below(5) < 2;
      const motion = dice.pick(["step", "step", "next", "stepi", "continue", launch ? "finish" : "step"] as const);
      if (launch && dice.oneIn(6)) await walker.focus({ ...thread, block: dice.below(1000), rank: dice.below(48) });
      else await walker.move(motion, { backwards, company: dice.pick(["thread", "warp", "block"] as const) });
      assert.ok(walker.checkpointBytes <= BUDGET);
      if (walker.hasEnded) continue;
      const stop = walker.stop as Stop;
      await straight.goToMoment(stop.moment, stop.thread.rank);
      assert.deepEqual(await seen(walker), await seen(straight));
    }
    walker.remove();
    if (!walker.hasEnded) await walker.move("continue");
    const plain = await run(program(readFileSync(join(FOLDER, "walk.cu"), "utf8"), { seed, fast: true }));
    assert.equal(output, plain.stdout, "the output comes once, in order");
  });
}

test("stepping back retraces each step", async () => {
  const session = await open("calls.cu");
  const way = [];
  for (let stop = await session.run("step"); way.length < 60; stop = await session.move("step")) {
    if (stop.reason.is !== "moved") break;
    way.push(stop.moment);
  }
  assert.ok(way.length > 30 && way.some(({ launch }) => launch === 0));
  await session.goToMoment(way.pop() as Stop["moment"], 0);
  for (const moment of way.reverse())
    assert.deepEqual((await session.move("step", { backwards: true })).moment, moment);
});

test("a bookmark finds its place again in an edited program", async () => {
  const session = await open("tiles.cu");
  session.addBreakpoint({ line: 18, condition: "k == 2 && t == 41 && blockIdx.x == 1" });
  await session.run();
  const bookmark = await session.bookmark();
  const text = readFileSync(join(FOLDER, "tiles.cu"), "utf8").replace(
    "float sum = 0;",
    "float sum = 100;\n  sum *= 2;",
  );
  const edited = await open("", { files: [{ name: "tiles.cu", content: text }] });
  await edited.goTo({ ...bookmark, line: 19 });
  assert.equal((await edited.evaluate("sum + k + t + blockIdx.x")).value, String(204 + 2 + 41 + 1));
});

test("an endless kernel can be interrupted, and is then stopped in its loop", async () => {
  const stopper = new AbortController();
  const endless = "__global__ void k(int *p) {\n for (int i = 0; i >= 0; i += 0)\n  p[0]++;\n}\n";
  const main = "int main() { int *p; cudaMalloc(&p, 4); k<<<1, 1>>>(p); }";
  const session = await open("", program(endless + main), {
    signal: stopper.signal,
    onProgress: () => stopper.abort(),
  });
  const { reason, frames } = await session.run();
  assert.deepEqual([reason.is, frames[0].function], ["interrupted", "k"]);
});

test("a PTX file is stepped by instruction, with its registers as variables", async () => {
  const content = `.version 7.0\n.target sm_80\n.address_size 64\n.visible .entry k(.param .u64 out) {
    .reg .u32 %r<3>; .reg .u64 %rd<2>;
    ld.param.u64 %rd1, [out];
    mov.u32 %r1, %tid.x;
    mul.lo.u32 %r2, %r1, %r1;
    atom.global.add.u32 %r0, [%rd1], %r2;
    ret;\n}`;
  const launch: LaunchDescription = {
    version: 1,
    kernel: "k",
    grid: [1],
    block: [4],
    args: [{ type: "u32", count: 1 }],
  };
  const session = await open("", { files: [{ name: "k.ptx", content }], launch });
  session.addBreakpoint({ line: 8 });
  await session.run();
  assert.equal((await session.move("stepi")).frames[0].line, 9);
  assert.deepEqual((await session.evaluate("%r2")).lanes?.slice(0, 5), ["0", "1", "4", "9", null]);
});

test("the command reads a script, and a replay neither reads input nor writes a file again", (context) => {
  const source = `#include <cstdio>\nint main() {\n int n;\n scanf("%d", &n);\n FILE *log = fopen("log", "a");
    fprintf(log, "%d", n), fclose(log);\n return 0;\n}`;
  const cwd = folderWith(context, { "main.cu": source, numbers: "42\n" });
  const input = "break 7\nrun < numbers\nreverse-continue\nnonsense\ncontinue\nprint n\ncontinue\n";
  const { status, stdout, stderr } = call(WARPGLASS, ["debug", "main.cu"], { cwd, input });
  assert.match(stdout, /^\$1 = 42\n\[Inferior 1 exited normally\]$/m);
  assert.match(stderr, /Undefined command: "nonsense"/);
  assert.deepEqual([status, readFileSync(join(cwd, "log"), "utf8")], [0, "42"]);
});

test("a run with other input reads that input", (context) => {
  const source = `#include <cstdio>\nint main() {\n int n;\n scanf("%d", &n);\n printf("got %d\\n", n);\n}`;
  const cwd = folderWith(context, { "main.cu": source, first: "1\n", second: "2\n" });
  const input = "run < first\nrun < second\nrun\n";
  const { stdout } = call(WARPGLASS, ["debug", "main.cu"], { cwd, input });
  assert.deepEqual(stdout.match(/got \d/g), ["got 1", "got 2", "got 2"]);
});

test("a breakpoint finds its line in the file of just that name, whatever ends its lines", async () => {
  const files = [
    { name: "lib/util.cu", content: "int one() {\n  return 1;\n}" },
    { name: "util.cu", content: "int one();\rint main() {\r  int n = one();\r  return n - 1;\r}" },
  ];
  const session = await open("", { files });
  const { file, line } = session.addBreakpoint({ file: "util.cu", line: 4 });
  assert.deepEqual([file, line], ["util.cu", 4]);
});

test("the registers of nvcc's PTX can be printed, and `why` tells an instruction's result from its inputs", async () => {
  const content = `// Generated by NVIDIA NVVM Compiler
    .version 8.0
    .target sm_80
    .address_size 64
    .file 1 "one;two.cu"
    .visible .entry k(.param .u64 out) { .reg .pred %p; .reg .b32 %r<3>; .reg .b64 %rd;
      ld.param.u64 %rd, [out]; mov.u32 %r0, %tid.x; mov.u32 %r1, 7; mov.u32 %r2, 9; setp.eq.u32 %p, %r0, 0;
      @%p add.u32 %r2, %r0, %r1;
      st.u32 [%rd], %r2;
    }`;
  const args = [{ type: "u32", count: 1 } as const];
  const launch: LaunchDescription = { version: 1, kernel: "k", grid: [1], block: [1], args };
  const session = await open("", { files: [{ name: "k.ptx", content }], launch });
  session.addBreakpoint({ line: 9 });
  await session.run();
  const [{ subject, writing }] = await session.why("%r2");
  assert.deepEqual([subject.value, writing?.inputs.map(({ name }) => name)], ["7", ["%r0", "%r1"]]);
});

test("coordinates outside another kernel say where the focus has gone", () => {
  const input = "cuda kernel 0 block (9)\n";
  const { stderr } = call(WARPGLASS, ["debug", "tests/debug/add.cu"], { input });
  assert.match(stderr, /^Invalid coordinates.*The focus is now CUDA kernel 0, block \(0,0,0\)/);
});
