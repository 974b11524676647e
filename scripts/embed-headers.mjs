// Prints the C table of emu/base/headers.h, holding every file below the folder given.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
const names = readdirSync(folder, { recursive: true })
  .filter((name) => !name.startsWith(".") && statSync(join(folder, name)).isFile())
  .sort();

const octal = (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
const literal = (text) => `"${text.replace(/[^ -~]|["\\?]/g, octal)}"`;

console.log('#include "base/headers.h"\n\nconst BuiltInHeader built_in_headers[] = {');
for (const name of names) {
  // Comments and layout would only add to every download. Their lines stay, for the line numbers.
  const text = readFileSync(join(folder, name), "latin1").replace(/^ *\/\/.*|^ +| +(?= \\$)/gm, "");
  console.log(`  {${literal(name)}, ${literal(text)}, ${text.length}},`);
}
console.log(`};\nconst size_t built_in_header_count = ${names.length};`);
