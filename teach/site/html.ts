// The pages around the lessons' text. They read and link without JavaScript, under any path.
import type { Course, Page } from "../lesson/course.ts";
import { escapeHtml } from "../lesson/markdown.ts";
import type { PageData } from "../lesson/parts.ts";
import type { Body } from "../lesson/render.ts";
import { hrefBetween, hrefOf } from "../lesson/sources.ts";
import { jsonScript } from "../lesson/stills.ts";
import { CONTENT_SECURITY_POLICY } from "./policy.ts";
import { preloads } from "./preloads.ts";

export class Pages {
  readonly #course: Course;
  readonly #modules: readonly string[];
  readonly #preview?: string;

  constructor(course: Course, modules: readonly string[], preview?: string) {
    this.#course = course;
    this.#modules = modules;
    this.#preview = preview;
  }

  front(body: Body): string {
    const { title, description, pages } = this.#course;
    const html = `<div class="opening">
<h1>${escapeHtml(title)}</h1>
${description ? `<p class="lead">${escapeHtml(description)}</p>` : ""}
<p class="ways"><a class="button primary" href="${hrefOf(pages[0].url)}">Start lesson 1</a>
<a class="button" href="playground/">Open the playground</a></p>
</div>
${body.html}
<nav class="contents" id="contents" aria-label="Lessons">${contents(pages)}</nav>`;
    return this.#frame("", title, description, { ...body, html });
  }

  glossary(title: string, body: Body): string {
    const html = `<h1>${escapeHtml(title)}</h1>\n${body.html}`;
    return this.#frame("", `${title} · ${this.#course.title}`, undefined, { ...body, html }, "glossary");
  }

  /** It names only its neighbours: a list of all lessons on every page would grow as the square of their number. */
  lesson(index: number, chapter: string | undefined, body: Body): string {
    const { pages, title } = this.#course;
    const page = pages[index];
    const neighbour = (other: Page | undefined, relation: string, word: string): string =>
      other
        ? `<a rel="${relation}" href="${hrefBetween(page.url, other.url)}"><small>${word}</small> ${escapeHtml(other.title)}</a>`
        : "";
    const html = `<p class="kicker">Lesson ${index + 1} of ${pages.length}${chapter ? ` · ${escapeHtml(chapter)}` : ""}</p>
<h1>${escapeHtml(page.title)}</h1>
${body.html}
<nav class="neighbours" aria-label="Other lessons">${neighbour(pages[index - 1], "prev", "Previous")}${neighbour(pages[index + 1], "next", "Next")}</nav>`;
    return this.#frame(page.url, `${page.title} · ${title}`, page.summary, { ...body, html });
  }

  #frame(url: string, title: string, description: string | undefined, body: Body, kind = ""): string {
    const course = this.#course;
    const top = url.replace(/[^/]+/g, "..") || "./";
    const data: PageData = { version: 1, course: course.id, top, preview: this.#preview };
    return `<!doctype html>
<html lang="${escapeHtml(course.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${description ? `<meta name="description" content="${escapeHtml(description)}">` : ""}
<title>${escapeHtml(title)}</title>
<link rel="icon" href="${top}playground/icon.svg">
${body.hasMathematics ? `<link rel="stylesheet" href="${top}playground/math/math.css">` : ""}
<link rel="stylesheet" href="${top}playground/lesson.css">
${jsonScript(data)}
${preloads(`${top}playground/`, this.#modules)}
<script type="module" src="${top}playground/lesson.js"></script>
</head>
<body class="warpglass course">
<header>
<a class="home" href="${top}"><img src="${top}playground/icon.svg" alt="" width="26" height="26"><span>${escapeHtml(course.title)}</span></a>
${course.glossary ? `<a href="${top}glossary.html">Glossary</a>` : ""}
<a class="roomy" href="${top}playground/">Playground</a>
<div class="menus"><a href="${top}#contents">Contents</a></div>
</header>
<main class="prose ${kind}">
${body.html}
</main>
</body>
</html>
`;
  }
}

function contents(pages: readonly Page[]): string {
  const entries = pages.map(({ url, title, summary, chapter, exercises }, index) => {
    const ids = escapeHtml(JSON.stringify(exercises.map(({ id }) => id)));
    const start = `${index ? "</ol>" : ""}${chapter ? `<h2>${escapeHtml(chapter)}</h2>` : ""}<ol start="${index + 1}">`;
    return `${chapter || !index ? start : ""}
<li><a href="${hrefOf(url)}"><small>${index + 1}</small> <b>${escapeHtml(title)}</b> <span data-exercises="${ids}"></span>${summary ? `<p>${escapeHtml(summary)}</p>` : ""}</a></li>`;
  });
  return `${entries.join("")}</ol>`;
}
