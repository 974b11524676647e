// Imports and includes point one way: a part may use only those that are listed before it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const PARTS = `
  emu/headers emu/base emu/ir emu/ptx emu/cuda emu/machine emu/codegen emu/runtime emu/profile emu/debug emu/check
  emu/api emu/js
  teach/check teach/exercise teach/grade teach/lesson teach/site
  web/editor web/views web/app web/lesson web/embed web/static web/build.ts
  cli`
  .trim()
  .split(/\s+/);

const rankOf = (path: string): number => PARTS.findIndex((part) => `${path}/`.startsWith(`${part}/`));

function usedBy(file: string): string[] {
  const text = readFileSync(file, "utf8");
  return /\.tsx?$/.test(file)
    ? Array.from(text.matchAll(/(?:from |import\(?\s?)"(\.[^"]*)"/g), ([, path]) => join(dirname(file), path))
    : Array.from(text.matchAll(/^#\s*include "(.*)"/gm), ([, path]) => join("emu", path));
}

test("imports point one way", () => {
  const files = ["emu", "teach", "web", "cli"]
    .flatMap((top) => readdirSync(top, { recursive: true, encoding: "utf8" }).map((name) => join(top, name)))
    .filter((file) => /(?<!\.d)\.(tsx?|[chyl]|def)$/.test(file) && rankOf(file) !== 0);
  const faults = files.flatMap((file) =>
    rankOf(file) < 0
      ? `${file} is in no listed part`
      : usedBy(file).flatMap((used) => (rankOf(used) > rankOf(file) ? `${file} uses ${used}` : [])),
  );
  assert.deepEqual(faults, []);
});
