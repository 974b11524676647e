// Plants the bugs that students really make in a solution, one at a time.

import { kindOf } from "../../emu/js/files.ts";
import { textOf } from "../check/outcome.ts";
import type { NamedBytes } from "../check/types.ts";

interface Bug {
  what: string;
  /** The kind of test that would show it. */
  cure: string;
  /** Where it is planted: in `__global__` and `__device__` functions, in the rest, or in PTX. */
  side: "device" | "host" | "ptx";
  find: RegExp;
  /** As for `String.replace`. */
  plant: string;
}

const ODD_SIZE = "add a size that is not a multiple of the block's, with arrays of exactly that size";
const MANY_BLOCKS = "add a size that takes several blocks";
const WHOLE_RESULT = "compare whole arrays, made from data that is not uniform";
const RACES = "let races fail, and use blocks of more than one warp";
const NOT_SQUARE = "add a shape that is not square, and limit globalLoadSectors";

/** An expression with parentheses or brackets up to two deep, and no comma at its top. */
const TERM = String.raw`(?:[^(),;\[\]]|[(\[](?:[^()\[\]]|[(\[][^()\[\]]*[)\]])*[)\]])+`;
const pattern = (source: string): RegExp => new RegExp(source.replaceAll("TERM", TERM), "g");
const bug = (what: string, cure: string, side: Bug["side"], find: RegExp, plant: string): Bug => ({
  what,
  cure,
  side,
  find,
  plant,
});

// biome-ignore format: a table, with one bug on each line
const BUGS: Bug[] = [
  bug("a barrier is left out", RACES, "device", /\b(__syncthreads|__syncwarp|__threadfence)\s*\([^()]*\)/g, "(void)0"),
  bug("an atomic becomes a plain update", "use data in which threads meet at one element", "device", pattern(String.raw`\batomicAdd\s*\((TERM),(TERM)\)`), "(*($1) += ($2))"),
  bug("a bounds check is left out", ODD_SIZE, "device", /(?<=\bif\s*\(|&&)\s*[\w.+*\- [\]]+ <=? [\w.+*\- ]+(?=\)|&&)/g, "true"),
  bug("a bounds check is left out", ODD_SIZE, "device", /(?<=\bif\s*\(|\|\|)\s*[\w.+*\- ]+ >= [\w.+*\- ]+(?=\)\s*return|\|\|)/g, "false"),
  bug("a bound is one too high", ODD_SIZE, "device", /(?<=\b(?:if|for|while)\s*\([^{}\n]*[\w)\]]) < (?=[\w(])/g, " <= "),
  bug("the last element is missed", WHOLE_RESULT, "device", /(?<=\b(?:if|for|while)\s*\([^{}\n]*[\w)\]]) < (?=[\w(])/g, " + 1 < "),
  bug("a loop starts at 1", WHOLE_RESULT, "device", /(?<=\bfor\s*\([\w ]+=\s*)0(?=\s*;)/g, "1"),
  bug("a halving loop stops a step early", WHOLE_RESULT, "device", /(?<=\bfor\s*\([^;\n]*;\s*\w+\s*)(> 0|>= 1)(?=\s*;)/g, "> 1"),
  bug("the block's index is left out", MANY_BLOCKS, "device", /\bblockIdx\.[xyz]\b/g, "0"),
  bug("a grid-stride loop runs once", "add a size larger than the grid", "device", /(?<=\+=\s*)(blockDim\.x\s*\*\s*gridDim\.x|gridDim\.x\s*\*\s*blockDim\.x)/g, "(1 << 30)"),
  bug("x is taken for y", NOT_SQUARE, "device", /\b(threadIdx|blockDim)\.y\b/g, "$1.x"),
  bug("a sum keeps only its last term", WHOLE_RESULT, "device", /(?<=^\s*[\w.]+(?:\[[^\n=]*\])?\s*)\+=/gm, "="),
  bug("memory is not cleared", "let uninitialized fail", "device", /(?<=\]\s*)= 0(\.0?f?)?(?=\s*;)/g, ""),
  bug("a shared array loses its padding", "limit sharedLoadWavefronts and sharedStoreWavefronts", "device", /(?<=__shared__[^;]*)\s*\+\s*1(?=\]\s*;)/g, ""),
  bug("the number of blocks is rounded down", ODD_SIZE, "host", /\(\s*([\w.]+)\s*\+\s*(?:[\w.]+\s*-\s*1|\d+)\s*\)(?=\s*\/)/g, "($1)"),
  bug("the number of blocks is rounded down", ODD_SIZE, "host", /\bceilf?(?=\s*\()/g, "floor"),
  bug("memory is not cleared", "let uninitialized fail", "host", pattern(String.raw`\bcudaMemset\s*\(TERM,TERM,TERM\)`), "cudaSuccess"),
  bug("a copy counts elements, not bytes", WHOLE_RESULT, "host", /(?<=\bcudaMemcpy\w*\s*\([^;]*)\bsizeof\s*\([\w ]+\)/g, "1"),
  bug("a barrier is left out", RACES, "ptx", /\b(bar|barrier)\.sync[^;]*;/g, ""),
  bug("a bounds check is left out", ODD_SIZE, "ptx", /@!?%\w+\s+bra[^;]*;/g, ""),
  bug("a bound is one too high", ODD_SIZE, "ptx", /\bsetp\.ge\b/g, "setp.gt"),
  bug("the block's index is left out", MANY_BLOCKS, "ptx", /%ctaid\.[xyz]/g, "0"),
];

export interface Mutant {
  what: string;
  cure: string;
  file: string;
  line: number;
  isOnHost: boolean;
  /** That line, with the bug in it. */
  text: string;
  /** The whole solution, with the bug in it. */
  files: NamedBytes[];
}

/** With comments and strings blanked, so that every place stays where it is. */
const codeOf = (text: string): string =>
  text.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"/g, (part) => part.replace(/[^\n]/g, " "));

/** Where the bodies of device functions begin and end. */
function deviceRanges(code: string): [number, number][] {
  return Array.from(code.matchAll(/\b__(?:global|device)__\b[^;{=]*\{/g), ({ 0: head, index }) => {
    let [end, depth] = [index + head.length, 1];
    for (; end < code.length && depth > 0; end++) depth += Number(code[end] === "{") - Number(code[end] === "}");
    return [index, end];
  });
}

export function mutantsOf(solution: NamedBytes[]): Mutant[] {
  return solution.flatMap((file) => {
    if (!kindOf(file.name)) return [];
    const text = textOf(file.content);
    const code = codeOf(text);
    const ranges = deviceRanges(code);
    const sideAt = (index: number): Bug["side"] =>
      kindOf(file.name) === "ptx"
        ? "ptx"
        : ranges.some(([begin, end]) => begin <= index && index < end)
          ? "device"
          : "host";
    return BUGS.flatMap(({ what, cure, side, find, plant }) =>
      Array.from(code.matchAll(find)).flatMap((match) => {
        if (sideAt(match.index) !== side) return [];
        const before = text.slice(0, match.index);
        const planted = plant.replace(/\$(\d)/g, (_, group) => match[Number(group)]);
        const changed = before + planted + text.slice(match.index + match[0].length);
        const line = before.split("\n").length;
        const files = solution.map((one) =>
          one === file ? { ...one, content: new TextEncoder().encode(changed) } : one,
        );
        return {
          what,
          cure,
          file: file.name,
          line,
          isOnHost: side === "host",
          text: changed.split("\n")[line - 1].trim(),
          files,
        };
      }),
    ).sort((a, b) => a.line - b.line);
  });
}
