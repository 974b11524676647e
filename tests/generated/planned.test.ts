// A launch that is planned whole must give the same output and report as one that runs warp by warp.
// SEEDS=FIRST-LAST chooses the programs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DEVICES, type RunRequest } from "../../emu/js/types.ts";
import { program, run } from "../support/engine.ts";
import { chosenSeeds } from "./dice.ts";
import { generateGridProgram } from "./grid.ts";

const seeds = chosenSeeds(150);

async function outcomeOf(request: RunRequest) {
  const { stdout, report, planned = 0 } = await run(request);
  return { planned, seen: { stdout, ...report, wall: undefined } };
}

test(`planned launches of ${seeds.length} generated kernels`, async () => {
  let plannedPrograms = 0;
  for (const seed of seeds) {
    const source = generateGridProgram(seed);
    const request = program(source, { fast: seed % 4 === 0, device: DEVICES[1 + (seed % 5)] });
    const inWarps = await outcomeOf({ ...request, planning: "never" });
    const whole = await outcomeOf({ ...request, planning: "always" });
    try {
      assert.ok(inWarps.seen.launches.length > 0 && inWarps.planned === 0, JSON.stringify(inWarps.seen.diagnostics));
      assert.deepEqual(whole.seen, inWarps.seen);
    } catch (error) {
      throw new Error(`seed ${seed}\n${source}\n${error}`);
    }
    if (whole.planned > 0) plannedPrograms++;
  }
  assert.ok(plannedPrograms >= Math.floor(seeds.length / 3), `only ${plannedPrograms} programs were planned`);
});
