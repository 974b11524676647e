// The one way from a course's folder to its site. Every file that a page shows or links to comes through here, which is
// what keeps solutions and hidden tests off the site.
import { readFileSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { assignmentToJson, forStudents } from "../check/stored.ts";
import type { Assignment } from "../check/types.ts";
import { isFile } from "../exercise/folder.ts";
import { hashOf } from "../exercise/hash.ts";
import type { Course } from "./course.ts";
import { CourseError, type Problems, type Where } from "./problems.ts";

/** GitHub refuses larger ones. */
const MOST_FILE_BYTES = 100 << 20;

/** By path, with `/` between its parts. */
export type SiteFiles = Map<string, Uint8Array>;

export const hrefOf = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** A link from a page's folder to a path on the site. */
export function hrefBetween(from: string, to: string): string {
  const way = hrefOf(posix.relative(`/${from}`, `/${to}`));
  return way ? way + (to.endsWith("/") || !to ? "/" : "") : "./";
}

export class Sources {
  /** The course's files that the site takes as they are, and its exercises' assignments. */
  readonly published: SiteFiles = new Map();
  readonly #course: Course;
  /** By the hashes of their bytes: what pages show, and the input of hidden and of visible tests. */
  readonly #shown = new Map<string, { path: string; where: Where }>();
  readonly #inputs = { hidden: new Set<string>(), visible: new Set<string>() };

  constructor(course: Course) {
    this.#course = course;
  }

  /** From the course's top. A name that starts with `/` counts from there too. */
  pathOf(folder: string, name: string, where: Where): string {
    const path = posix.join(name.startsWith("/") ? "." : folder, `./${name.replaceAll("\\", "/")}`, ".");
    if (/^\.\.(\/|$)/.test(path)) throw new CourseError(where, `${name} is outside the course's folder; copy it in`);
    return path;
  }

  /** For a file whose bytes stay with the build. */
  read(path: string, where: Where): Uint8Array {
    const file = join(this.#course.root, path);
    if (!isFile(file)) throw new CourseError(where, `there is no file ${file}`);
    return readFileSync(file);
  }

  readPublic(path: string, where: Where): Uint8Array {
    const content = this.read(path, where);
    if (this.#course.secrets.has(realpathSync(join(this.#course.root, path))))
      throw new CourseError(where, `${path} holds a solution or tests, and is never published`);
    this.#shown.set(hashOf(content), { path, where });
    if (content.length > MOST_FILE_BYTES)
      throw new CourseError(where, `${path} is larger than the ${MOST_FILE_BYTES >> 20} MiB that a site's file may be`);
    return content;
  }

  /** Returns its path on the site. Hosts leave out names that start with a dot, and some names are the site's own. */
  publish(path: string, where: Where): string {
    const isTaken = /(^|\/)(\.|index\.html$)|^(playground\/|glossary\.html$|course\.json$|offline\.js$)/i.test(path);
    const url = isTaken ? `files/${path.replace(/(^|\/)\./g, "$1dot-")}` : path;
    if (!this.published.has(url)) this.published.set(url, this.readPublic(path, where));
    return url;
  }

  /** Without its hidden tests. */
  publishAssignment(path: string, assignment: Assignment): void {
    for (const { hidden, data, stdin } of assignment.tests) {
      const inputs = [stdin, ...data.map(({ content }) => content)].filter(({ length }) => length);
      for (const content of inputs) this.#inputs[hidden ? "hidden" : "visible"].add(hashOf(content));
    }
    this.published.set(path, Buffer.from(assignmentToJson(forStudents(assignment))));
  }

  /** Which files a test opens is known only once its solution has run, so this comes after all the pages. */
  checkHiddenInputs(problems: Problems): void {
    for (const [hash, { path, where }] of this.#shown) {
      if (this.#inputs.hidden.has(hash) && !this.#inputs.visible.has(hash))
        problems.fail(where, `${path} is the input of a hidden test, and is never published`);
    }
  }
}
