// Lessons, exercises, device files and launch descriptions, as people really save and paste them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { parseJson } from "../emu/js/text.ts";
import { call, WARPGLASS } from "./support/command.ts";
import { type Files, siteOf, tryCourse } from "./support/course.ts";
import { folderWith } from "./support/folder.ts";

const COURSE = "tests/released/0.1.0/course";
const SETTINGS = /\.(md|yaml|json)$/;
const EXERCISE = "02-strides/saxpy/exercise.yaml";
const DEVICE = "02-strides/saxpy/small-cache.yaml";

const clean: Record<string, string> = Object.fromEntries(
  readdirSync(COURSE, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(COURSE, name)).isFile())
    .map((name) => [
      name,
      readFileSync(join(COURSE, name), "utf8").replace(/^title: "?(\w+)"?$/m, "title: $1 für Zoë"),
    ]),
);

const FORMS: Record<string, (text: string) => string | Uint8Array> = {
  "CRLF with a byte-order mark": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "CR, and no last newline": (text) => text.trimEnd().replaceAll("\n", "\r"),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
};

/** An assignment holds its device file's very bytes, and the offline copy their hash. */
async function results(t: TestContext, files: Files): Promise<unknown> {
  const { "offline.js": _, ...site } = await siteOf(t, files);
  const cwd = folderWith(t, files);
  const line = ["profile", "02-strides/saxpy.cu", "--launch", "02-strides/saxpy.json", "--device", DEVICE];
  const pages = Object.values(site).map((text) => text.replace(/"blobs":.*/, ""));
  return [pages, call(WARPGLASS, line, { cwd })];
}

test("each saved form gives the same site and the same run", async (t) => {
  const wanted = await results(t, clean);
  assert.match(JSON.stringify(wanted), /Saxpy für Zoë.*out: f32\[4\] = 10 20.5 11 21.5/s);
  for (const [form, save] of Object.entries(FORMS)) {
    const files = Object.entries(clean).map(([name, text]) => [name, SETTINGS.test(name) ? save(text) : text]);
    await t.test(form, async (t) => assert.deepEqual(await results(t, Object.fromEntries(files)), wanted));
  }
});

const PASTED: [file: string, from: string | RegExp, to: string, said?: RegExp][] = [
  [EXERCISE, /^/, "```yaml\n", /exercise.yaml:1:.*Markdown fence/],
  [EXERCISE, "starter: ", "starter:\u00a0", /exercise.yaml:3:.*no-break space/],
  [EXERCISE, "-DUNUSED=1", "\u201c-DUNUSED=1\u201d", /exercise.yaml:7:.*curly quote/],
  [EXERCISE, "starter.cu", "\u2018starter.cu\u2019", /exercise.yaml:3:.*curly quote/],
  ["02-strides/lesson.md", "  STRIDE: [", "\u00a0\u00a0STRIDE: [", /lesson.md:17:.*no-break space/],
  ["02-strides/saxpy.json", '"saxpy"', "\u201csaxpy\u201d", /at line 3, there is a curly quote/],
  [DEVICE, "base: a100", "base:\u00a0\u201ca100\u201d"],
];

for (const [file, from, to, said] of PASTED) {
  test(`${JSON.stringify(to)} in ${file} is ${said ? "named" : "read"}`, async (t) => {
    const { errors } = await tryCourse(t, { ...clean, [file]: clean[file].replace(from, to) });
    assert.match(errors.join("\n"), said ?? /^$/);
  });
}

test("JSON as people type it is refused by its line and cause", () => {
  const SLIPS = {
    '{\n"a": "it\'s // fine",\n}': "at line 2, JSON allows no comma after the last item",
    '{\n// sizes\n"a": 1}': "at line 2, JSON has no comments",
    "{'a': 1}": "at line 1, JSON takes double quotes",
    '{"a":\n[NaN]}': 'at line 2, write "NaN" and "Infinity" in quotes',
    " \r\n": "it is empty",
  };
  for (const [text, message] of Object.entries(SLIPS)) assert.throws(() => parseJson(text), { message });
});
