// A short seeded pass of each fuzz target under the sanitizers, and every input that fuzzing has found a fault with.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { mustSucceed } from "../support/command.ts";

const filesIn = (folder: string, suffix: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(suffix))
    .map((name) => `${folder}/${name}`)
    .sort();

/** Returns how many inputs came through with no error. */
const fuzz = (target: string, rounds: number, files: string[]): number =>
  Number(mustSucceed(`build/native/fuzz_${target}`, [String(rounds), ...files]));

for (const [target, suffix, rounds, leastFinished] of [
  ["preprocess", ".cu", 200, 100],
  ["cuda", ".cu", 100, 10],
  ["ptx", ".ptx", 600, 60],
] as const) {
  test(`${target}: changed test programs`, () => {
    const finished = fuzz(target, rounds, filesIn("tests/programs", suffix));
    assert.ok(finished >= leastFinished, `only ${finished} came through`);
  });
  test(`${target}: earlier finds`, () => {
    fuzz(target, 0, filesIn("tests/fuzz/finds", suffix));
  });
}
