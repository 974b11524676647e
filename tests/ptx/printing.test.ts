// Printed PTX must load again and give the program's own results. ONLY=WORD picks other programs than the usual few.
import assert from "node:assert/strict";
import { test } from "node:test";
import { caseNames, readCase } from "../support/cases.ts";
import { engine, printed, run } from "../support/engine.ts";

const chosen = new RegExp(process.env.ONLY ?? "^(ptx|basic|lowering|device)/");

for (const name of caseNames().filter((name) => chosen.test(name))) {
  const { request, stdout, diagnostics, timed, fileSystem } = readCase(name);
  if (stdout === undefined || diagnostics.length || timed) continue;
  test(`${name} from its printed PTX`, async () => {
    const { text, lines } = await engine.ptx(request, fileSystem());
    const rows = text.split("\n");
    const jump = rows.findLastIndex((row) => row.startsWith(".func __xorwow_jump("));
    const isInJump = (i: number) => jump >= 0 && i > jump && i < rows.indexOf("}", jump);
    assert.ok(
      rows.every((row, i) => !/^ +(st|atom|red)\./.test(row) || lines[i] || name.startsWith("library/") || isInJump(i)),
      "each store of the program's own has a source line",
    );
    const file = { name: "printed.ptx", content: text };
    const program = name.endsWith(".ptx") ? { files: [file] } : { kernels: file };
    const outcome = await run({ ...request, ...program, fast: true }, { fileSystem: fileSystem() });
    assert.deepEqual(outcome.report.diagnostics, []);
    assert.equal(printed(outcome), stdout);
  });
}
