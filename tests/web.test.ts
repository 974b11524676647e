// The playground's logic that needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { joinOutput, NO_OUTPUT } from "../web/app/engine/output.ts";
import { fragmentOf, readFragment } from "../web/app/storage/links.ts";
import { laneList } from "../web/views/format.ts";
import { difference, readValues } from "../web/views/memory/buffers.ts";
import { readNetpbm } from "../web/views/pictures/images.ts";
import { range } from "../web/views/snapshot.ts";
import { zoomLevels } from "../web/views/threads/zoom.ts";

const shared = { project: { files: [{ name: "ü.cu", content: "int main() { /* 😀 */ }" }] }, position: { warp: 3 } };

test("a link gives back what went in, or says that it is cut off", () => {
  const fragment = fragmentOf(shared);
  assert.deepEqual(readFragment(fragment), shared);
  // The last 11 characters are gzip's trailer, which holds none of the program.
  for (let length = 4; length < fragment.length - 12; length++) {
    assert.throws(() => readFragment(fragment.slice(0, length)), /cut off/);
  }
});

test("a link that is too large, of the wrong shape or from a later version is refused", () => {
  const packed = (text: string): string => `#v1=${gzipSync(text).toString("base64url")}`;
  assert.throws(() => readFragment(packed(" ".repeat(9 << 20))), /more than the 8 MiB/);
  assert.throws(() => readFragment(packed('{"project":{"files":[]}}')), /damaged/);
  assert.throws(() => readFragment("#v2=abc"), /later version/);
});

test("output keeps its end, and counts what it drops", () => {
  let [output, whole] = [NO_OUTPUT, ""];
  for (const turn of range(200)) {
    const text = String(turn).repeat(turn % 7);
    whole += text;
    output = joinOutput(output, { pieces: [{ stream: turn % 3 ? "stdout" : "stderr", text }], dropped: 0 }, 50);
    assert.equal(output.pieces.map((piece) => piece.text).join(""), whole.slice(-50));
    assert.equal(output.dropped, Math.max(whole.length - 50, 0));
  }
});

test("zooming leads from the whole grid to the chosen block", () => {
  for (const [grid, block] of [
    [
      [1, 1, 1],
      [0, 0, 0],
    ],
    [
      [17, 1, 1],
      [16, 0, 0],
    ],
    [
      [3, 65535, 2],
      [2, 40000, 1],
    ],
    [
      [2 ** 31 - 1, 256, 1],
      [2 ** 31 - 2, 255, 0],
    ],
  ] as const) {
    const levels = zoomLevels(grid, block, 16);
    assert.deepEqual([levels[0].from, levels[0].to], [[0, 0], grid.slice(0, 2)]);
    for (const [index, { from, span, cells, chosen }] of levels.entries()) {
      assert.ok(Math.max(...cells) <= 16);
      assert.deepEqual(
        [0, 1].map((axis) => from[axis] + chosen[axis] * span),
        levels[index + 1]?.from ?? block.slice(0, 2),
      );
    }
  }
});

test("16-bit floats are read", () => {
  const read = (type: "f16" | "bf16", ...bits: number[]): number[] =>
    bits.map((_, index) => readValues(new Uint8Array(Uint16Array.from(bits).buffer), type).at(index));
  assert.deepEqual(read("f16", 0x3c00, 0xc500, 0x7bff, 1, 0xfc00, 0x7e00), [
    1,
    -5,
    65504,
    2 ** -24,
    -Infinity,
    Number.NaN,
  ]);
  assert.deepEqual(read("bf16", 0x3f80, 0xc049, 0), [1, -3.140625, 0]);
});

test("floats agree when they are close, and infinities only when they are the same", () => {
  const floats = (...values: number[]) => readValues(new Uint8Array(Float32Array.from(values).buffer), "f32");
  const { marks } = difference(floats(1, 1, NaN, Infinity, Infinity), floats(1.00001, 1.01, NaN, Infinity, -Infinity));
  assert.deepEqual([...marks], [0, 1, 0, 0, 1]);
});

test("lanes are listed in runs", () => {
  assert.deepEqual([0, 0xffffffff, 0x80000005, 0xc00000f0].map(laneList), ["none", "0–31", "0, 2, 31", "4–7, 30–31"]);
});

test("Netpbm images are read in each format, and a short one is refused", () => {
  const read = (text: string): number[] => [...(readNetpbm(Buffer.from(text, "latin1"))?.rgba ?? [])];
  assert.deepEqual(read("P2\r\n# grey\r\n2 1\r\n15\r\n0 15"), [0, 0, 0, 255, 255, 255, 255, 255]);
  assert.deepEqual(read("P3 1 1 255 1 2 3"), [1, 2, 3, 255]);
  assert.deepEqual(read("P5 1 1 65535\n\x80\x00"), [128, 128, 128, 255]);
  assert.deepEqual(read("P6 1 1 255\n\n\x20\xff"), [10, 32, 255, 255]);
  assert.throws(() => read("P6 99999 99999 255\nabc"), /does not hold/);
});
