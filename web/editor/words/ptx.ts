// The names of PTX that the editor completes and explains.
import opcodeTable from "../../../emu/ir/ops.def";
import { type Word, words } from "./word.ts";

const OPCODES: Word[] = Array.from(opcodeTable.matchAll(/^OP\(\w+, "([\w.]+)",.*?"(.*)"\)$/gm), ([, name, help]) => ({
  name,
  kind: "function",
  help,
}));

export const PTX_WORDS: Word[] = [
  ...OPCODES,
  ...words("variable", {
    "%tid": "threadIdx: this thread's place in its block.",
    "%ntid": "blockDim: the size of a block.",
    "%ctaid": "blockIdx: this block's place in the grid.",
    "%nctaid": "gridDim: the size of the grid.",
    "%laneid": "This thread's lane in its warp, from 0 to 31.",
  }),
  ...words("keyword", {
    ".version": "The version of PTX in which the file is written.",
    ".target": "The GPU architecture that the file needs.",
    ".address_size": "The bits in a pointer.",
    ".visible": "Other files can link to this name.",
    ".entry": "A kernel.",
    ".func": "A device function.",
    ".reg": "Declares registers: %r<4> makes %r0 to %r3.",
    ".param": "The state space of parameters.",
    ".global": "The state space that all threads share, in the GPU's main memory.",
    ".shared": "The state space that one block shares.",
    ".local": "The state space that is private to a thread.",
    ".const": "The state space of constant memory.",
    ".pred": "A register that is true or false; @%p before an instruction runs it only where %p is true.",
    ".wide": "The result has twice the bits of the sources.",
    ".lo": "Keeps the low half of the product.",
    ".rn": "Rounds to the nearest value, and ties to even.",
  }),
];
