// Adds compilation hints to the core, given the linker's map of it.
//
// V8 compiles a function at its first call. With these it compiles those that run a program on another core meanwhile,
// while the front end is still busy with the source.
import { readFileSync, writeFileSync } from "node:fs";

const NEEDED_LATER = /emu\/(ir|codegen|machine|check|profile)\//;
// A strategy, then the first and the top tier in two bits each.
const LAZY = 1;
const BASELINE_IN_BACKGROUND = 3 | (1 << 2) | (1 << 4);
const CODE_SECTION = 10;

const [corePath, mapPath] = process.argv.slice(2);
const core = readFileSync(corePath);
const map = readFileSync(mapPath, "utf8");

const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >> 7)]);

function readLeb(at) {
  const end = core.findIndex((byte, index) => index >= at && byte < 128) + 1;
  return [core.subarray(at, end).reduceRight((value, byte) => value * 128 + (byte & 127), 0), end];
}

let codeAt = 8;
while (core[codeAt] !== CODE_SECTION) codeAt = readLeb(codeAt + 1).reduce((size, start) => start + size);
const [functions] = readLeb(readLeb(codeAt + 1)[1]);

const code = map.slice(map.indexOf(" CODE\n"), map.indexOf(" DATA\n"));
const hints = [...code.matchAll(/ (\S+):\(/g)].map(([, file]) =>
  NEEDED_LATER.test(file) ? BASELINE_IN_BACKGROUND : LAZY,
);
if (hints.length !== functions) throw new Error(`the map has ${hints.length} functions, and the core ${functions}`);

const name = Buffer.from("compilationHints");
const section = [name.length, ...name, ...leb(functions), ...hints];
const header = [0, ...leb(section.length)];
writeFileSync(
  corePath,
  Buffer.concat([core.subarray(0, codeAt), Buffer.from([...header, ...section]), core.subarray(codeAt)]),
);
