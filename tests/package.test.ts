// The npm tarball works outside the checkout, with only Node.
import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { mustSucceed, serve } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";
import { fences } from "./support/manual.ts";

/** Packing the checkout itself would build again under the other tests' feet: npm 10 does so even if told not to. */
function builtCopy(t: TestContext): string {
  const manifest = { ...JSON.parse(readFileSync("package.json", "utf8")), scripts: {} };
  const folder = folderWith(t, { "package.json": JSON.stringify(manifest) });
  const filter = (path: string): boolean => !/^build\/(gen|native|wasm|fuzz|course)$/.test(path);
  cpSync("build", join(folder, "build"), { recursive: true, filter });
  return folder;
}

test("the package installs, and then runs, builds, grades and serves", async (t) => {
  const [example] = fences(readFileSync("docs/api.md", "utf8"), "js");
  const cwd = folderWith(t, {
    "package.json": "{}",
    "hello.cu": 'int main() { puts("hello"); }',
    "example.mjs": example,
    "typed.mts": `import { createEngine, type Report } from "warpglass";
      export const report: Report = (await (await createEngine()).run({ files: [] })).report;`,
  });
  const [{ filename }] = JSON.parse(mustSucceed("npm", ["pack", "--json", builtCopy(t)], { cwd }));
  mustSucceed("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${filename}`], { cwd });
  mustSucceed(resolve("node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "typed.mts"], { cwd });

  const onlyNode = folderWith(t, {});
  symlinkSync(process.execPath, join(onlyNode, "node"));
  const options = { cwd, env: { PATH: `${onlyNode}:${join(cwd, "node_modules/.bin")}` } };
  const warpglass = (line: string): string => mustSucceed("warpglass", line.split(" "), options);
  assert.equal(mustSucceed("node", ["example.mjs"], options), "thread 0\nthread 1\nok hello\n");
  assert.equal(warpglass("run hello.cu"), "hello\n");
  warpglass("new course mine");
  assert.equal(warpglass("build mine -o site"), "Built 1 lesson in site\n");
  const lab = "mine/01-first-kernel";
  assert.match(
    warpglass(`grade ${lab} ${lab}/solution.cu ${lab}/starter.cu --format csv`),
    /solution.cu,10,10.*starter.cu,0,10/s,
  );

  const url = await serve(t, "warpglass", options);
  for (const path of ["", "core.wasm", "docs/findings/race.html", "licenses.txt"])
    assert.equal((await fetch(new URL(path, url), { method: "HEAD" })).status, 200, path);
});
