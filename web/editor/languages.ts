// CUDA and PTX for CodeMirror: colours and indentation. Errors come from the real compiler instead.
import { type Language, StreamLanguage, type StreamParser } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { CUDA_WORDS } from "./words/cuda.ts";
import type { Word } from "./words/word.ts";

const CUDA_TOKENS: Record<Word["kind"], string> = {
  keyword: "keyword.special",
  variable: "variableName.special",
  function: "variableName.function",
  type: "typeName",
  constant: "atom",
};
const cudaKinds = new Map(CUDA_WORDS.map(({ name, kind }) => [name, kind]));

const cudaParser: StreamParser<unknown> = {
  ...cpp,
  token(stream, state) {
    const token = cpp.token(stream, state);
    const kind = token !== "comment" && cudaKinds.get(stream.current());
    return kind ? CUDA_TOKENS[kind] : token;
  },
};

const ptxParser = simpleMode({
  start: [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /\/\*/, token: "comment", next: "comment" },
    { regex: /"[^"]*"/, token: "string" },
    { regex: /%(?:n?tid|n?ctaid)\.[xyz]|%laneid/, token: "variableName.special" },
    { regex: /@!?%?\w+/, token: "keyword.special" },
    { regex: /[%$_][\w$]*/, token: "variableName" },
    { regex: /\.(?:[subf]\d+\w*|pred)\b/, token: "typeName" },
    { regex: /\.\w+/, token: "keyword" },
    { regex: /\d[\w.]*/, token: "number" },
    { regex: /[a-z]\w*(?=\.|\s+[%$[{\w]|\s*;)/, token: "variableName.function" },
    { regex: /\w+/, token: "variableName" },
  ],
  comment: [
    { regex: /.*?\*\//, token: "comment", next: "start" },
    { regex: /.*/, token: "comment" },
  ],
  languageData: { commentTokens: { line: "//" } },
});

export const cuda = StreamLanguage.define(cudaParser);
export const ptx = StreamLanguage.define(ptxParser);

export const languageOf = (fileName: string): Language => (/\.ptx$/i.test(fileName) ? ptx : cuda);
