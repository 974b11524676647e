// Bundles the command and the JavaScript API into build/.
import { writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "esbuild";

const shared = { bundle: true, target: "es2022", logLevel: "warning" };

// Node starts CommonJS sooner than a module.
const command = { ...shared, platform: "node", format: "cjs", define: { "import.meta.dirname": "__dirname" } };

// Commands with large libraries are bundled apart, since Node reads all of a file before it runs any.
const APART = ["cli/course/teaching.ts", "cli/grading/grader.ts"];
const bundleOf = (path) => basename(path).replace(/ts$/, "js");
const keepApart = {
  name: "keep apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\.ts$/ }, ({ path, resolveDir }) =>
      APART.some((entry) => resolve(entry) === resolve(resolveDir, path))
        ? { path: `./${bundleOf(path)}`, external: true }
        : null,
    ),
};

await Promise.all([
  build({
    ...command,
    entryPoints: ["cli/main.ts"],
    outfile: "build/cli.js",
    banner: { js: "#!/usr/bin/env node" },
    plugins: [keepApart],
    supported: { "dynamic-import": false },
  }),
  ...APART.map((entry) => build({ ...command, entryPoints: [entry], outfile: `build/${bundleOf(entry)}` })),
  build({ ...command, entryPoints: ["emu/js/node-helper.ts"], outfile: "build/helper.js" }),
  build({ ...shared, entryPoints: ["emu/js/node.ts"], outfile: "build/node.mjs", platform: "node", format: "esm" }),
  build({ ...shared, entryPoints: ["emu/js/browser.ts"], outfile: "build/browser.mjs", format: "esm" }),
]);

writeFileSync("build/package.json", '{ "type": "commonjs" }\n');

// Both a shell script and JavaScript. Where NODE_EXTRA_CA_CERTS is set, Node 20 reads every certificate before it
// starts, and Warpglass makes no connections.
const launcher = `#!/bin/sh
":" //; unset NODE_EXTRA_CA_CERTS; exec node "$0" "$@"
require("./cli.js");
`;
writeFileSync("build/warpglass", launcher, { mode: 0o755 });
