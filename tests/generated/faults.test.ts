// Plants one fault in a generated kernel that is correct, and compares the findings with a brute-force oracle's.
// SEEDS=FIRST-LAST chooses the kernels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { program, run } from "../support/engine.ts";
import { chosenSeeds, Dice } from "./dice.ts";
import { correctKernel, FIRST_LINE, plantFault, type Shape, type Statement, sourceOf } from "./faults.ts";
import { oracle } from "./oracle.ts";

async function compare(shape: Shape, statements: Statement[], seed: number): Promise<Set<string>> {
  const source = sourceOf(shape, statements);
  const { kinds, races } = oracle(shape, statements);
  const { diagnostics } = (await run(program(source, { seed }))).report;
  const found = new Set(diagnostics.filter(({ severity }) => severity === "error").map(({ kind }) => kind));
  // Whether a racing read comes before its write is up to the schedule.
  if (races.size) for (const set of [kinds, found]) set.delete("uninitialized");
  assert.deepEqual(found, kinds, source);
  for (const { line = 0, related } of diagnostics.filter(({ kind }) => kind === "race"))
    assert.ok(races.has(`${line - FIRST_LINE} ${(related[0].line ?? 0) - FIRST_LINE}`), source);
  return kinds;
}

test("a planted fault is found exactly when the oracle finds it, under any schedule", async () => {
  const seen = new Set<string>();
  for (const seed of chosenSeeds(150)) {
    const dice = new Dice(seed);
    const [width, height] = dice.pick([
      [32, 1],
      [64, 1],
      [96, 1],
      [16, 4],
      [8, 8],
    ]);
    const shape = { blocks: 1 + dice.below(3), width, height };
    const correct = correctKernel(dice, width * height);
    assert.deepEqual(await compare(shape, correct, seed % 3), new Set());
    for (const kind of await compare(shape, plantFault(dice, correct), seed % 3)) seen.add(kind);
  }
  assert.deepEqual(seen, new Set(["race", "out-of-bounds", "uninitialized"]));
});
