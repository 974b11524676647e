// Turns one document into HTML: its links, terms, mathematics, boxes, figures and live parts.

import { join, posix } from "node:path";
import katex from "katex";
import type { Token } from "markdown-it";
import { decodeText } from "../../emu/js/text.ts";
import { isFile } from "../exercise/folder.ts";
import type { Course, Page, PlacedExercise } from "./course.ts";
import { exerciseFence } from "./fences.ts";
import type { Links } from "./links.ts";
import { buildFigure, buildLive, buildPrediction, type Surroundings } from "./live.ts";
import { BOXES, type Document, escapeHtml, isHarmless, markdown, slugOf, withLines } from "./markdown.ts";
import { CourseError, type Problems, type Where } from "./problems.ts";
import type { Results } from "./results.ts";
import type { Runs } from "./runs.ts";
import { hrefBetween, type Sources } from "./sources.ts";
import { exerciseStill, liveStill } from "./stills.ts";
import { type LessonView, VIEWS } from "./views.ts";

/** A finding leads to the Race view, if there is a race. */
const EXERCISE_VIEWS = VIEWS.filter((view) => view !== "Race");

/** What all the pages of one build share. */
export interface Workshop {
  course: Course;
  problems: Problems;
  sources: Sources;
  links: Links;
  runs: Runs;
  results?: Results;
}

export interface Body {
  html: string;
  hasMathematics: boolean;
}

export class PageRenderer implements Surroundings {
  readonly folder: string;
  readonly url: string;
  readonly sources: Sources;
  readonly runs: Runs;
  readonly results?: Results;

  readonly #workshop: Workshop;
  readonly #id: string;
  readonly #unshown: Set<PlacedExercise>;
  readonly #anchors = new Set<string>();
  #hasMathematics = false;
  /** A link cannot hold another. */
  #isInLink = false;

  constructor(workshop: Workshop, { folder, url, id, exercises }: Pick<Page, "folder" | "url" | "id" | "exercises">) {
    [this.folder, this.url, this.#id, this.#workshop] = [folder, url, id, workshop];
    ({ sources: this.sources, runs: this.runs, results: this.results } = workshop);
    this.#unshown = new Set(exercises);
  }

  /** Without its title, which the page's frame has. Exercises that it does not place come last. */
  async render(document: Document | undefined): Promise<Body> {
    let html = "";
    if (document) {
      for (const { id } of document.headings) this.#anchors.add(id);
      const title = document.headings.find(({ level }) => level === 1);
      html = await this.#html(title ? document.tokens.toSpliced(title.at, 3) : document.tokens, {
        file: document.file,
        line: 1,
      });
    }
    for (const exercise of this.#unshown)
      html += (await this.#workshop.problems.attemptAsync(() => this.#exercise(exercise, EXERCISE_VIEWS))) ?? "";
    return { html, hasMathematics: this.#hasMathematics };
  }

  renderMarkdown(text: string, where: Where, isInline = false): Promise<string> {
    return this.#html(isInline ? markdown.parseInline(text, {}) : markdown.parse(text, {}), where);
  }

  async #html(tokens: Token[], { file, line: firstLine }: Where): Promise<string> {
    for (const [token, line] of withLines(tokens, firstLine)) {
      const html = await this.#workshop.problems.attemptAsync(() => this.#meaning(token, { file, line }));
      if (html !== undefined) Object.assign(token, { type: "html_inline", content: html });
    }
    return markdown.renderer.render(tokens, markdown.options, {});
  }

  /** The HTML for a token that is ours, and undefined for one that Markdown renders. */
  async #meaning(token: Token, where: Where): Promise<string | undefined> {
    const { links } = this.#workshop;
    const box = token.type.match(/^container_(\w+)_/)?.[1] as keyof typeof BOXES | undefined;
    if (box) return this.#box(box, token, where);
    switch (token.type) {
      case "fence":
        return this.#fence(token, where);
      case "figure":
        return `<span class="figure-value" title="From a run of this program">${escapeHtml(await buildFigure(token.content, where, this))}</span>`;
      case "term":
        return links.term(token.content, this.url, where, this.#isInLink);
      case "math_inline":
      case "math_block":
        return this.#mathematics(token.content, token.block || token.markup === "$$", where);
      case "html_inline":
        return token.content.startsWith("<!--")
          ? ""
          : isHarmless(token.content)
            ? token.content
            : escapeHtml(token.content);
      case "link_open":
        this.#isInLink = true;
        token.attrSet("href", links.resolve(String(token.attrGet("href")), this, where));
        return undefined;
      case "link_close":
        this.#isInLink = false;
        return undefined;
      case "image":
        return this.#image(token, where);
      case "table_open":
        return '<div class="scrolling" tabindex="0"><table>\n';
      case "table_close":
        return "</table></div>\n";
      default:
        return undefined;
    }
  }

  async #box(box: keyof typeof BOXES, { nesting, info }: Token, where: Where): Promise<string> {
    if (nesting < 0) return box === "hint" ? "</details>\n" : "</div>\n";
    const title = await this.renderMarkdown(info.trim().slice(box.length).trim() || BOXES[box], where, true);
    return box === "hint"
      ? `<details class="hint"><summary>${title}</summary>\n`
      : `<div class="box ${box}" role="note"><p class="box-title">${title}</p>\n`;
  }

  #mathematics(content: string, displayMode: boolean, where: Where): string {
    this.#hasMathematics = true;
    try {
      const html = katex.renderToString(content, { displayMode, strict: false });
      return displayMode ? `<span class="scrolling" tabindex="0">${html}</span>\n` : html;
    } catch (error) {
      const reason = (error as Error).message.replace("KaTeX parse error: ", "").replaceAll("\u0332", "");
      throw new CourseError(where, `in mathematics: ${reason}; for a plain dollar sign, write \\$`);
    }
  }

  #image(token: Token, where: Where): string | undefined {
    const source = String(token.attrGet("src"));
    if (!/^(https?:)?\/\//i.test(source)) {
      token.attrSet("src", this.#workshop.links.resolve(source, this, where));
      return undefined;
    }
    this.#workshop.problems.warn(
      where,
      "a site makes no outside requests, so this image is a link; copy it into the course",
    );
    const text = escapeHtml(token.content || source);
    return this.#isInLink ? text : `<a href="${escapeHtml(source)}">${text}</a>`;
  }

  async #fence({ info, content }: Token, where: Where): Promise<string> {
    const [kind] = info.trim().split(/\s/);
    if (kind === "math") return this.#mathematics(content, true, where);
    if (kind === "exercise") return this.#placedExercise(content, where);
    if (kind !== "live" && kind !== "predict") {
      if (/^program:.*\.(cu|ptx)\b/m.test(content) && !/^(ya?ml|markdown|md|text|)$/.test(kind))
        throw new CourseError(where, `"${kind}" is not a kind of live part; write live or predict`);
      return `<pre tabindex="0"><code${kind && ` class="language-${escapeHtml(kind)}"`}>${escapeHtml(content)}</code></pre>\n`;
    }
    const { part, output, answer } = await (kind === "live" ? buildLive : buildPrediction)(content, where, this);
    const anchor = this.#anchor(`${kind}-${part.project.files[0].name.replace(/\.\w+$/, "")}`);
    return liveStill({ ...part, id: `${this.#id}/${anchor}` }, anchor, output, answer);
  }

  async #placedExercise(text: string, where: Where): Promise<string> {
    const { value, at } = exerciseFence(text, where);
    const folder = posix.join(this.folder, value.folder ?? ".", ".");
    const placed = [...this.#unshown].find((one) => one.folder === folder);
    if (placed) return this.#exercise(placed, value.views ?? EXERCISE_VIEWS);
    const { course, problems } = this.#workshop;
    const file = join(course.root, folder, "exercise.yaml");
    if (!isFile(file)) throw new CourseError(value.folder ? at("folder") : where, `there is no file ${file}`);
    // An exercise that could not be read has had its own error.
    if (problems.errors.length) return "";
    throw new CourseError(where, `${file} is a draft, or is on this page already`);
  }

  async #exercise(placed: PlacedExercise, views: LessonView[]): Promise<string> {
    const { course, problems } = this.#workshop;
    const { id, folder, exercise } = placed;
    this.#unshown.delete(placed);
    const file = join(course.root, folder, "exercise.yaml");
    const { assignment, warnings, starterPasses } = await this.runs.exercise(exercise);
    problems.warnings.push(...warnings);
    if (starterPasses) problems.warn({ file, line: 1 }, "the starter scores full marks as it is");
    this.results?.noteAssignment(file, assignment);

    const anchor = this.#anchor(`exercise-${id}`);
    const path = `${this.url}${anchor}.json`;
    this.sources.publishAssignment(path, assignment);
    return exerciseStill(
      { kind: "exercise", id, url: hrefBetween(this.url, path), views },
      anchor,
      assignment.title,
      assignment.starter.map(({ name, content }) => ({ name, content: decodeText(content) })),
      assignment.tests.flatMap(({ name, hidden }) => (hidden ? [] : name)),
    );
  }

  #anchor(name: string): string {
    let anchor = slugOf(name);
    for (let number = 2; this.#anchors.has(anchor); number++) anchor = `${slugOf(name)}-${number}`;
    this.#anchors.add(anchor);
    return anchor;
  }
}
