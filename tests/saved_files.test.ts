// Sources and headers as people save them: each gives the same as a clean one, or one message that names the cause.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./support/engine.ts";

const clean = `// Caf\u00e9
#include <cstdio>
#define TWICE(x) \\
  (2 * (x))
__global__ void kernel(int n) { printf("%d %d\\n", TWICE(n) - 1, __LINE__); }
int main() {
  kernel<<<1, 1>>>(2);
  cudaDeviceSynchronize();
}
`;

type Content = string | Uint8Array;

const SAME: Record<string, Content> = {
  "CRLF and a byte-order mark": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
  "CR, and no last newline": clean.trimEnd().replaceAll("\n", "\r"),
  "Latin-1": Buffer.from(clean, "latin1"),
  "GBK that ends in a backslash's byte": Buffer.from(clean.replace("\u00e9", "\x81\\"), "latin1"),
  "Visual Studio's launch": clean.replace("<<<1, 1>>>", " << <1, 1 >> > "),
  "Visual Studio's includes": clean.replace("<cstdio>", '"device_launch_parameters.h"'),
  "a notebook's cell": clean.replace(/.*/, "%%writefile main.cu"),
};

const NAMED: [string, Content, RegExp][] = [
  ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le"), /UTF-16/],
  ["UTF-16 with no mark", Buffer.from(clean, "utf16le").swap16(), /UTF-16/],
  ["a word processor's file", Buffer.from("PK\x03\x04\x14\0\xa0\x81", "latin1"), /document/],
  ["rich text", "{\\rtf1\\ansi int main() \\{\\}}", /document/],
  ["a web page", "<!DOCTYPE html>\n<html></html>", /web page/],
  ["a notebook", '{\n "cells": []\n}', /notebook/],
  ["a notebook's command", `${clean}!nvcc main.cu`, /notebook/],
  ["a fence", `\`\`\`cuda\n${clean}\`\`\``, /Markdown/],
  ["a listing", clean.replace(/^/gm, "10  "), /numbers/],
  ["colour codes", `\x1b[01m${clean}`, /colour/],
  ["escapes", clean.replace("<<<", "&lt;&lt;&lt;"), /escaped/],
  ["a conflict", `<<<<<<< HEAD\n${clean}=======\n>>>>>>> main\n`, /conflict/],
  ["a pasted dash", clean.replace("-", "\u2013"), /dash/],
];

const FORMS = {
  source: (content: Content) => [{ name: "lab \u00e9.CU", content }],
  header: (content: Content) => [
    { name: "main.cu", content: '#include "lab \u00e9.h"' },
    { name: "lab \u00e9.h", content },
  ],
};

for (const [form, filesOf] of Object.entries(FORMS)) {
  for (const [name, content] of Object.entries(SAME)) {
    test(`a ${form} with ${name} runs the same`, async () => {
      const { stdout, report } = await run({ files: filesOf(content) });
      assert.deepEqual([stdout, report.diagnostics], ["3 5\n", []]);
    });
  }
  for (const [name, content, cause] of NAMED) {
    test(`${name} as a ${form} is named`, async () => {
      const { diagnostics } = (await run({ files: filesOf(content) })).report;
      assert.equal(diagnostics.length, 1, JSON.stringify(diagnostics));
      assert.match(diagnostics[0].message, cause);
      assert.match(diagnostics[0].file ?? "", /lab/);
    });
  }
}
