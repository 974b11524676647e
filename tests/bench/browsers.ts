// `make bench-browsers`: the kernels of tests/bench in the playground's worker, in each browser, beside Node.
//
// Words on the command line keep to the kernels whose name holds one.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { BROWSERS, missingFor } from "../browser/every/browsers.ts";
import { invite } from "../browser/every/host.ts";
import { program, run } from "../support/engine.ts";

const RUNS = Number(process.env.RUNS ?? 3);
const FOLDER = "tests/bench/kernels";

const words = process.argv.slice(2);
const names = readdirSync(FOLDER).filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
const browsers = BROWSERS.filter((browser) => missingFor(browser).length === 0);
// Not isolated, as on GitHub Pages, so each run takes one core.
const guests = await Promise.all(browsers.map((browser) => invite(browser, { isolated: false, relaxed: true })));

function printRow(label: string, cells: string[]): void {
  console.log(label.padEnd(24) + cells.map((cell) => cell.padStart(10)).join(""));
}

/** The best kernel time in Node and in each browser, over runs that take turns. */
async function race(name: string, fast: boolean): Promise<number[]> {
  const request = program(readFileSync(`${FOLDER}/${name}`, "utf8"), { args: ["large"], fast });
  const rounds: number[][] = [];
  for (let round = 0; round < RUNS; round++) {
    const { report, stdout } = await run(request);
    const times = [report.wall.kernelMs];
    for (const guest of guests) {
      const { result, output } = await guest.ask("run", request);
      assert.equal(output.pieces.map(({ text }) => text).join(""), stdout);
      times.push(result.report.wall.kernelMs);
    }
    rounds.push(times);
  }
  return rounds[0].map((_, column) => Math.min(...rounds.map((times) => times[column])));
}

console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
for (const [index, { version, ask }] of guests.entries())
  console.log(
    `${browsers[index].name} ${version}, ${(await ask("features")).fused ? "with" : "without"} fused relaxed SIMD`,
  );
for (const fast of [true, false]) {
  printRow(`\n${fast ? "--fast" : "default"}: kernel ms`.padEnd(25), ["Node", ...browsers.map(({ name }) => name)]);
  const rows: number[][] = [];
  for (const name of names) {
    rows.push(await race(name, fast));
    printRow(
      name,
      rows[rows.length - 1].map((time) => time.toFixed(0)),
    );
  }
  const ratio = (column: number): number =>
    rows.reduce((all, row) => (all * row[column]) / row[0], 1) ** (1 / rows.length);
  printRow(
    "times Node's",
    rows[0].map((_, column) => ratio(column).toFixed(2)),
  );
}
await Promise.all(guests.map((guest) => guest.close()));
