// Runs every program of tests/programs. ONLY=WORD keeps to those whose path holds that word.
import assert from "node:assert/strict";
import { test } from "node:test";
import { formatDiagnostic } from "../cli/format.ts";
import type { Diagnostic } from "../emu/js/types.ts";
import { type Case, caseNames, readCase } from "./support/cases.ts";
import { type Outcome, printed, run } from "./support/engine.ts";

const ENDLESS_MS = 60_000;

function placeOf({ file, line, kind, severity }: Diagnostic, { request }: Case): string {
  const label = kind === "compile" && severity === "warning" ? "warning" : kind;
  return `${file === request.files[0].name ? line : 0}: ${label}`;
}

/** The whole list is compared, so a false alarm fails as a miss does. */
function checkDiagnostics(found: Diagnostic[], wanted: Case): void {
  const told = found.map((diagnostic) => formatDiagnostic(diagnostic, false));
  const places = found.map((diagnostic) => placeOf(diagnostic, wanted));
  const wantedPlaces = wanted.diagnostics.map(({ place }) => place);
  const summary = `wanted [${wantedPlaces.join(", ")}], found [${places.join(", ")}]\n${told.join("")}`;
  assert.ok(places.toSorted().join() === wantedPlaces.toSorted().join(), summary);
  const prose = found.map(({ message, related, fix }) => [message, ...related.map((n) => n.message), fix].join("\n"));
  for (const { place, words = "" } of wanted.diagnostics) {
    const said = prose.some((text, i) => places[i] === place && text.includes(words));
    assert.ok(said, `${place} does not say "${words}"\n${told.join("")}`);
  }
}

function checkLaunches({ report }: Outcome, wanted: NonNullable<Case["launches"]>): void {
  const found = report.launches.map(({ kernel, metrics }, i) => ({
    kernel,
    metrics: Object.fromEntries(Object.keys(wanted[i]?.metrics ?? {}).map((name) => [name, metrics[name]])),
  }));
  assert.deepEqual(
    found,
    wanted.map(({ kernel, metrics }) => ({ kernel, metrics })),
  );
}

const behavior = (outcome: Outcome): unknown => ({
  output: printed(outcome),
  exitCode: outcome.report.exitCode,
  instructions: outcome.report.instructions,
  launches: outcome.report.launches.map(({ metrics }) => metrics.warpInstructions),
});

for (const name of caseNames().filter((name) => name.includes(process.env.ONLY ?? ""))) {
  test(name, async () => {
    const wanted = readCase(name);
    const isClean = wanted.diagnostics.length === 0;
    const asksSomething = !isClean || [wanted.stdout, wanted.exitCode, wanted.launches].some((x) => x !== undefined);
    assert.ok(asksSomething, "the program has no .out file, .json file, exit line or expect marker");

    const hooks = () => ({ fileSystem: wanted.fileSystem(), signal: AbortSignal.timeout(ENDLESS_MS) });
    const observed = await run(wanted.request, hooks());
    checkDiagnostics(observed.report.diagnostics, wanted);
    if (wanted.stdout !== undefined) assert.equal(printed(observed), wanted.stdout);
    if (isClean || wanted.exitCode !== undefined) assert.equal(observed.report.exitCode, wanted.exitCode ?? 0);
    if (wanted.launches) checkLaunches(observed, wanted.launches);

    // Observers never change a run, and nor does planning.
    if (!isClean || wanted.timed) return;
    const unobserved = await run({ ...wanted.request, fast: true, planning: "always" }, hooks());
    checkDiagnostics(unobserved.report.diagnostics, wanted);
    assert.deepEqual(behavior(unobserved), behavior(observed));
  });
}
