// The manual is true: its commands run, and what it links to or names is there.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { slugOf } from "../teach/lesson/markdown.ts";
import { exerciseTemplate } from "../teach/site/templates.ts";
import { call, SHELL_ENV } from "./support/command.ts";
import { type Files, within } from "./support/course.ts";
import { folderWith } from "./support/folder.ts";
import { captures, fences } from "./support/manual.ts";

const read = (path: string): string => readFileSync(path, "utf8");
const PAGES = [".", "docs", "docs/findings"].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
);

/** Those that end by themselves, and need no other system. */
const RUNNABLE = /^(build\/)?warpglass (?!serve)|^make NVCC|^WARPGLASS_OPTIONS/;

const prose = (text: string): string => text.replace(/^ *(`{3,}).*?^ *\1/gms, "");

/** What the page's reader is taken to have. Its own JSON and YAML are among them. */
function belongings(text: string): Files {
  const lab = exerciseTemplate("lab1");
  return {
    ...(text.includes("new exercise lab1") ? {} : within("lab1", lab)),
    "ada.cu": lab["solution.cu"],
    "submissions.zip": zipSync({ "lovelaceada_11_501_scale.cu": strToU8(lab["solution.cu"]) }),
    "canvas.csv": "Student,ID,Section,Scale an array\nPoints Possible,,,10\nAda,11,A,\n",
    "main.cu": lab["main.cu"],
    "kernels.cu": lab["solution.cu"],
    Makefile: "test: lab\n\t./lab 8\nlab: main.cu kernels.cu\n\t$(NVCC) -o $@ $^\n",
    "saxpy.cu":
      "__global__ void saxpy(int n, float a, const float *x, float *y) { y[threadIdx.x] += a * x[threadIdx.x]; }",
    "saxpy.json": fences(text, "json")[0] ?? "",
    "small-cache.yaml": fences(text, "yaml")[0] ?? "",
  };
}

for (const page of PAGES) {
  const text = read(page);
  const plain = fences(text, "sh").flatMap((body) => body.replaceAll("\\\n", "").split(/ *\n */));
  const sessions = fences(text, "console").flatMap((body) => body.split(/^\$ /m).slice(1));
  const commands = [...sessions, ...plain].map((each) => each.trimStart()).filter((each) => RUNNABLE.test(each));
  if (commands.length === 0) continue;
  test(`the commands of ${page} run`, (t) => {
    const cwd = folderWith(t, belongings(text));
    for (const name of ["build", "examples"]) symlinkSync(resolve(name), join(cwd, name));
    const env = { ...SHELL_ENV, SLURM_ARRAY_TASK_ID: "0" };
    for (const command of commands) {
      const [line, printed] = command.split(/\n(.*)/s);
      const { status, stdout, stderr } = call("sh", ["-c", line], { cwd, env });
      assert.equal(status, 0, `${line}\n${stderr}`);
      if (printed) assert.equal(stdout, printed);
    }
  });
}

function isThere(page: string, link: string): boolean {
  const [file, anchor] = link.split("#");
  const path = file ? join(dirname(page), file) : page;
  if (!anchor || !existsSync(path)) return existsSync(path);
  return captures(prose(read(path)), /^#+ (.*)/gm).some((heading) => slugOf(heading) === anchor);
}

test("links, paths and make's targets are there", () => {
  const targets = captures(read("Makefile"), /^([\w-]+):/gm);
  const faults = PAGES.flatMap((page) => {
    const text = read(page);
    return [
      ...captures(prose(text).replace(/`[^`]*`/g, ""), /\]\(([^):]+)\)/g).filter((link) => !isThere(page, link)),
      ...captures(text, /`((?:emu|web|cli|teach|tests|scripts|examples)\/[a-z\d_/.-]*)`/g).filter(
        (path) => !existsSync(path),
      ),
      ...captures(text, /(?:`|^)make ([a-z-]+)(?=`| [A-Z[]| +#|$)/gm).filter((target) => !targets.includes(target)),
    ].map((fault) => `${page}: ${fault}`);
  });
  assert.deepEqual(faults, []);
});

test("the links of the manual in the page lead somewhere", () => {
  const pages = readdirSync("build/web/docs", { recursive: true, encoding: "utf8" }).map((name) =>
    join("build/web/docs", name),
  );
  const faults = pages
    .filter((page) => page.endsWith(".html"))
    .flatMap((page) =>
      Array.from(read(page).matchAll(/(?:href|src)="([^":#]*)(?:#([^"]*))?"/g)).flatMap(([link, file, anchor]) => {
        const path = file ? join(dirname(page), file) : page;
        return existsSync(path) && (!anchor || read(path).includes(`id="${anchor}"`)) ? [] : `${page}: ${link}`;
      }),
    );
  assert.deepEqual(faults, []);
});

test("the manual in the page leaves a link alone that is quoted as code", () => {
  assert.ok(read("build/web/docs/lessons.html").includes("<code>[scan](../17-scan/lesson.md#exercise)</code>"));
});
