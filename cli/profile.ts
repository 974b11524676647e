// warpglass profile: runs a program, then prints each launch's counters, its lines and advice.

import { BOTTLENECKS, formatMetric, METRICS, type Metrics, STALLS, UNITS } from "../emu/js/profile.ts";
import { decodeText } from "../emu/js/text.ts";
import type { LaunchReport, Report, SourceFile } from "../emu/js/types.ts";
import { COMPILER_OPTIONS, parseOptions, RUN_OPTIONS } from "./options.ts";
import { readRequest } from "./program.ts";
import { runRequest } from "./run.ts";
import { UsageError } from "./status.ts";
import { table } from "./table.ts";
import { STDERR, write } from "./terminal.ts";

const MOST_LAUNCHES_SHOWN = 16;
const SOURCE_WIDTH = 56;
const LEAST_SHARE_SHOWN = 0.05;

type SourceLine = (file: string, line: number) => string;

const count = (value: number): string => formatMetric(value, "count");
const time = (ns: number): string => formatMetric(ns, "ns");
const percent = (share: number): string => `${Math.round(share * 100)}%`;
const plural = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${amount === 1 ? one : many}`;

const indent = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);
const section = (title: string, lines: string[]): string[] => (lines.length ? ["", title, ...indent(lines)] : []);

/** The larger shares, largest first. */
function shares<Key extends string>(values: Record<Key, number>, labels: Record<Key, string>): string {
  return (Object.keys(values) as Key[])
    .filter((key) => values[key] >= LEAST_SHARE_SHOWN)
    .sort((a, b) => values[b] - values[a])
    .map((key) => `${percent(values[key])} ${labels[key]}`)
    .join("; ");
}

function overview({ metrics, timing, occupancy, roofline }: LaunchReport): string[] {
  if (!timing || !occupancy || !roofline) return [];
  const sample = timing.sampledBlocks ? plural(timing.sampledBlocks, "sampled block") : "an earlier launch's sample";
  const rate = (value: number, peak: number, unit: string): string =>
    `${count(Number(value.toPrecision(3)))} of ${count(Math.round(peak))} ${unit}`;
  return table([
    ["Time", `${time(metrics.estimatedNs)}, set by ${BOTTLENECKS[timing.bottleneck]} (estimated from ${sample})`],
    ["Busy", shares(timing.utilization, UNITS) || "no unit reaches 5%"],
    ["Warps", shares(timing.stalls, STALLS)],
    [
      "Roofline",
      `${rate(roofline.gflops, roofline.peakGflops, "GFLOP/s")}; ${rate(roofline.gbPerSecond, roofline.peakGbPerSecond, "GB/s")}`,
    ],
    [
      "Occupancy",
      `room for ${occupancy.warpsPerSm} of ${occupancy.maxWarpsPerSm} warps on each SM, in ` +
        `${plural(occupancy.blocksPerSm, "block")}; the limit is ${occupancy.limiter.replace("shared", "shared memory")}`,
    ],
  ]);
}

/** Counts that are zero are left out, and so are groups that have no other. */
function counters(metrics: Metrics): string[] {
  const shown = METRICS.filter(({ name, unit }) => (unit === "count" ? metrics[name] : name in metrics));
  const rows = shown.flatMap(({ name, group, label, unit, nsight }, index) => [
    ...(group === shown[index - 1]?.group ? [] : [[group, "", ""]]),
    [`  ${label}`, formatMetric(metrics[name], unit), nsight ?? ""],
  ]);
  if (rows.length) rows[0][2] = "(Nsight Compute's name)";
  return table(rows, "lrl");
}

/** Loads and stores together, as the cost over the requests. */
function perRequest(metrics: Metrics, space: string, cost: string): string {
  const requests = metrics[`${space}LoadRequests`] + metrics[`${space}StoreRequests`];
  return requests
    ? `${count(metrics[`${space}Load${cost}`] + metrics[`${space}Store${cost}`])} / ${count(requests)}`
    : "";
}

function byLine(launch: LaunchReport, sourceLine: SourceLine): string[] {
  const total = launch.lines.reduce((sum, { metrics }) => sum + metrics.estimatedNs, 0);
  const oneFile = launch.lines.every(({ file }) => file === launch.lines[0].file);
  const rows = launch.lines.map(({ file, line, metrics }) => [
    oneFile ? `${line}` : `${file}:${line}`,
    percent(total && metrics.estimatedNs / total),
    count(metrics.warpInstructions),
    (metrics.threadInstructions / metrics.warpInstructions).toFixed(1),
    perRequest(metrics, "global", "Sectors"),
    perRequest(metrics, "shared", "Wavefronts"),
    sourceLine(file, line).slice(0, SOURCE_WIDTH),
  ]);
  const head = ["line", "time", "instructions", "lanes", "sectors / requests", "wavefronts / requests", ""];
  return rows.length ? table([head, ...rows], "rrrrrrl") : [];
}

function details(launch: LaunchReport, repeats: number, sourceLine: SourceLine): string[] {
  const size = (dims: number[]): string => (dims[1] * dims[2] === 1 ? `${dims[0]}` : `(${dims.join(", ")})`);
  const advice = (launch.advice ?? []).flatMap(({ file, line, message, fix, costNs }) => [
    `${file}:${line}: ${message} (up to ${time(costNs)})`,
    `  ${fix}`,
  ]);
  return [
    "",
    `${launch.kernel}<<<${size(launch.grid)}, ${size(launch.block)}>>>${repeats > 1 ? `, each of ${count(repeats)} alike` : ""}`,
    ...indent([
      ...overview(launch),
      ...section("Advice", advice),
      ...section("By line", byLine(launch, sourceLine)),
      "",
      ...counters(launch.metrics),
    ]),
  ];
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return [...groups.values()];
}

function totals(kernels: LaunchReport[][]): string[] {
  const rows = kernels.map((launches) => {
    const ns = launches.reduce((sum, { metrics }) => sum + (metrics.estimatedNs ?? 0), 0);
    return [launches[0].kernel, count(launches.length), time(ns), time(ns / launches.length)];
  });
  return table([["kernel", "launches", "estimated time", "each"], ...rows], "lrrr");
}

/** Launches that are alike are shown once. Where there are still too many, each kernel's first goes before any second. */
function formatProfile({ launches }: Report, sourceLine: SourceLine): string {
  if (!launches.length) return "\nNo kernel was launched, so there is nothing to profile.\n";
  const kernels = groupBy(launches, ({ kernel }) => kernel);
  const firsts = new Set(kernels.map(([first]) => first));
  const kinds = groupBy(launches, ({ kernel, grid, block, metrics }) => {
    const counts = METRICS.filter(({ unit }) => unit === "count").map(({ name }) => metrics[name] ?? 0);
    return [kernel, grid, block, counts].join();
  });
  const ranked = kinds.toSorted((a, b) => Number(firsts.has(b[0])) - Number(firsts.has(a[0])));
  const shown = new Set(ranked.slice(0, MOST_LAUNCHES_SHOWN));
  const lines = kinds.filter((kind) => shown.has(kind)).flatMap((kind) => details(kind[0], kind.length, sourceLine));
  const hidden = ranked.slice(MOST_LAUNCHES_SHOWN).reduce((sum, kind) => sum + kind.length, 0);
  if (hidden) lines.push("", `${plural(hidden, "more launch", "more launches")} not shown; --json FILE has them all.`);
  if (launches.length > 1) lines.push(...section("All launches", totals(kernels)));
  lines.push(
    "",
    "Memory counts follow the hardware's rules. Instructions are counted in PTX, which a GPU rearranges.",
    "",
  );
  return lines.join("\n");
}

function sourceLines(files: SourceFile[]): SourceLine {
  const lines = new Map(files.map(({ name, content }) => [name, decodeText(content).split("\n")]));
  return (file, line) => (lines.get(file)?.[line - 1] ?? "").replace(/\p{Cc}/gu, " ").trim();
}

export function profile(words: string[]): Promise<number> {
  const options = parseOptions(words, COMPILER_OPTIONS, RUN_OPTIONS);
  const request = readRequest(options);
  if (request.fast) throw new UsageError("--fast counts nothing, so there would be no profile; leave it out");
  return runRequest(request, options, (report) => {
    if (report.status !== "compile-error") write(STDERR, formatProfile(report, sourceLines(request.files)));
  });
}
