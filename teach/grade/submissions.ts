// Finds the submissions that a command line names, and reads each within limits.
import { lstatSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { kindOf } from "../../emu/js/files.ts";
import { tame } from "../check/feedback.ts";
import type { NamedBytes, Status } from "../check/types.ts";
import { byText, isWithin } from "../exercise/folder.ts";
import { hashOf } from "../exercise/hash.ts";
import { DamagedZip, fileItem, folderItems, type Item, isZip, leadsOut, openZip } from "./archive.ts";
import { type Handed, splitDownload, splitEach } from "./downloads.ts";
import type { Student } from "./results.ts";

const MIB = 1 << 20;
const SUBMISSION_LIMITS = { bytes: 64 * MIB, sourceBytes: 8 * MIB, files: 2000, nameLength: 1000, zipDepth: 2 };
const MOST_FILES_IN_DOWNLOAD = 500_000;

export interface Contents {
  files: NamedBytes[];
  notes: string[];
  /** Why none of its tests can be run. */
  refusal?: { status: Status; message: string };
}

export interface Submission {
  name: string;
  student?: Student;
  read(): Promise<Contents>;
}

class Refusal extends Error {
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

/** Reads a submission's items, and those of the zips among them, counting all against one set of limits. */
class Reader implements Contents {
  readonly files: NamedBytes[] = [];
  readonly notes: string[] = [];
  readonly #used = { bytes: 0, sourceBytes: 0, files: 0 };

  #admit({ name, size }: Item): void {
    const { bytes, sourceBytes, files, nameLength } = SUBMISSION_LIMITS;
    const used = this.#used;
    if (leadsOut(name)) throw new Refusal("failed", `The zip has a path that leads out of it: ${tame(name)}`);
    const tooLarge = (what: string): Refusal =>
      new Refusal("limit", `The submission is too large: it has ${what}. Hand in only your source files.`);
    if (name.length > nameLength) throw tooLarge(`a path of more than ${nameLength} characters`);
    used.files++;
    used.bytes += size;
    used.sourceBytes += kindOf(name) ? size : 0;
    if (used.files > files) throw tooLarge(`more than ${files} files`);
    if (used.bytes > bytes) throw tooLarge(`more than ${bytes / MIB} MiB, unpacked`);
    if (used.sourceBytes > sourceBytes) throw tooLarge(`more than ${sourceBytes / MIB} MiB of source`);
  }

  async add(items: Item[], depth = 0, prefix = ""): Promise<void> {
    for (const item of items) this.#admit(item);
    for (const item of items) {
      const name = prefix + item.name;
      if (item.isSpecial) this.notes.push(`${tame(name)} is a link or a device, and was not read.`);
      else if (!isZip(name)) this.files.push({ name, content: new Uint8Array(await item.read()) });
      else if (depth < SUBMISSION_LIMITS.zipDepth) {
        // A zip beside loose sources is likelier to be a backup, or the data, than the work itself.
        const isBeside = items.some((other) => kindOf(other.name));
        const zip = await openZip(await item.read(), SUBMISSION_LIMITS.files + 1);
        await this.add(zip.items, depth + 1, isBeside ? `${name}/` : prefix);
      } else this.notes.push(`${tame(name)} is packed too deeply, and was not read.`);
    }
  }
}

async function contentsOf(items: () => Item[]): Promise<Contents> {
  const reader = new Reader();
  try {
    await reader.add(items());
    return { files: reader.files.sort((a, b) => byText(a.name, b.name)), notes: reader.notes };
  } catch (error) {
    const why = tame((error as Error).message);
    const refusal: Contents["refusal"] =
      error instanceof Refusal
        ? { status: error.status, message: error.message }
        : error instanceof DamagedZip
          ? { status: "failed", message: `The zip is damaged, encrypted or not a zip: ${why}` }
          : { status: "needs-review", message: `The grader could not read the submission: ${why}` };
    return { files: [], notes: [], refusal };
  }
}

export function hashOfContents({ files, notes, refusal }: Contents): string {
  return hashOf(JSON.stringify([notes, refusal]), ...files.flatMap(({ name, content }) => [name, content]));
}

export interface Search {
  /** Each entry of a folder or zip is a submission. */
  each?: boolean;
  /** Paths are one submission each, whatever their files are named. */
  single?: boolean;
  /** The exercise's own folder, which is no part of a submission that holds it or links to it. */
  exercise?: string;
  warn(message: string): void;
}

function itemsOfFolder(path: string, exercise?: string): Item[] {
  const real = realpathSync(path);
  const holdsExercise = exercise !== undefined && real !== exercise && isWithin(exercise, real);
  const items: Item[] = [];
  for (const item of folderItems(path)) {
    if (holdsExercise && isWithin(join(real, item.name), exercise)) continue;
    if (items.push(item) > MOST_FILES_IN_DOWNLOAD) break;
  }
  return items;
}

async function submissionsAt(path: string, { each, single, exercise, warn }: Search): Promise<Submission[]> {
  const name = basename(resolve(path));
  const isLink = lstatSync(resolve(path)).isSymbolicLink();
  const isFolder =
    statSync(path, { throwIfNoEntry: false })?.isDirectory() &&
    !(isLink && exercise && isWithin(realpathSync(path), exercise));
  const items = (): Item[] => (isFolder ? itemsOfFolder(path, exercise) : [fileItem(resolve(path), name)]);
  const whole = [{ name, read: () => contentsOf(items) }];
  if (single || !(isFolder || (isZip(name) && !isLink))) return whole;

  // What cannot be listed is told as that one submission's fault, when it is read.
  const listing = await (async () => (isFolder ? { items: items() } : openZip(path, MOST_FILES_IN_DOWNLOAD)))().catch(
    () => undefined,
  );
  const download = listing && (await splitDownload(listing.items));
  const handed: Handed[] | undefined = download?.handed ?? (each && listing ? splitEach(listing.items) : undefined);
  if (!handed) {
    if (listing && "close" in listing) listing.close();
    return whole;
  }
  for (const stray of download?.strays ?? []) warn(`${tame(stray)} in ${name} is no student's, and was left out`);
  return handed
    .sort((a, b) => byText(a.name, b.name))
    .map(({ name, student, items }) => ({ name, student, read: () => contentsOf(() => items) }));
}

/** In the order given, each under a name of its own. The zip of a download stays open, to be read from. */
export async function findSubmissions(paths: string[], search: Search): Promise<Submission[]> {
  const found: { path: string; submission: Submission }[] = [];
  for (const path of new Set(paths)) {
    for (const submission of await submissionsAt(path, search)) found.push({ path, submission });
  }
  // Among students' own zips, one that is laid out like a download must not be able to speak for others.
  const isMixed = found.some(({ submission }) => !submission.student) && paths.length > 1;
  const counts = new Map<string, number>();
  for (const { submission } of found) counts.set(submission.name, (counts.get(submission.name) ?? 0) + 1);
  return found.map(({ path, submission }) => {
    const { name } = submission;
    const student = isMixed ? undefined : submission.student;
    if (counts.get(name) === 1) return { ...submission, student };
    return { ...submission, student, name: basename(resolve(path)) === name ? path : `${path}/${name}` };
  });
}
