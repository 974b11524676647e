// One file in CodeMirror. It keeps no state of the page's, so a page may hold any number of them.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type StateEffect, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "../../emu/js/types.ts";
import { languageOf } from "./languages.ts";
import { type LineMark, marks, setMarks } from "./marks.ts";
import { offsetOf, underlines } from "./problems.ts";
import { theme } from "./theme.ts";

export interface Reveal {
  line: number;
  /** Where given, the cursor goes there. */
  column?: number;
}

interface EditorProps {
  /** Its extension chooses the language. Each name keeps its own history of edits. */
  name: string;
  text: string;
  /** Without this the text is read-only. */
  onChange?(text: string): void;
  /** The user has moved the cursor to this line. */
  onLine?(line: number): void;
  onRun?(): void;
  /** The user has pressed this line's number, or F9 on it. */
  onBreakpoint?(line: number): void;
  /** Undefined leaves the underlines as they are, moving with the text. */
  diagnostics?: readonly Diagnostic[];
  pageOf?(diagnostic: Diagnostic): string | undefined;
  marks?: readonly LineMark[];
  /** Each new object scrolls to its line. */
  reveal?: Reveal;
}

function editing(run: () => boolean): Extension {
  return [
    history(),
    indentOnInput(),
    indentUnit.of("  "),
    bracketMatching(),
    keymap.of([{ key: "Mod-Enter", run }, { key: "Mod-s", run }, indentWithTab, ...historyKeymap, ...lintKeymap]),
  ];
}

const [naming, aiding] = [new Compartment(), new Compartment()];
const namedAs = (name: string): Extension => [
  languageOf(name),
  EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
];

function stateFor(props: { readonly current: EditorProps }): EditorState {
  const { name, text, onChange } = props.current;
  const run = (): boolean => {
    props.current.onRun?.();
    return true;
  };
  const markLine = ({ state }: EditorView, offset = state.selection.main.head): boolean => {
    props.current.onBreakpoint?.(state.doc.lineAt(offset).number);
    return true;
  };
  const listener = EditorView.updateListener.of(({ state, docChanged, transactions }) => {
    if (docChanged && !transactions.some((change) => change.annotation(Transaction.remote))) {
      props.current.onChange?.(state.doc.toString());
    } else if (transactions.some((change) => change.isUserEvent("select"))) {
      props.current.onLine?.(state.doc.lineAt(state.selection.main.head).number);
    }
  });
  return EditorState.create({
    doc: text,
    extensions: [
      aiding.of([]),
      lineNumbers({ domEventHandlers: { click: (view, { from }) => markLine(view, from) } }),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      marks,
      naming.of(namedAs(name)),
      theme,
      onChange ? editing(run) : EditorState.readOnly.of(true),
      keymap.of([{ key: "F9", run: (view) => markLine(view) }, ...defaultKeymap]),
      // Dropped files are opened by the page, and not pasted into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      listener,
    ],
  });
}

const holds = ({ state }: EditorView, text: string): boolean => state.doc.eq(state.toText(text));

/** Scrolls the editor alone: `EditorView.scrollIntoView` would move the page around it too. */
function scrollTo(view: EditorView, offset: number): void {
  view.requestMeasure({
    read: () => ({
      line: view.lineBlockAt(Math.min(offset, view.state.doc.length)),
      height: view.scrollDOM.clientHeight,
    }),
    write({ line, height }) {
      const { scrollTop } = view.scrollDOM;
      if (line.top < scrollTop || line.bottom + line.height > scrollTop + height)
        view.scrollDOM.scrollTop = line.top - height / 2;
    },
  });
}

export function Editor(props: EditorProps): JSX.Element {
  const { name, text, diagnostics, pageOf = () => undefined, reveal } = props;
  const latest = useRef(props);
  latest.current = props;
  const holder = useRef<HTMLDivElement>(null);
  const viewRef = useRef<EditorView | null>(null);
  const putAside = useRef(new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>());
  const shownName = useRef(name);
  const [aids, setAids] = useState<typeof import("./aids.ts")>();
  // The editor is whole without them, so a failure to fetch them is left out.
  const fetchAids = (): void => void import("./aids.ts").then(setAids, () => {});

  useLayoutEffect(() => {
    const view = new EditorView({ parent: holder.current as HTMLElement, state: stateFor(latest) });
    viewRef.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = viewRef.current as EditorView;
    if (shownName.current === name) return;
    // The same text under a new name is a file that has been renamed, perhaps while someone types in it.
    if (text && holds(view, text)) {
      view.dispatch({ effects: naming.reconfigure(namedAs(name)) });
    } else {
      putAside.current.set(shownName.current, { state: view.state, scroll: view.scrollSnapshot() });
      const { state = stateFor(latest), scroll } = putAside.current.get(name) ?? {};
      view.setState(state);
      view.dispatch({ effects: scroll });
    }
    shownName.current = name;
  }, [name]);

  const useView = (effect: (view: EditorView) => void, input: unknown): void =>
    useLayoutEffect(() => effect(viewRef.current as EditorView), [name, input]);

  useView((view) => {
    if (holds(view, text)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: Transaction.remote.of(true),
    });
  }, text);

  useView((view) => {
    if (aids) view.dispatch({ effects: aiding.reconfigure(aids.aidsFor(name, !view.state.readOnly)) });
  }, aids);

  useView((view) => {
    if (diagnostics) view.dispatch(setDiagnostics(view.state, underlines(view.state.doc, name, diagnostics, pageOf)));
  }, diagnostics);

  useView((view) => view.dispatch({ effects: setMarks.of(props.marks ?? []) }), props.marks);

  useView((view) => {
    if (!reveal) return;
    const offset = offsetOf(view.state.doc, reveal.line, reveal.column);
    scrollTo(view, offset);
    if (reveal.column === undefined) return;
    view.dispatch({ selection: { anchor: offset } });
    view.focus();
  }, reveal);

  return <div class="editor" ref={holder} onFocusIn={fetchAids} onPointerEnter={fetchAids} />;
}
