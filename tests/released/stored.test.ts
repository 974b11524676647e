// Each folder here holds what one release wrote, untouched. Every later version must open all of it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { lookup } from "mrmime";
import { checkSubmission } from "../../teach/check/check.ts";
import { assignmentFromJson } from "../../teach/check/stored.ts";
import type { Results } from "../../teach/grade/results.ts";
import { openSite, type Playground } from "../support/browser.ts";
import { mustSucceed, WARPGLASS } from "../support/command.ts";
import { buildFolder } from "../support/course.ts";
import { engine } from "../support/engine.ts";
import { folderWith } from "../support/folder.ts";

const RELEASE = "tests/released/0.1.0";
const COURSE = `${RELEASE}/course`;

const stored = (name: string): string => readFileSync(join(RELEASE, name), "utf8");
const warpglass = (...words: string[]): string => mustSucceed(WARPGLASS, words);

const built = await buildFolder(COURSE);
const site = await openSite((request, response) => {
  const name = (request.url ?? "").slice(1).replace(/(^|\/)$/, "$1index.html");
  const content = built.site?.files.get(name);
  response.writeHead(content ? 200 : 404, { "Content-Type": lookup(name) ?? "text/plain" }).end(content);
}, "/");
after(() => site.close());

function visitWithStorage(path: string): Promise<Playground> {
  const localStorage = Object.entries<string>(JSON.parse(stored("storage.json"))).map(([name, value]) => ({
    name,
    value,
  }));
  return site.visit(path, {
    storageState: { cookies: [], origins: [{ origin: new URL(site.url).origin, localStorage }] },
  });
}

/** Its output needs both files, the arguments, the input and the macro. */
async function holdsTheProject(playground: Playground): Promise<void> {
  await playground.output.filter({ hasText: /^two words\s+42\s+42\s*$/ }).waitFor();
  await playground.editor.filter({ hasText: "// Grüße 😀" }).waitFor();
  assert.equal(await playground.page.getByLabel("GPU").locator("option:checked").textContent(), "T4");
  await playground.press("Options");
  assert.equal(await playground.page.getByLabel("Schedule seed").inputValue(), "3");
}

async function holdsTheWork({ page }: Playground): Promise<void> {
  await page
    .getByRole("group", { name: /^Exercise/ })
    .getByText("// mine")
    .waitFor();
  await page.getByRole("group", { name: /^Live/ }).getByText("// edited live").waitFor();
  assert.ok(await page.getByRole("radio", { name: "2" }).isChecked());
  assert.equal(await page.getByText("has changed since you began").count(), 0);
  await page.getByText("begun 1 exercise and passed 1").waitFor();
}

test("a course builds, with its figures", () => {
  assert.deepEqual([built.errors, built.warnings], [[], []]);
  assert.match(String(built.site?.files.get("02-strides/index.html")), />64<\/span>/);
});

test("a draft opens", async () => {
  const playground = await visitWithStorage("playground/");
  await playground.page.getByText("My lab").waitFor();
  await holdsTheProject(playground);
});

test("a share link opens, at its view and position", async () => {
  const playground = await site.visit(`playground/${stored("link.txt").trim()}`);
  const { page } = playground;
  await page.getByRole("tab", { name: "Divergence", selected: true }).waitFor();
  await holdsTheProject(playground);
  for (const field of ["Block", "Warp"]) assert.equal(await page.getByLabel(field, { exact: true }).inputValue(), "1");
});

test("a student's work opens, from the browser's storage and from an export", async () => {
  const returning = await visitWithStorage("01-first-kernel/");
  await returning.press("My work");
  await holdsTheWork(returning);

  const moved = await site.visit("01-first-kernel/");
  await moved.press("My work");
  const [chooser] = await Promise.all([moved.page.waitForEvent("filechooser"), moved.press("Import")]);
  await chooser.setFiles(`${RELEASE}/work.json`);
  await holdsTheWork(moved);
});

test("exercises give the same scores, and results still convert", () => {
  const scores = (json: string): unknown =>
    (JSON.parse(json) as Results).submissions.map(({ score, tests }) => [score, tests.map(({ status }) => status)]);
  const graded = (folder: string): string =>
    warpglass("grade", folder, `${folder}/starter.cu`, `${folder}/solution.cu`);
  assert.deepEqual(scores(graded(`${COURSE}/01-first-kernel`)), scores(stored("results.json")));
  assert.deepEqual(scores(graded(`${COURSE}/02-strides/saxpy`)), [
    [0, ["failed", "failed", "failed"]],
    [10, ["passed", "passed", "passed"]],
  ]);
  assert.deepEqual(
    JSON.parse(warpglass("grade", "--merge", `${RELEASE}/results.json`)),
    JSON.parse(stored("results.json")),
  );
  assert.match(warpglass("grade", "--merge", `${RELEASE}/results.json`, "--format", "csv"), /solution\.cu.*\b10\b/);
});

test("an exported assignment is read", async () => {
  const files = [{ name: "mine.cu", content: stored("course/01-first-kernel/solution.cu") }];
  const { verdicts } = await checkSubmission(engine, assignmentFromJson(stored("assignment.json")), files);
  assert.deepEqual(
    verdicts.map(({ points }) => points),
    [2, 3, 5],
  );
});

test("an object links, and a report keeps every field that it had", (t) => {
  const folder = folderWith(t, {});
  const [program, report] = [join(folder, "a.out"), join(folder, "report.json")];
  warpglass("nvcc", `${RELEASE}/strides.o`, "-o", program);
  assert.equal(warpglass("exec", program, "x"), "last = 63 with 1 arguments\n");

  const fields = (value: unknown, path: string): string[] =>
    typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([key, part]) => fields(part, `${path}.${Array.isArray(value) ? "*" : key}`))
      : [`${path}: ${typeof value}`];
  warpglass("run", `${COURSE}/02-strides/strides.cu`, "--json", report);
  const now = fields(JSON.parse(readFileSync(report, "utf8")), "");
  assert.deepEqual(
    fields(JSON.parse(stored("report.json")), "").filter((field) => !now.includes(field)),
    [],
  );
});
