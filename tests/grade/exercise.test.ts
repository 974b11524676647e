// Reading exercise.yaml, and what an instructor is told of its faults.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadExercise } from "../../teach/exercise/load.ts";
import { folderWith } from "../support/folder.ts";
import { checkerOf, REVERSE, UNGUARDED, wholeProgram } from "./fixtures.ts";

/** An edit to the exercise's file, and the line and words of its error. */
const FAULTS: [string, string, number, string][] = [
  ["harness", "harnes", 4, 'unknown key "harnes"; did you mean "harness"?'],
  ["solution:", "soluton:", 3, 'did you mean "solution"?'],
  ["hidden", "hiden", 7, 'did you mean "hidden"?'],
  ["globalLoadSectors", "globalLoadSector", 8, 'did you mean "globalLoadSectors"?'],
  ["1x", "{ maks: 3 }", 8, 'did you mean "max"?'],
  ["1x", "lots", 8, "such as 1.5x"],
  ["1x", "31", 8, "globalLoadSectors is 32, and may be at most 31"],
  ["points: 3", "points: many", 7, '"points" must be a number'],
  ["points: 3", "points: -1", 7, '"points" must be at least 0'],
  ["starter: starter.cu\n", "", 1, '"starter" is missing'],
  ["main.cu", "gone.cu", 4, "there is no gone.cu"],
  ["odd size", "whole blocks", 7, "another test is named"],
  ["[777]", "[777", 7, "not valid YAML"],
  ["tests:", "version: 2\ntests:", 5, '"version" must be the number 1'],
  ["tests:", "findings: { races: warn }\ntests:", 5, 'did you mean "race"?'],
  ["tests:", "findings: { race: 20 }\ntests:", 5, "fail, warn or a cost"],
  ["tests:", "device: a10\ntests:", 5, 'did you mean "a100"?'],
  ["tests:", "flags: -DA --frob\ntests:", 5, "unknown option --frob"],
  ["tests:", "files: [solution.cu]\ntests:", 5, "nothing that a submission may be given"],
  ["tests:", "compare: { array: [out] }\ntests:", 5, 'did you mean "arrays"?'],
  ["tests:", "compare: [outt]\ntests:", 5, 'no array, file or line like "outt"'],
  ["hidden: true", "stdin: gone.txt", 7, "there is no gone.txt"],
];

test("a fault is told with its file, line and cause", async (t) => {
  for (const [old, edited, line, words] of FAULTS) {
    const yaml = String(REVERSE["exercise.yaml"]).replace(old, edited);
    await assert.rejects(checkerOf(t, { ...REVERSE, "exercise.yaml": yaml }), ({ message }: Error) => {
      assert.match(message, new RegExp(`exercise\\.yaml:${line}:\\d+: error: `));
      assert.ok(message.includes(words), message);
      return true;
    });
  }
});

test("a solution with a finding is the exercise's fault", async (t) => {
  const faulty = checkerOf(t, { ...REVERSE, "solution.cu": UNGUARDED });
  await assert.rejects(faulty, /"odd size", the solution has findings\n {2}solution\.cu:3: out-of-bounds/);
});

test("the instructor is warned of estimates, and of tests that check no kernel", async (t) => {
  const yaml = String(REVERSE["exercise.yaml"]).replace("globalLoadSectors: 1x", "occupancy: { min: 0.1 }");
  const { warnings } = await checkerOf(t, { ...REVERSE, "exercise.yaml": yaml });
  assert.match(warnings.join(), /^[^,]*exercise\.yaml:8:\d+: warning: points rest on occupancy/);
  const idle = await checkerOf(t, wholeProgram('__global__ void k() {}\nint main() { k<<<1, 1>>>(); puts("ok"); }'));
  assert.match(idle.warnings.join(), /nothing .* depends on the solution's kernels/);
});

test("a test's settings add to the exercise's, in each of their forms", (t) => {
  const yaml = `\ufeffstarter: starter.cu
solution: solution.cu
flags: -DA=1 -DB=2 -O3
files: a.txt
stdin: a.txt
device: t4
tests:
  - { args: [1.0, 007, 1e6, a b, true] }
  - { args: 4 "a b", flags: [-DB=3, --use_fast_math], files: { in.txt: b.txt }, stdin: "1 2\\n", device: h100 }
`.replaceAll("\n", "\r\n");
  const folder = folderWith(t, { ...wholeProgram(""), "exercise.yaml": yaml, "a.txt": "A", "b.txt": "B" });
  const tests = loadExercise(folder).tests.map(({ args, compiler, data, stdin }) => [
    args,
    compiler.defines,
    compiler.device,
    data.map(({ name }) => name),
    Buffer.from(stdin).toString(),
  ]);
  assert.deepEqual(tests, [
    [["1.0", "007", "1e6", "a b", "true"], ["A=1", "B=2"], "t4", ["a.txt"], "A"],
    [["4", "a b"], ["A=1", "B=3"], "h100", ["a.txt", "in.txt"], "1 2\n"],
  ]);
});

test("a Makefile's variable may build on its own earlier value", (t) => {
  const Makefile =
    "N = 1\nFLAGS = -DA=$(N)\nFLAGS := $(FLAGS) -DB=2\nN = 3\nall:\n\tnvcc $(FLAGS) -DC=$(N) starter.cu\n";
  const [{ compiler }] = loadExercise(folderWith(t, wholeProgram("", "", { Makefile }))).tests;
  assert.deepEqual(compiler.defines, ["A=1", "B=2", "C=3"]);
});

test("a submission is given what the solution reads, but not what it writes or alone includes", async (t) => {
  const solution = `#include "given.h"\n#include "private.h"
    int main() { fputc(fgetc(fopen("in.txt", "r")), fopen("out.txt", "w")); }`;
  const beside = { "starter.cu": '#include "given.h"', "given.h": "", "private.h": "", "in.txt": "1", "out.txt": "1" };
  const { assignment } = await checkerOf(t, wholeProgram(solution, "", beside));
  const names = [...assignment.harness, ...assignment.tests[0].data].map(({ name }) => name);
  assert.deepEqual(names, ["given.h", "in.txt"]);
});
