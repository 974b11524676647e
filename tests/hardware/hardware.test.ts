// Compares with whatever has been recorded on a GPU, and tries the recorder with Warpglass in the place of one.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mustSucceed, SHELL_ENV } from "../support/command.ts";
import { folderWith } from "../support/folder.ts";
import { compare, knownDifferences, programsIn } from "./compare.ts";

const RECORDED = "tests/hardware/recorded";

for (const card of existsSync(RECORDED) ? readdirSync(RECORDED) : []) {
  const folder = join(RECORDED, card);
  for (const name of programsIn(folder)) {
    test(`${card}: ${name}`, async (t) => {
      const comparison = await compare(folder, name);
      if (comparison.is === "stale") t.skip("it has changed since it was recorded");
      else if (knownDifferences(folder).includes(name)) assert.equal(comparison.is, "different");
      else if (comparison.is === "different") assert.deepEqual(comparison.ours, comparison.recorded);
    });
  }
}

test("the recorder writes what programs do, and the comparison notices each kind of difference", async (t) => {
  const into = folderWith(t, {});
  const env = { ...SHELL_ENV, INTO: into, NVCC: "warpglass nvcc" };
  const words = ["scanf", "getopt", "several_files", "packet_ids", "plain_spin"];
  mustSucceed("tests/hardware/record", words, { env });
  const folder = join(into, readdirSync(into)[0]);
  assert.match(
    readFileSync(join(folder, "card.txt"), "utf8"),
    /^card: .*A100.*\ncapability: 8.0\n.*toolkit: \d+\.\d+/s,
  );

  const [faulty, ...clean] = programsIn(folder);
  assert.deepEqual(clean, ["library/getopt.cu", "library/scanf.cu", "lowering/several_files.cu"]);
  for (const name of clean) assert.equal((await compare(folder, name)).is, "same");

  const path = join(folder, faulty.replace(/cu$/, "txt"));
  // This stand-in exits with 70 after a finding, where a GPU's program has its own status.
  const recording = readFileSync(path, "utf8").replace("exit: 70", "exit: 0");
  const changes = [
    ["", ""],
    ["exit: 0", "exit: 1"],
    ["last error: 716", "last error: 700"],
    ["\n\n", "\n\nmore\n"],
    ["source: ", "source: 1"],
  ];
  const verdicts = [];
  for (const [from, to] of changes) {
    writeFileSync(path, recording.replace(from, to));
    verdicts.push((await compare(folder, faulty)).is);
  }
  assert.deepEqual(verdicts, ["same", "different", "different", "different", "stale"]);
});
