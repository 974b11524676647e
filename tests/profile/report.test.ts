// Advice, the lines of a launch, device files and the profile command.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { METRICS } from "../../emu/js/profile.ts";
import { call, WARPGLASS } from "../support/command.ts";
import { program, run } from "../support/engine.ts";

const SLOW = "tests/profile/slow.cu";
const source = readFileSync(SLOW, "utf8");
const { launches } = (await run(program(source, { device: "t4" }))).report;

test("each flaw gets its advice, and nothing else gets any", () => {
  const markers = source.split("\n").flatMap((text, index) => {
    const [, kind, words] = /\/\/ ([a-z-]+): (.*)/.exec(text) ?? [];
    return kind ? [{ place: `${index + 1} ${kind}`, words: words.split(" | ") }] : [];
  });
  const advice = launches.flatMap((launch) => launch.advice ?? []);
  assert.deepEqual(
    advice.map(({ line, kind }) => `${line} ${kind}`),
    markers.map(({ place }) => place),
  );
  advice.forEach(({ message, fix }, i) => {
    for (const words of markers[i].words) assert.ok(`${message} ${fix}`.includes(words), `${message}; ${fix}`);
  });
});

test("a launch's counts are the sums of its lines', and every metric is described", () => {
  const counts = METRICS.filter(({ unit, group }) => unit === "count" && group !== "Estimates");
  const described = new Set(METRICS.map(({ name }) => name));
  for (const { metrics, lines } of launches) {
    assert.deepEqual(
      Object.keys(metrics).filter((name) => !described.has(name)),
      [],
    );
    for (const { name } of counts) {
      assert.equal(
        lines.reduce((sum, line) => sum + (line.metrics[name] ?? 0), 0),
        metrics[name],
        name,
      );
    }
  }
});

const QUERY = `int main() {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  printf("%s, %d.%d, %d, %d", gpu.name, gpu.major, gpu.minor, gpu.multiProcessorCount, gpu.l2CacheSize);
}`;
const withDevice = (content: string | Uint8Array, text = QUERY) =>
  run(program(text, { device: { name: "gpu.yaml", content } }));

test("a device file sets the properties, however it was saved", async () => {
  const lines = [
    "version: 1",
    "base: t4 # the nearest",
    'name: "Mine"',
    "compute_capability: 8.6",
    "sm_count: 7",
    "l2_bytes: 2 MiB",
  ];
  for (const content of [`${lines.join("\n")}\n`, `\ufeff${lines.join("\r\n")}`]) {
    assert.equal((await withDevice(content)).stdout, "Mine, 8.6, 7, 2097152");
  }
});

test("a device file sets the number of banks", async () => {
  const { report } = await withDevice("version: 1\nbase: t4\nbanks: 16", source);
  assert.equal(report.launches[1].metrics.sharedStoreWavefronts, 2 * launches[1].metrics.sharedStoreWavefronts);
});

const START = "version: 1\nbase: a100\n";
const FAULTS: [content: string | Uint8Array, line: number, words: string][] = [
  ["", 1, "'version' must be given, as 1"],
  ["version: 2\nbase: t4", 1, "'version' must be 1"],
  ["version: 1\nbase: a10", 2, "one of g80, t4, v100, a100, rtx4090, h100"],
  [`${START}sm_cuont: 4`, 3, "did you mean 'sm_count'?"],
  [`${START}sm_count: 0`, 3, "'sm_count' must be a whole number from 1 to 4096"],
  [`${START}l2_bytes: 6 MB`, 3, "may end in KiB, MiB or GiB"],
  [`${START}memory_bytes: 99999999999999999999 GiB`, 3, "'memory_bytes' must be a whole number"],
  [`${START}banks: 24`, 3, "8, 16, 32 or 64"],
  [`${START}policy: fifo`, 3, "greedy-then-oldest or loose-round-robin"],
  [`${START}banks: 16\nbanks: 32`, 4, "given twice"],
  [`${START}shared_per_sm: 64 KiB`, 3, "must fit in 'shared_per_sm'"],
  ['{ "base": "a100" }', 1, "'field: value'"],
  [Buffer.from(START, "utf16le"), 1, "UTF-8"],
];

test("a faulty device file names the field and what is allowed", async () => {
  for (const [content, line, words] of FAULTS) {
    const { status, diagnostics } = (await withDevice(content)).report;
    const [first] = diagnostics;
    assert.deepEqual([status, first.file, first.line], ["compile-error", "gpu.yaml", line], words);
    assert.ok(`${first.message} ${first.fix}`.includes(words), first.message);
  }
});

test("the command prints advice, lines and Nsight Compute's names, and leaves standard output alone", () => {
  const { status, stdout, stderr } = call(WARPGLASS, ["profile", SLOW, "--device", "t4"]);
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(stderr, /slow\.cu:13: 32-way bank conflict on tile.*\n +pad its rows to 33/);
  assert.match(stderr, /13 +\d+% .* 65,536 \/ 2,048 +float turned/);
  assert.match(stderr, /load bank conflicts +63,488 +l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld\.sum/);
  assert.equal(call(WARPGLASS, ["profile", SLOW, "--fast"]).status, 64);
});
