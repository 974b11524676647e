// Reads a course's folder: its settings, its pages in order, and which of its files must stay secret.

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, posix, resolve } from "node:path";
import * as z from "zod/mini";
import { decodeText } from "../../emu/js/text.ts";
import { isFile } from "../exercise/folder.ts";
import { type Exercise, idFrom, loadExercise } from "../exercise/load.ts";
import { exerciseFence } from "./fences.ts";
import { type Document, parseDocument, withLines } from "./markdown.ts";
import { CourseError, Problems, readSettings, type Where } from "./problems.ts";

/** A built site holds this file, and is never searched for lessons. */
export const SITE_MARK = ".warpglass-site.json";
export const COURSE_FILE = "course.yaml";
const [LESSON_FILE, EXERCISE_FILE] = ["lesson.md", "exercise.yaml"];

const courseSchema = z.strictObject({
  title: z.optional(z.string()),
  description: z.optional(z.string()),
  id: z.optional(z.string()),
  warpglass: z.optional(z.string()),
  open: z.optional(z.boolean()),
  language: z.optional(z.string()),
});

const lessonSchema = z.strictObject({
  title: z.optional(z.string()),
  summary: z.optional(z.string()),
  chapter: z.optional(z.string()),
  id: z.optional(z.string()),
});

export interface PlacedExercise {
  /** From the course's top, as all of a course's own paths are. */
  folder: string;
  id: string;
  exercise: Exercise;
}

export interface Page {
  folder: string;
  /** Of the page's folder on the site, with a `/` at its end. */
  url: string;
  id: string;
  title: string;
  summary?: string;
  /** The chapter that begins here. */
  chapter?: string;
  document?: Document;
  exercises: PlacedExercise[];
}

export interface Course {
  root: string;
  title: string;
  description?: string;
  id?: string;
  language: string;
  pin?: { version: string; where: Where };
  isOpen: boolean;
  front?: Document;
  glossary?: Document;
  pages: Page[];
  /** Every `exercise.yaml`, those of drafts too. */
  exerciseFiles: string[];
  /** The real paths of what students must not get. */
  secrets: Set<string>;
}

export const titleFrom = (folder: string): string =>
  idFrom(folder)
    .replace(/[-_]+/g, " ")
    .replace(/^./, (first) => first.toUpperCase());

export const readText = (path: string): string => decodeText(readFileSync(path));
const readDocument = (path: string): Document | undefined =>
  isFile(path) ? parseDocument(path, readText(path)) : undefined;

const inOrder = new Intl.Collator("en", { numeric: true }).compare;
const isDraft = (folder: string): boolean => /(^|\/)_/.test(folder);

/** Each before those inside it. A link to a folder is followed once. */
export function* foldersBelow(root: string, folder = ".", seen = new Set<string>()): Generator<string> {
  const path = join(root, folder);
  const real = realpathSync(path);
  if (seen.has(real) || existsSync(join(path, SITE_MARK))) return;
  seen.add(real);
  yield folder;
  for (const name of readdirSync(path).sort(inOrder)) {
    const isFolder = existsSync(join(path, name)) && statSync(join(path, name)).isDirectory();
    if (isFolder && !/^(\.|node_modules$)/.test(name)) yield* foldersBelow(root, posix.join(folder, name), seen);
  }
}

/** A second thing of one name keeps its whole path, unless that name was chosen. */
function idTaker(what: string): (wanted: string, folder: string, where: Where) => string {
  const taken = new Map<string, string>();
  return (wanted, folder, where) => {
    const id = taken.has(wanted) && wanted === idFrom(folder) ? folder : wanted;
    if (taken.has(id))
      throw new CourseError(where, `the ${what} in ${taken.get(id)} has the id "${id}" too; change one`);
    taken.set(id, folder);
    return id;
  };
}

function readPage(root: string, folder: string, takeId: ReturnType<typeof idTaker>): Page {
  const name = folder === "." ? basename(resolve(root)) : folder;
  // The site has a folder of this name already.
  const url = `${name.replace(/^playground(?=\/|$)/i, "$&-lesson")}/`;
  const document = readDocument(join(root, folder, LESSON_FILE));
  const where = { file: document?.file ?? join(root, folder), line: 2 };
  const { value, at } = readSettings(document?.frontMatter ?? "", where, lessonSchema);
  const heading = document?.headings.find(({ level }) => level === 1)?.text;
  const id = takeId(value.id ?? idFrom(name), name, at("id"));
  return { ...value, folder, url, id, title: value.title ?? heading ?? "", document, exercises: [] };
}

/** The folders whose exercises the page shows. A faulty fence is reported when the page is rendered. */
function shownFolders({ folder, document }: Page): string[] {
  return [...withLines(document?.tokens ?? [])].flatMap(([token, line]) => {
    if (!document || token.type !== "fence" || token.info.trim() !== "exercise") return [];
    return [posix.join(folder, exerciseFence(token.content, { file: document.file, line }).value.folder ?? ".", ".")];
  });
}

function readPages(
  root: string,
  folders: string[],
  exercises: Map<string, PlacedExercise>,
  problems: Problems,
): Page[] {
  const takeId = idTaker("lesson");
  const shown = new Set<string>();
  const pages: Page[] = [];
  for (const folder of folders) {
    if (!isFile(join(root, folder, LESSON_FILE)) && (!exercises.has(folder) || shown.has(folder))) continue;
    problems.attempt(() => {
      const page = readPage(root, folder, takeId);
      const own = [...new Set([...shownFolders(page), folder])];
      page.exercises = own.flatMap((one) => exercises.get(one) ?? []);
      const first = page.exercises[0]?.exercise;
      page.title ||= first && first.title !== first.id ? first.title : titleFrom(page.url);
      for (const one of own) shown.add(one);
      pages.push(page);
    });
  }
  // A folder of lessons is a chapter.
  const chapterOf = (page?: Page): string => posix.dirname(page?.folder ?? ".");
  pages.forEach((page, index) => {
    const chapter = chapterOf(page);
    if (chapter !== "." && chapter !== chapterOf(pages[index - 1]) && !shown.has(chapter))
      page.chapter ??= titleFrom(chapter);
  });
  return pages;
}

function readCourseFile(root: string): Pick<Course, "title" | "description" | "id" | "language" | "pin" | "isOpen"> {
  const file = join(root, COURSE_FILE);
  const { value, at } = readSettings(isFile(file) ? readText(file) : "", { file, line: 1 }, courseSchema);
  const { title = titleFrom(root), description, id, language = "en", open = false, warpglass } = value;
  const pin = warpglass === undefined ? undefined : { version: warpglass, where: at("warpglass") };
  return { title, description, id, language, isOpen: open, pin };
}

/** What is faulty is left out, and goes into `problems`. A faulty course.yaml throws. */
export function readCourse(root: string, problems: Problems): Course {
  const settings = readCourseFile(root);
  const folders = [...foldersBelow(root)];
  const exerciseFiles: string[] = [];
  const secrets = new Set<string>();
  const exercises = new Map<string, PlacedExercise>();
  const takeId = idTaker("exercise");
  for (const folder of folders) {
    const file = join(root, folder, EXERCISE_FILE);
    if (!isFile(file)) continue;
    exerciseFiles.push(file);
    secrets.add(realpathSync(file));
    // A draft's faults are no matter, but its solution is.
    (isDraft(folder) ? new Problems() : problems).attempt(() => {
      const exercise = loadExercise(join(root, folder));
      for (const path of exercise.secrets) secrets.add(realpathSync(path));
      if (!isDraft(folder))
        exercises.set(folder, { folder, exercise, id: takeId(exercise.id, folder, { file, line: 1 }) });
    });
  }
  const published = folders.filter((folder) => !isDraft(folder));
  const pages = readPages(root, published, exercises, problems);
  if (!pages.length && !problems.errors.length) {
    const reason = `no folder here has ${LESSON_FILE} or ${EXERCISE_FILE}; warpglass new starts a course`;
    throw new CourseError({ file: root }, reason);
  }
  const [front, glossary] = ["index.md", "glossary.md"].map((name) => readDocument(join(root, name)));
  return { ...settings, root, front, glossary, pages, exerciseFiles, secrets };
}
