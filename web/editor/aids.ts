// Completion, hover help and search. Reading and running need none of it, so it is fetched when an editor is first
// pointed at or given the focus.
import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  completeAnyWord,
  completionKeymap,
  ifNotIn,
} from "@codemirror/autocomplete";
import type { Language } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { cuda, languageOf, ptx } from "./languages.ts";
import { CUDA_WORDS } from "./words/cuda.ts";
import { PTX_WORDS } from "./words/ptx.ts";
import type { Word } from "./words/word.ts";

function helpElement({ name, detail = "", help }: Word): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className: "cm-help" });
  element.append(Object.assign(document.createElement("code"), { textContent: name + detail }), help);
  return element;
}

/** `pattern` matches one name, with the mark that may begin it. */
function knowing(language: Language, vocabulary: Word[], pattern: RegExp): Extension {
  const options = vocabulary.map(({ name, kind, detail, help }) => ({ label: name, type: kind, detail, info: help }));
  const complete: CompletionSource = (context) => {
    const typed = context.matchBefore(pattern);
    return typed && (context.explicit || typed.text.length > 2) ? { from: typed.from, options } : null;
  };
  const completeOnRequest: CompletionSource = (context) => (context.explicit ? completeAnyWord(context) : null);
  const hover = hoverTooltip((view, at): Tooltip | null => {
    const line = view.state.doc.lineAt(at);
    for (const { 0: name, index } of line.text.matchAll(new RegExp(pattern, "g"))) {
      const [pos, end] = [line.from + index, line.from + index + name.length];
      const word = pos <= at && at <= end && vocabulary.find((other) => other.name === name);
      if (word) return { pos, end, above: true, create: () => ({ dom: helpElement(word) }) };
    }
    return null;
  });
  const sources = [ifNotIn(["comment", "string"], complete), completeOnRequest];
  return [sources.map((autocomplete) => language.data.of({ autocomplete })), hover];
}

const [cudaHelp, ptxHelp] = [knowing(cuda, CUDA_WORDS, /\w+/), knowing(ptx, PTX_WORDS, /[%.]?\w+/)];

// Enter always breaks the line; Tab takes a completion.
const completion = [
  autocompletion({ defaultKeymap: false, icons: false }),
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...completionKeymap.filter(({ key }) => key !== "Enter")]),
];
const search = keymap.of(searchKeymap);

export function aidsFor(fileName: string, isEditable: boolean): Extension {
  return [languageOf(fileName) === ptx ? ptxHelp : cudaHelp, isEditable ? completion : [], search];
}
