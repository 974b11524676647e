// Guesses which number in a program's text sets the size of its work, for advice when a run is too long or too large.
import { decodeText } from "./text.ts";
import type { InputFile } from "./types.ts";

export interface Size {
  file: string;
  line: number;
  name: string;
  /** As it is written, such as `1 << 28`. */
  text: string;
}

const NAME = /[A-Za-z_]\w*/g;
const DEFINITION = /#\s*define\s+(\w+)\s+(.+)|\bdim3\s+(\w+)\s*[({]([^;]+)|\b(\w+)\s*=(?!=)\s*([^;,]+)/g;
const USES_A_SIZE = /<<<|alloc\w*\s*\(|\bnew\b|\bvector\s*<|\bdim3\b/i;
/** A block's size or a tile's is below this. */
const SMALLEST = 512;
const LONGEST_LINE = 500;

/** Of a product of numbers and shifts. Zero for anything else. */
function numberIn(text: string): number {
  const [product, shift = "0"] = text.replace(/[()\s']|(?<=\d)[ul]+/gi, "").split("<<");
  return product.split("*").reduce((value, factor) => value * Number(factor), 2 ** Number(shift)) || 0;
}

/** The largest named number that a launch or an allocation depends on, or else the largest round one. */
export function sizeToShrink(files: readonly InputFile[]): Size | undefined {
  const sizes: Size[] = [];
  const inputs = new Map<string, string[]>();
  const used = new Set<string>();
  for (const { name: file, content } of files) {
    const lines = decodeText(content).split("\n");
    for (const [index, whole] of lines.entries()) {
      const code = whole.slice(0, LONGEST_LINE).replace(/"(?:[^"\\]|\\.)*"|\/[/*].*/g, "");
      if (USES_A_SIZE.test(code)) for (const name of code.match(NAME) ?? []) used.add(name);
      for (const [, ...groups] of code.matchAll(DEFINITION)) {
        const [name, text] = groups.filter(Boolean);
        if (!inputs.has(name)) inputs.set(name, []);
        inputs.get(name)?.push(...(text.match(NAME) ?? []));
        if (numberIn(text) >= SMALLEST) sizes.push({ file, line: index + 1, name, text: text.trim() });
      }
    }
  }
  for (const name of used) for (const input of inputs.get(name) ?? []) used.add(input);
  sizes.sort((a, b) => numberIn(b.text) - numberIn(a.text));
  const isRound = ({ text }: Size): boolean => numberIn(text) % 256 === 0 || numberIn(text) % 100 === 0;
  return sizes.find(({ name }) => used.has(name)) ?? sizes.find(isRound);
}
