// docs/ptx.md must list just the instructions that the reader takes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { engine } from "../support/engine.ts";
import { captures, fences } from "../support/manual.ts";

const page = readFileSync("docs/ptx.md", "utf8");

test("the reference lists every instruction and no other", () => {
  const forms = readFileSync("emu/ptx/read/forms.def", "utf8");
  const names = [
    ...captures(readFileSync("emu/ir/ops.def", "utf8"), /^OP\(\w+, "([\w.]+)"/gm),
    ...captures(forms, /EXPANDED\("(\w+)"/g),
    ...captures(forms, /PACKED\("(\w+)"/g).flatMap((name) => [`${name}2`, `${name}4`]),
  ];
  const listed = captures(page, /^\| (`.*?) \|/gm).flatMap((cell) => captures(cell, /`(.*?)`/g));
  assert.deepEqual(new Set(listed), new Set(names));
});

test("its example compiles, and the launch form knows its pointer", async () => {
  const [content] = fences(page, "ptx");
  const { diagnostics, kernels } = await engine.check({ files: [{ name: "squares.ptx", content }] });
  assert.deepEqual(diagnostics, []);
  assert.deepEqual(kernels[0].parameters, [
    { name: "out", declaration: "u32 *", bytes: 8, pointer: true, type: "u32" },
  ]);
});
