// Cuts a variable font down to the weights and features that the pages use, which halves it.
import { readFileSync, writeFileSync } from "node:fs";
import subset from "subset-font";

const [from, to] = process.argv.slice(2);
const characters = String.fromCodePoint(...Array(0x3000).keys());
const options = {
  targetFormat: "woff2",
  variationAxes: { wght: { min: 400, max: 700 } },
  keepFeatures: ["ccmp", "mark", "tnum"],
};
writeFileSync(to, await subset(readFileSync(from), characters, options));
