// Builds the playground as static files in build/web.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import lock from "../package-lock.json" with { type: "json" };
import { CONTENT_SECURITY_POLICY } from "../teach/site/policy.ts";
import { LESSON_MODULES, preloads } from "../teach/site/preloads.ts";
import { writeManual } from "./static/manual.ts";

const SITE = "build/web";
const TOOL = /@types|biome|typescript|esbuild|playwright|axe-core|tsx|subset-font|harfbuzz|woff|fontverter/;

/** KaTeX's style sheet, with each font in the one format that all our browsers read. */
function writeMathematics(): void {
  const katex = "node_modules/katex";
  cpSync(`${katex}/dist/fonts`, join(SITE, "math/fonts"), {
    recursive: true,
    filter: (path) => !/\.(ttf|woff)$/.test(path),
  });
  cpSync(`${katex}/dist/katex.min.css`, join(SITE, "math/math.css"));
}

/** Our licence, and those of the libraries and fonts that the site and the command are bundled with. */
function writeLicenses(): void {
  const folders = Object.keys(lock.packages).filter((folder) => !TOOL.test(folder) && existsSync(join(".", folder)));
  const notices = folders.flatMap((folder) =>
    readdirSync(join(".", folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) =>
          `==== ${folder.replace(/.*node_modules\//, "") || "warpglass"}\n\n${readFileSync(join(folder, name))}`,
      ),
  );
  writeFileSync(join(SITE, "licenses.txt"), notices.join("\n"));
}

rmSync(SITE, { recursive: true, force: true });
mkdirSync(SITE, { recursive: true });
const options = {
  outdir: SITE,
  bundle: true,
  minify: true,
  target: ["es2022", "chrome123", "firefox120", "safari17.5"],
  loader: { ".def": "text", ".woff2": "file" },
  logLevel: "warning",
} satisfies BuildOptions;
await build({
  ...options,
  format: "esm",
  entryPoints: [
    { in: "web/app/main.tsx", out: "main" },
    { in: "web/static/style.css", out: "style" },
    { in: "web/lesson/lesson.css", out: "lesson" },
    { in: "web/embed/main.tsx", out: "frame" },
  ],
});

/** Leaves what the script gets by `import()` in files of its own, and gives the names of those that it starts with. */
async function buildInParts(name: string, source: string): Promise<string[]> {
  const { metafile } = await build({
    ...options,
    format: "esm",
    entryPoints: { [name]: source },
    splitting: true,
    chunkNames: `${name}-[hash]`,
    metafile: true,
  });
  const imports = metafile.outputs[`${SITE}/${name}.js`].imports.filter(({ kind }) => kind === "import-statement");
  return [`${name}.js`, ...imports.map(({ path }) => basename(path))];
}

const engineModules = await buildInParts("worker", "web/app/engine/worker.ts");
const lessonModules = await buildInParts("lesson", "web/lesson/main.tsx");
writeFileSync(join(SITE, LESSON_MODULES), JSON.stringify([...lessonModules, ...engineModules]));

// Plain scripts: a module from another origin needs CORS headers, and not every browser takes one as a service worker.
await build({
  ...options,
  entryPoints: {
    embed: "web/embed/element.ts",
    offline: "web/lesson/offline.ts",
    isolation: "web/app/isolation/service-worker.ts",
    helper: "emu/js/browser-helper.ts",
  },
});
for (const page of ["web/static/index.html", "web/embed/embed.html"]) {
  const html = readFileSync(page, "utf8").replace("%policy%", CONTENT_SECURITY_POLICY);
  writeFileSync(join(SITE, basename(page)), html.replace("</head>", `${preloads("", engineModules)}</head>`));
}
writeMathematics();
writeLicenses();
cpSync("web/static/icon.svg", join(SITE, "icon.svg"));
cpSync("build/stripped.wasm", join(SITE, "core.wasm"));
cpSync("examples", join(SITE, "examples"), { recursive: true });
writeManual(SITE);
