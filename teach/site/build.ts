// Builds a course into a site, in memory. Nothing reaches the disk until all of it is right (publish.ts).
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { hashOf } from "../exercise/hash.ts";
import { type Course, readCourse } from "../lesson/course.ts";
import { GLOSSARY_URL, Links } from "../lesson/links.ts";
import type { Contents } from "../lesson/parts.ts";
import { Problems } from "../lesson/problems.ts";
import { PageRenderer, type Workshop } from "../lesson/render.ts";
import type { Results } from "../lesson/results.ts";
import type { Runs } from "../lesson/runs.ts";
import { hrefOf, type SiteFiles, Sources } from "../lesson/sources.ts";
import { withCourseLink } from "./course-link.ts";
import { Pages } from "./html.ts";
import { LESSON_MODULES } from "./preloads.ts";

/** A larger download is fetched only by those who ask for it. */
const MOST_OFFLINE_BYTES = 16 << 20;

export interface BuildOptions {
  root: string;
  /** The built playground, of which the site gets a copy. */
  playground: string;
  runs: Runs;
  /** Throws a CourseError to refuse the course, before any of it is run. */
  vet?(course: Course, problems: Problems): void;
  /** A name for this build, under `warpglass serve`. */
  preview?: string;
  results?: Results;
  onPage?(done: number, total: number): void;
}

export interface Built {
  /** Absent if there are errors. */
  site?: { files: SiteFiles; course: Course };
  errors: string[];
  warnings: string[];
}

function filesBelow(folder: string): SiteFiles {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [name.replaceAll(sep, "/"), readFileSync(join(folder, name))]));
}

async function renderPages(workshop: Workshop, { playground, preview, onPage }: BuildOptions) {
  const { course } = workshop;
  const frames = new Pages(course, JSON.parse(readFileSync(join(playground, LESSON_MODULES), "utf8")), preview);
  const pages = new Map<string, string>();
  let hasMathematics = false;
  async function render(page: ConstructorParameters<typeof PageRenderer>[1], document?: Course["front"]) {
    const body = await new PageRenderer(workshop, page).render(document);
    hasMathematics ||= body.hasMathematics;
    return body;
  }

  let chapter: string | undefined;
  for (const [index, page] of course.pages.entries()) {
    onPage?.(index, course.pages.length);
    chapter = page.chapter ?? chapter;
    pages.set(`${page.url}index.html`, frames.lesson(index, chapter, await render(page, page.document)));
  }
  const atTop = (id: string) => ({ folder: ".", url: "", id, exercises: [] });
  pages.set("index.html", frames.front(await render(atTop("index.md"), course.front)));
  if (course.glossary) {
    const title = course.glossary.headings.find(({ level }) => level === 1)?.text ?? "Glossary";
    pages.set(GLOSSARY_URL, frames.glossary(title, await render(atTop("glossary.md"), course.glossary)));
  }
  return { pages, hasMathematics };
}

function contentsOf({ pages }: Course): Contents {
  return {
    version: 1,
    pages: pages.map(({ url, title, chapter, exercises }) => ({
      url: hrefOf(url),
      title,
      chapter,
      exercises: exercises.map(({ id }) => id),
    })),
  };
}

/** The service worker, under the list of what it keeps. Any change to the site changes it, and so renews the copy. */
function offlineScript(files: SiteFiles, script: Uint8Array): string {
  const kept = [...files].filter(([, content]) => content.length <= MOST_OFFLINE_BYTES);
  const hashes = Object.fromEntries(kept.map(([name, content]) => [hrefOf(name), hashOf(content).slice(0, 12)]));
  return `const FILES = ${JSON.stringify(hashes)};\n${script}`;
}

async function assemble(options: BuildOptions, problems: Problems): Promise<Built["site"]> {
  const { root, runs, results } = options;
  const course = readCourse(root, problems);
  options.vet?.(course, problems);
  if (!course.pages.length) return undefined;
  runs.beginBuild();
  const sources = new Sources(course);
  const links = new Links(course, sources, problems);
  const { pages, hasMathematics } = await renderPages({ course, problems, sources, links, runs, results }, options);
  sources.checkHiddenInputs(problems);
  if (problems.errors.length) return undefined;

  const files = sources.published;
  const put = (name: string, text: string): unknown => files.set(name, Buffer.from(text));
  const playground = filesBelow(options.playground);
  for (const [name, content] of playground)
    if (name !== "offline.js" && name !== "isolation.js" && (hasMathematics || !name.startsWith("math/")))
      files.set(`playground/${name}`, content);
  const [first] = course.pages;
  put("playground/index.html", withCourseLink(String(playground.get("index.html")), `../${hrefOf(first.url)}`));
  put("course.json", JSON.stringify(contentsOf(course)));
  for (const [name, html] of pages) put(name, html);
  if (!options.preview) put("offline.js", offlineScript(files, playground.get("offline.js") as Uint8Array));
  // GitHub Pages would otherwise run the site through Jekyll.
  put(".nojekyll", "");
  return { files, course };
}

export async function buildCourse(options: BuildOptions): Promise<Built> {
  const problems = new Problems();
  const site = await problems.attemptAsync(() => assemble(options, problems));
  return { site, errors: [...new Set(problems.errors)], warnings: [...new Set(problems.warnings)] };
}
