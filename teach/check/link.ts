// Links that open a program in the playground. web/app/storage/links.ts reads them.
import { join } from "shlex";
import { bytesOf } from "../../emu/js/core.ts";
import { storedOptionsOf } from "../../emu/js/options.ts";
import { decodeText } from "../../emu/js/text.ts";
import { MOST_LINKED_BYTES, packData, packFragment } from "./fragment.ts";
import { baseName, includesOf } from "./layout.ts";
import { textOf } from "./outcome.ts";
import type { Verdict } from "./types.ts";

/** Feedback prints a link whole. */
const LONGEST_LINK = 16 << 10;

/** Opens the run that a verdict is about, at its first finding. Undefined if it does not fit in a link. */
export function linkTo(playground: string, { request, diagnostics, measures }: Verdict): string | undefined {
  const { args = [], input = "", seed, launch } = request;
  const sources = request.files.map((file) => ({ ...file, content: bytesOf(file.content) }));
  const included = new Set(sources.flatMap(includesOf).map(baseName));
  // The student's own files come last in a request, and first on the page.
  const files = sources.filter(({ name, header }) => !header || included.has(baseName(name))).reverse();
  const data = request.data ?? [];
  const size = [...files, ...data].reduce((sum, { content }) => sum + content.length, input.length);
  if (size > MOST_LINKED_BYTES) return undefined;

  const fault = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
  const fragment = packFragment({
    project: {
      files: files.map((file) => ({
        name: file.name,
        content: decodeText(file.content),
        header: file.header || undefined,
      })),
      args: join(args),
      input: textOf(bytesOf(input)),
      ...storedOptionsOf(request),
      seed,
      launch,
    },
    data: packData(data),
    at: fault?.file === undefined ? undefined : { file: fault.file, line: fault.line },
    position: fault?.thread,
    view: !fault && measures.some(({ within }) => !within) ? "Profile" : undefined,
  });
  return fragment.length > LONGEST_LINK ? undefined : playground.replace(/#.*/, "") + fragment;
}
