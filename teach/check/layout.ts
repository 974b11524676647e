// Makes a program of a submission as it really arrives: in folders, renamed, incomplete, and among stray files.
import { kindOf, normalize } from "../../emu/js/files.ts";
import { decodeText } from "../../emu/js/text.ts";
import type { SourceFile } from "../../emu/js/types.ts";
import { tame } from "./feedback.ts";
import type { Assignment, NamedBytes } from "./types.ts";

export interface Layout {
  /** The harness and the student's sources, each under the name that the program knows it by. */
  files: SourceFile[];
  /** Further sources of the student's, which are compiled only if the program needs them. */
  spares: string[];
  /** The submission's other files, which the program may open. */
  data: NamedBytes[];
  /** What was taken for what. */
  notes: string[];
  /** It holds nothing that could stand for the starter. */
  isEmpty: boolean;
}

/** What browsers, editors and upload forms add to a name: `scan (1).cu`, `scan-2.cu`, `scan.cu.txt`. */
const ADDED_EXTENSION = /(?<=\.(cu|cuh|h|ptx|cpp))\.(txt|cu)$/i;
const ADDED_NUMBER = /( ?\(\d+\)|-\d+)+$/;
const JUDGES = ["wb.h", "warpglass.h"];
const STRAY = /(^|[^a-z])(old|orig|original|backup|bak|copy|draft|tmp|temp|scratch|test)([^a-z]|$)/i;

export const baseName = (name: string): string => name.slice(name.lastIndexOf("/") + 1);
const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);
const depthOf = (name: string): number => name.split("/").length - 1;

const stemOf = (name: string): string =>
  baseName(name)
    .replace(/\.\w+$/, "")
    .replace(ADDED_NUMBER, "")
    .toLowerCase();

const codeOf = ({ content }: NamedBytes): string => decodeText(content).replace(/\/\/.*|\/\*[\s\S]*?(\*\/|$)/g, " ");

export function includesOf(file: NamedBytes): string[] {
  return Array.from(codeOf(file).matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]{1,200})[">]/gm), ([, name]) => name);
}

export const hasMain = (file: NamedBytes): boolean => /\b(int|void)\s+main\s*\(/.test(codeOf(file));

const functionsOf = (file: NamedBytes): Set<string> =>
  new Set(codeOf(file).match(/\b(?!(?:if|for|while|sizeof)\b)[a-z_]\w{0,80}(?= ?\()/gi));

function sameText(a: NamedBytes, b: NamedBytes): boolean {
  const plain = ({ content }: NamedBytes): string => decodeText(content).trim();
  return plain(a) === plain(b);
}

/** How much a file's name says that it stands for this one of the starter's. */
function likenessOfNames(wanted: string, name: string): number {
  if (name === wanted || name.endsWith(`/${wanted}`)) return 8;
  if (baseName(name).toLowerCase() === baseName(wanted).toLowerCase()) return 6;
  if (stemOf(name) === stemOf(wanted)) return 4;
  return (stemOf(name).includes(stemOf(wanted)) ? 1 : 0) - (STRAY.test(stemOf(name)) ? 2 : 0);
}

/** For each of the starter's sources, the submission's file that stands for it. The likeliest pairs are made first. */
function match(slots: NamedBytes[], sources: NamedBytes[]): Map<NamedBytes, NamedBytes> {
  const changed = sources.filter((file) => !slots.some((slot) => sameText(slot, file)));
  const functions = new Map([...slots, ...changed].map((file) => [file, functionsOf(file)]));
  const pairs = slots.flatMap((slot) => {
    const wanted = [...(functions.get(slot) ?? [])];
    const wasKept = sources.some((file) => sameText(slot, file));
    return changed.flatMap((file) => {
      const byName = likenessOfNames(slot.name, file.name);
      const isStray = byName < 0 || STRAY.test(folderOf(file.name));
      if (kindOf(slot.name) !== kindOf(file.name) || (wasKept && isStray)) return [];
      const shared = wanted.filter((name) => functions.get(file)?.has(name)).length / (wanted.length || 1);
      const score = byName + 3 * shared - (isStray ? 1 : 0) - depthOf(file.name) / 100;
      return [{ slot, file, score, isLikely: byName >= 4 || shared > 0.6 }];
    });
  });
  // Of uploads with one name, the last has the highest number.
  const numberOf = ({ name }: NamedBytes): number => Number(/(\d+)\)?\.\w+$/.exec(name)?.[1] ?? 0);
  pairs.sort((a, b) => b.score - a.score || numberOf(b.file) - numberOf(a.file));
  const chosen = new Map<NamedBytes, NamedBytes>();
  for (const { slot, file, isLikely } of pairs) {
    const isFree = !chosen.has(slot) && ![...chosen.values()].includes(file);
    if (isFree && (isLikely || (chosen.size === 0 && kindOf(slot.name) !== "header"))) chosen.set(slot, file);
  }
  return chosen;
}

/** Without copies of the harness, unless a file that happens to have its name is all there is. */
function withoutHarness(sources: NamedBytes[], harness: NamedBytes[]): NamedBytes[] {
  const isCopy = (file: NamedBytes): boolean =>
    harness.some(({ name }) => kindOf(name) === kindOf(file.name) && likenessOfNames(name, file.name) >= 4);
  const own = sources.filter((file) => !isCopy(file));
  if (own.some(({ name }) => kindOf(name) !== "header")) return own;
  return sources.filter((file) => !isCopy(file) || (kindOf(file.name) !== "header" && !hasMain(file)));
}

export function arrange(
  { starter, harness }: Pick<Assignment, "starter" | "harness">,
  submission: NamedBytes[],
): Layout {
  const given = submission
    .map(({ name, content }) => ({ name: normalize(name).replace(ADDED_EXTENSION, ""), content }))
    .sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1));
  const slots = starter.filter(({ name }) => kindOf(name));
  const sources = withoutHarness(
    given.filter(({ name }) => kindOf(name)),
    harness,
  );
  const chosen = match(slots, sources);
  const isUnchanged = (file: NamedBytes): boolean => slots.some((slot) => sameText(slot, file));

  // The first match shows which of the submission's folders is the program's own.
  const [[firstSlot, firstFile] = [slots[0], sources[0]]] = chosen;
  const folders = folderOf(firstFile?.name ?? "").split("/");
  const root = folders.slice(0, Math.max(0, folders.length - 1 - depthOf(firstSlot.name))).map((part) => `${part}/`);
  const fromRoot = ({ name, content }: NamedBytes): NamedBytes => ({
    name: name.startsWith(root.join("")) ? name.slice(root.join("").length) : "../".repeat(root.length) + name,
    content,
  });

  const notes: string[] = [];
  const askedFor = new Set(harness.flatMap(includesOf).map(baseName));
  const placed = slots.map((slot) => {
    const file = chosen.get(slot);
    if (!file) {
      const isMissing = sources.length > 0 && !sources.some((source) => sameText(slot, source));
      if (isMissing) notes.push(`${slot.name} was not handed in, so the starter's was used.`);
      return slot;
    }
    const own = baseName(file.name);
    const keepsName = slots.length === 1 && !askedFor.has(slot.name) && !harness.some(({ name }) => name === own);
    const hasRivals = sources.some((other) => other !== file && kindOf(other.name) === kindOf(file.name));
    if (own !== baseName(slot.name) && (hasRivals || slots.length > 1)) {
      notes.push(`${tame(file.name)} was taken for ${slot.name}.`);
    }
    return { name: keepsName ? own : slot.name, content: file.content };
  });

  const taken = new Set([...harness, ...placed].map(({ name }) => name));
  const rest = sources
    .filter((file) => ![...chosen.values()].includes(file) && !isUnchanged(file))
    .map(fromRoot)
    // Nor may a student's header stand in for a built-in one that the harness or the judging relies on.
    .filter(({ name }) => !taken.has(name) && !askedFor.has(baseName(name)) && !JUDGES.includes(baseName(name)));
  // A source that another includes is not also compiled by itself.
  const included = new Set([...harness, ...placed].flatMap(includesOf).map(baseName));
  const isIncluded = ({ name }: NamedBytes): boolean => included.has(baseName(name));
  const isEmpty = chosen.size === 0 && !sources.some(isUnchanged);
  return {
    files: [
      ...[...harness, ...placed].map((file) => ({ ...file, header: isIncluded(file) || !kindOf(file.name) })),
      ...rest.map((file) => ({ ...file, header: true })),
    ],
    spares: rest.filter((file) => kindOf(file.name) !== "header" && !isIncluded(file)).map(({ name }) => name),
    data: given.filter(({ name }) => !kindOf(name)).map(fromRoot),
    notes: isEmpty ? [] : notes,
    isEmpty,
  };
}
