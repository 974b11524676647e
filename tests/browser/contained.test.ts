// A program, or a link that holds one, reaches no file that it was not given, no network and none of the page's data.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { packFragment } from "../../teach/check/fragment.ts";
import { openSite } from "../support/browser.ts";

const site = await openSite();
let visitsElsewhere = 0;
const otherSite = createServer((_, response) => response.end(String(++visitsElsewhere)));
await once(otherSite.listen(0, "127.0.0.1"), "listening");
const elsewhere = `http://127.0.0.1:${(otherSite.address() as AddressInfo).port}/`;
after(async () => {
  await site.close();
  otherSite.close();
});

const linkTo = (content: string, name = "main.cu"): string => packFragment({ project: { files: [{ name, content }] } });

test("the core's only ways out are its world's files, streams and clock", () => {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync("build/web/core.wasm")));
  const reaching = imports
    .map(({ name }) => name)
    .filter((name) => /sock|path_|fetch|open|eval|run_script/i.test(name));
  assert.deepEqual(reaching, []);
});

test("a link's program opens none of the visitor's drafts, data or earlier files, and no address", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  await visitor.run('int main() { fputs("mine", fopen("written.txt", "w")); }');
  await visitor.press("Drafts");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), visitor.press("Open files…")]);
  await chooser.setFiles({ name: "marks.csv", mimeType: "text/csv", buffer: Buffer.from("mine") });
  await visitor.run('int main() { puts(fopen("marks.csv", "r") ? "given" : "withheld"); }');
  assert.equal(await visitor.output.innerText(), "given\n");

  const paths = ["marks.csv", "written.txt", "block-sum.cu", "index.html", "examples/life.cu", elsewhere];
  await page.goto(
    site.url +
      linkTo(`int main() {
        for (const char *path : {${paths.map((path) => `"${path}"`)}}) printf("%s", fopen(path, "r") ? path : "-");
        puts(getenv("HOME") ? "HOME" : "done");
      }`),
  );
  await visitor.output.filter({ hasText: "done" }).waitFor();
  assert.equal(await visitor.output.innerText(), "------done\n");

  for (const path of ["block-sum.cu", "examples/life.cu", elsewhere]) {
    await page.goto(site.url + linkTo(`#include "${path}"\nint main() {}`));
    await page.getByRole("list", { name: "Findings" }).filter({ hasText: path }).waitFor();
    await visitor.status("It does not compile");
  }
  assert.deepEqual(site.troubles, []);
});

test("names in a link stay text", async () => {
  const markup = `<img src="${elsewhere}">`;
  const source = `int main() { fclose(fopen(${JSON.stringify(markup.replaceAll("/", "|"))}, "w")); }\n#warning ${markup}`;
  const visitor = await site.visit(linkTo(source, `${markup}.cu`));
  await visitor.status("No fault found");
  await visitor.press("Drafts");
  assert.equal(await visitor.page.locator("img:not([src='icon.svg'])").count(), 0);
  assert.deepEqual(site.troubles, []);
});

test("the policy of each page stops inline scripts, and requests to another origin", async () => {
  for (const path of ["", "embed.html", "docs/playground.html"]) {
    const { page } = await site.visit(path);
    const outcome = await page.evaluate(`(async () => {
      const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields));
      add("script", { textContent: "window.hasRun = true" });
      const loads = ["script", "img"].map((tag) => new Promise((done) =>
        add(tag, { src: "${elsewhere}", onerror: () => done("refused"), onload: () => done("loaded") })));
      const fetched = fetch("${elsewhere}", { mode: "no-cors" }).then(() => "loaded", () => "refused");
      return [window.hasRun ? "ran" : "refused", ...await Promise.all([...loads, fetched])];
    })()`);
    assert.deepEqual(outcome, Array(4).fill("refused"), path);
  }
  assert.equal(visitsElsewhere, 0);
});
