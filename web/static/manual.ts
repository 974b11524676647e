// The manual, as pages that the playground and its findings link to. Its contents are the README's table.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import MarkdownIt from "markdown-it";
import { plainText, slugOf } from "../../teach/lesson/markdown.ts";

/** Code is matched too, only to be stepped over. */
const CODE_OR_LINK = /(`+).*?\1|\[([^\]]*)\]\(([^):#]+)(#[^)]*)?\)/gs;

const markdown = new MarkdownIt();
markdown.renderer.rules.heading_open = (tokens, at) => `<${tokens[at].tag} id="${slugOf(plainText(tokens[at + 1]))}">`;

const pagesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));

/** The site holds no source code, so a link that leaves docs/ becomes a plain path. */
function relink(text: string, name: string): string {
  return text.replace(CODE_OR_LINK, (whole, ticks, words, target, anchor = "") => {
    if (ticks) return whole;
    const path = join("docs", dirname(name), target);
    if (!path.startsWith("docs/")) return `\`${path}\``;
    return `[${words}](${target.replace(/\.md$/, ".html").replace(/^findings$/, "index.html#findings")}${anchor})`;
  });
}

/** A list for each kind of reader, which suits a phone as the table's three columns do not. */
function contents(): string {
  const table = readFileSync("README.md", "utf8").match(/^## Manual\n\n(.*?)\n\n/ms)?.[1] ?? "";
  const rows = table.replaceAll("](", "](../").replaceAll("](../docs/", "](").split("\n").slice(2);
  const lists = rows.map((row) => {
    const [, reader, pages, topic] = row.split("|").map((cell) => cell.trim());
    return `${reader && `\n## ${reader}\n\n`}- ${pages}: ${topic}`;
  });
  const findings = pagesIn("docs/findings").map((name) => `[${name.replace(/\.md$/, "")}](findings/${name})`);
  return `# Manual\n${lists.join("\n")}\n\n## Findings\n\n${findings.join(", ")}\n`;
}

export function writeManual(site: string): void {
  const template = readFileSync("web/static/manual.html", "utf8");
  cpSync("docs", join(site, "docs"), { recursive: true, filter: (path) => !path.endsWith(".md") });
  const pages = pagesIn("docs").map((name) => [name, readFileSync(join("docs", name), "utf8")]);
  for (const [name, text] of [...pages, ["index.md", contents()]]) {
    const path = join(site, "docs", name.replace(/md$/, "html"));
    const parts: Record<string, string> = {
      title: markdown.utils.escapeHtml(text.match(/^# (.*)/)?.[1] ?? name),
      site: relative(dirname(path), site),
      body: markdown.render(relink(text, name)),
    };
    writeFileSync(
      path,
      template.replace(/%(\w+)%/g, (_, part) => parts[part]),
    );
  }
}
