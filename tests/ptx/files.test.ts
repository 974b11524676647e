// PTX files as people save them, and as they link.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Program } from "../../emu/js/types.ts";
import { engine } from "../support/engine.ts";

const HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n";
const clean = readFileSync("tests/programs/ptx/calls.ptx", "utf8");
const alone = (content: string | Uint8Array): Program => ({ files: [{ name: "file.ptx", content }] });
const printed = async (content: string | Uint8Array): Promise<string> =>
  (await engine.ptx(alone(content))).text.replace(/^ *\.loc.*\n/gm, "");
const said = async (program: Program): Promise<string[]> =>
  (await engine.check(program)).diagnostics.map(({ kind, severity, message }) => `${kind} ${severity}: ${message}`);

test("line ends, a byte-order mark, Latin-1 comments, odd spaces and a notebook's first line change nothing", async () => {
  const wanted = await printed(clean);
  assert.match(wanted, /\.entry calls/);
  for (const content of [
    clean.replaceAll("\n", "\r\n"),
    clean.replaceAll("\n", "\r"),
    `\ufeff${clean.trimEnd()}`,
    clean.replaceAll("    ", "\u00a0"),
    Buffer.from(clean.replaceAll("    ", "\u00a0"), "latin1"),
    `%%writefile a.ptx\n${clean.replaceAll("    ", "\u200b\u3000")}\x1a`,
    Buffer.from(`/* caf\u00e9 */ // na\u00efve\n${clean}`, "latin1"),
  ]) {
    assert.equal(await printed(content), wanted);
  }
});

const REFUSED: [string, string | Uint8Array, RegExp][] = [
  ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le"), /UTF-16/],
  ["a pasted dash", `${HEADER}.global .s32 n = \u20131;`, /pasted dash/],
  ["a fence", `\`\`\`ptx\n${clean}\`\`\``, /Markdown/],
  ["an open comment", `${clean}/*`, /inside a \/\* comment/],
  ["no header", ".visible .entry k() { ret; }", /^compile warning.*\.version/],
  ["deep braces", `${HEADER}.entry k() ${"{".repeat(100_000)}`, /^limit.*256/],
  ["deep brackets", `${HEADER}.entry k() { mov.u32 %r, ${"(".repeat(100_000)}; }`, /^limit/],
];

for (const [name, content, message] of REFUSED) {
  test(`${name} gets one message that names the cause`, async () => {
    const messages = await said(alone(content));
    assert.equal(messages.length, 1, messages.join("\n"));
    assert.match(messages[0], message);
  });
}

test("a mangled kernel goes by its name in the source", async () => {
  const names = ["_Z4scanPfi", "_ZN5outer5inner4fillIfLi4EEEvPT_", "_ZN20_GLOBAL__N__1a8a0b3c6hiddenEv", "_Z99"];
  const { kernels } = await engine.check(alone(HEADER + names.map((name) => `.entry ${name}() { ret; }`).join("\n")));
  assert.deepEqual(
    kernels.map(({ name }) => name),
    ["scan", "fill", "hidden", "_Z99"],
  );
});

const source = { name: "main.cu", content: "__global__ void k(int n) {}\nint main() { k<<<1, 1>>>(1); }" };
const ptx = (text: string) => ({ name: "k.ptx", content: HEADER + text });

test("a kernel cannot be defined in two files", async () => {
  const messages = await said({ files: [source, ptx(".entry _Z1ki(.param .u32 n) { ret; }")] });
  assert.match(messages.join(), /another file also defines 'k'/);
});

test("--kernels checks parameters, and says what it did not replace", async () => {
  const replacing = async (text: string): Promise<string> =>
    (await said({ files: [source], kernels: ptx(text) })).join();
  assert.match(await replacing(".entry _Z1ki(.param .u64 n) { ret; }"), /^compile error.*differ in number or size/);
  assert.match(await replacing(".entry other() { ret; }"), /^compile warning.*no kernel '_Z1ki'/);
});
