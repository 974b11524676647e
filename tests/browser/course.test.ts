// A fresh course, under a sub-path of a plain static server, as a student meets it.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import type { Locator, Page } from "playwright-core";
import sirv from "sirv";
import { packFragment } from "../../teach/check/fragment.ts";
import { openSite, seriousViolations } from "../support/browser.ts";
import { mustSucceed } from "../support/command.ts";
import { fence, STRIDES } from "../support/course.ts";

const folder = mkdtempSync(join(tmpdir(), "warpglass course "));
const [course, top] = [join(folder, "course"), join(folder, "www/~ada/cuda")];
const build = (): string => mustSucceed("build/warpglass", ["build", course, "-o", top]);

mustSucceed("build/warpglass", ["new", course]);
mkdirSync(join(course, "02-strides"));
writeFileSync(join(course, "02-strides/s.cu"), STRIDES);
const SLIDING = [
  "views: [Memory]",
  'at: { line: "= in[" }',
  "sliders: { STRIDE: [1, 2, 8] }",
  "show: globalLoadSectors",
];
const ASKING = [
  "set: { STRIDE: 4 }",
  "question: How many?",
  "answer: globalLoadSectors",
  "explain: Each *holds* 32 bytes.",
];
writeFileSync(
  join(course, "02-strides/lesson.md"),
  fence("live", "program: s.cu", ...SLIDING) + fence("predict", "program: s.cu", ...ASKING) + fence("cuda", "int x;"),
);
mkdirSync(join(course, "04-stepping"));
writeFileSync(
  join(course, "04-stepping/lesson.md"),
  fence("live", "program: tiles.cu", "views: [Debugger]", "at: { line: 18, block: 1, lane: 3 }"),
);
cpSync("tests/debug/tiles.cu", join(course, "04-stepping/tiles.cu"));
mkdirSync(join(course, "03-kernel"));
for (const [name, text] of Object.entries({
  "starter.cu": "__global__ void twice(float *d) { d[threadIdx.x] *= threadIdx.x < 40 ? 2 : 3; }",
  "solution.cu": "__global__ void twice(float *d) { d[threadIdx.x] *= 2; }",
  "exercise.yaml": `starter: starter.cu\nsolution: solution.cu\ntests: [{ name: all, points: 1.5 }]
launch: { kernel: twice, grid: [1], block: [64], args: [{ type: f32, count: 64, fill: index }] }`,
}))
  writeFileSync(join(course, "03-kernel", name), text);
cpSync("tests/grade/labs/scan", join(course, "05-lab"), { recursive: true });
build();

let isUp = true;
const files = sirv(join(folder, "www"), { dev: true });
const site = await openSite(
  (request, response) => (isUp ? files(request, response) : request.destroy()),
  "/~ada/cuda/",
);
after(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});
afterEach(async () => {
  isUp = true;
  for (const context of site.browser.contexts()) await context.close();
  assert.deepEqual(site.troubles.splice(0), []);
});

const LESSON = "01-first-kernel/";
const SOLUTION = readFileSync(join(course, LESSON, "solution.cu"), "utf8");

const exerciseOn = (page: Page): Locator => page.getByRole("group", { name: /^Exercise/ });
const shows = (where: Locator | Page, text: string | RegExp): Promise<void> => where.getByText(text).first().waitFor();
const press = (where: Locator | Page, name: string): Promise<void> =>
  where.getByRole("button", { name, exact: true }).click();

async function write(page: Page, source: string): Promise<void> {
  await exerciseOn(page).getByRole("textbox").press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

async function downloaded(where: Locator | Page, page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(where, button)]);
  return download.path();
}

test("a student fails and passes an exercise, reloads offline, and later gets the republished course", async () => {
  const { page } = await site.visit();
  await page.getByRole("link", { name: "Start lesson 1" }).click();
  const exercise = exerciseOn(page);
  await shows(exercise, /hands nothing in. 1 hidden test/);
  await press(exercise, "Check");
  await shows(exercise, "0 of 2 tests passed");
  await shows(exercise, "No thread wrote it.");

  await write(page, SOLUTION.replace("*= factor", "*= i < 170 ? factor : 3"));
  await press(exercise, "Check");
  await shows(exercise, "1 of 2 tests passed");
  await exercise.getByRole("img", { name: "130 of 300 elements are wrong, and the first is element 170." }).waitFor();
  await shows(exercise, "Thread 42 of block 1 wrote it, at starter.cu:5.");
  await press(exercise, "Go to that thread");
  await exercise.getByRole("tabpanel").filter({ hasText: "Thread 42 " }).waitFor();
  assert.equal(await exercise.getByLabel("Block", { exact: true }).inputValue(), "1");
  assert.deepEqual(await seriousViolations(page), []);

  await write(page, SOLUTION);
  await press(exercise, "Check");
  await shows(exercise, "All visible tests pass: 5 of 5 points");

  await page.waitForFunction("navigator.serviceWorker.controller");
  isUp = false;
  await page.context().setOffline(true);
  await page.reload();
  await shows(exercise, "*= factor;");
  assert.equal(await page.evaluate("crossOriginIsolated"), true);
  await press(exercise, "Check");
  await shows(exercise, "All visible tests pass");
  await page.goto(`${site.url}02-strides/`);
  await shows(page.getByRole("log"), "last = 31.");
  await page.goto(site.url);
  await shows(page.getByRole("link", { name: "A first kernel" }), "passed");

  for (const name of ["lesson.md", "starter.cu"])
    writeFileSync(join(course, LESSON, name), "\n// Republished\n", { flag: "a" });
  build();
  isUp = true;
  await page.context().setOffline(false);
  await page.goto(site.url + LESSON);
  await shows(page, "// Republished");
  await shows(exercise, "code has changed since you began");
  await shows(exercise, "*= factor;");
  await press(exercise, "Reset");
  await shows(exercise, "// Republished");
  await press(exercise, "Undo the reset");
  await shows(exercise, "*= factor;");
});

test("a failed check of a kernel with no main opens at the first wrong element's thread", async () => {
  const { page } = await site.visit("03-kernel/");
  await press(page, "Check");
  await shows(page, "0 of 1.5 points");
  await shows(page, "Thread 40 of block 0 wrote it");
  await page.getByRole("tabpanel").filter({ hasText: "Thread 40 is lane 8" }).waitFor();
});

test("a lab runs with its flags and data, here and in the playground, and keeps its harness", async () => {
  const { page } = await site.visit("05-lab/");
  await press(page, "Run");
  await shows(page, "No fault found");
  const [playground] = await Promise.all([page.context().waitForEvent("page"), press(page, "Open in the playground")]);
  await shows(playground, "No fault found");
  await press(page, "Options");
  assert.ok(await page.getByRole("button", { name: "Delete main.cpp" }).isDisabled());
  assert.equal(await page.getByLabel("File name").last().isEditable(), false);
});

test("a slider rewrites its macro and moves the view, and a question is answered by the run", async () => {
  const { page } = await site.visit("02-strides/", { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  const live = page.getByRole("group", { name: /^Live/ });
  await shows(live, "Coalesced: 4 sectors");
  await live.getByRole("slider", { name: "STRIDE" }).press("End");
  await shows(live, "32 sectors where 4 would do");
  await shows(live, "#define STRIDE 8 // floats");
  assert.equal(await live.getByRole("definition").textContent(), "32");
  assert.equal(await live.getByRole("button", { name: "Reset" }).count(), 0);

  const question = page.getByRole("group", { name: /^Question/ });
  assert.equal(await question.getByRole("log").count(), 0);
  await question.getByLabel("Your answer").fill("4");
  await press(question, "Run and see");
  await shows(question, "The run gave 16.");
  await press(question, "Ask me again");
  await question.getByLabel("Your answer").fill("16");
  await press(question, "Run and see");
  await shows(question, /^Right$/);
  assert.deepEqual(await seriousViolations(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("an editor fetches its completion and search when it is first used", async () => {
  const { page } = await site.visit(LESSON);
  const editor = exerciseOn(page).getByRole("textbox");
  await editor.waitFor();
  await Promise.all([page.waitForResponse(/\/lesson-\w+\.js$/), editor.focus()]);
  await exerciseOn(page).locator("[aria-autocomplete]").waitFor();
  await page.keyboard.type("__syncthr");
  await page.getByRole("option", { name: "__syncthreads()" }).waitFor();
  await page.keyboard.press("ControlOrMeta+f");
  await page.getByRole("textbox", { name: "Find" }).waitFor();
});

test("the debugger opens at the lesson's line and thread", async () => {
  const { page } = await site.visit("04-stepping/");
  await shows(page, "At line 18");
  await shows(page, /block \(1,0,0\).*thread \(3,0,0\)/);
});

test("work follows another tab, is downloaded to hand in, and moves to another browser", async () => {
  const { page } = await site.visit(LESSON);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await write(page, "// mine\n");
  await shows(exerciseOn(tab), "// mine");
  assert.equal(readFileSync(await downloaded(exerciseOn(page), page, "Download"), "utf8"), "// mine\n");
  await press(page, "My work");
  const zip = unzipSync(readFileSync(await downloaded(page, page, "Download to hand in")));
  assert.equal(strFromU8(zip["first-kernel/starter.cu"]), "// mine\n");
  const exported = await downloaded(page, page, "Export");

  const other = (await site.visit(LESSON)).page;
  await write(other, "// here already\n");
  await press(other, "My work");
  for (const [file, answer, said, kept] of [
    ["package.json", "dismiss", "is not an export", "// here already"],
    [exported, "dismiss", "Imported", "// here already"],
    [exported, "accept", "Imported", "// mine"],
  ] as const) {
    other.removeAllListeners("dialog").on("dialog", (dialog) => dialog[answer]());
    const [chooser] = await Promise.all([other.waitForEvent("filechooser"), press(other, "Import")]);
    await chooser.setFiles(file);
    await shows(other, said);
    await shows(other, kept);
  }
});

test("where storage is blocked, the page says so and offers a download", async () => {
  const { page } = await site.visit();
  await page.addInitScript("Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })");
  await page.goto(site.url + LESSON);
  await shows(page.getByRole("alert"), "storage is blocked");
  await write(page, "// not lost\n");
  assert.match(readFileSync(await downloaded(page, page, "Download my work"), "utf8"), /not lost/);
});

test("pages read without JavaScript, and the playground points to lesson 1", async () => {
  const { page } = await site.visit(LESSON, { javaScriptEnabled: false });
  await shows(page, "thread 7");
  await shows(page, "// Your code here.");
  await page.getByRole("link", { name: "Next Strides" }).click();
  await shows(page, "last = 31.");
  const playground = (await site.visit("playground/")).page;
  await playground.getByRole("link", { name: "Lesson 1" }).click();
  await playground.getByRole("heading", { name: "A first kernel" }).waitFor();
});

test("another site embeds a program with an element or a frame, and an exercise with a frame", async () => {
  const link = packFragment({ project: { files: [{ name: "s.cu", content: STRIDES }] } });
  writeFileSync(
    join(top, "host.html"),
    `<!doctype html><link rel="icon" href="data:,"><script src="${site.url}playground/embed.js"></script>
<warpglass-playground views="Memory" line="= in[" sliders="STRIDE=1..4" show="globalLoadSectors">
  <script type="text/plain">${STRIDES.replace(/^/gm, "    ")}</script>
</warpglass-playground>
<iframe id="link" src="${site.url}playground/embed.html?views=Bank${link}"></iframe>
<iframe id="part" width="1000" height="900" src="${site.url}${LESSON}?only=exercise-first-kernel"></iframe>`,
  );
  // The same server under another name is another origin.
  const page = await site.browser.newPage();
  await page.goto(`${site.url.replace("127.0.0.1", "localhost")}host.html`);
  const element = page.frameLocator("warpglass-playground iframe").locator("body");
  await shows(element, "Coalesced: 4 sectors");
  await element.getByRole("slider", { name: "STRIDE" }).press("End");
  await shows(element.getByRole("log"), "last = 124.");
  await shows(page.frameLocator("#link").getByRole("alert"), '"Bank" is not a view');
  const part = page.frameLocator("#part").locator("body");
  await press(part, "Check");
  await shows(part, "0 of 2 tests passed");
  assert.equal(await part.getByRole("heading", { name: "A first kernel" }).count(), 0);
});
