import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { COMMANDS } from "../cli/commands.ts";
import type { Report } from "../emu/js/types.ts";
import { call, type Finished, mustSucceed, SHELL_ENV, serve, WARPGLASS } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";

function warpglass(cwd: string, line: string, input?: string): Finished {
  return call(WARPGLASS, line.split(" "), { cwd, input });
}

const FILL = "__global__ void fill(float *out, float step) { out[threadIdx.x] = step * threadIdx.x; }\n";
const mainWith = (threads: number): string =>
  `${FILL}int main() { float *p; cudaMalloc(&p, 16); fill<<<1, ${threads}>>>(p, 1); cudaFree(p); }\n`;

test("a program has the standard streams, its arguments and its exit status", (t) => {
  const echo = `#include <word.h>
    int main(int argc, char **argv) {
      int n;
      scanf("%d", &n);
      printf("%s %s %d\\n", WORD, argv[1], n * TIMES);
      fputs("done\\n", stderr);
      return 3;
    }`;
  const folder = folderWith(t, { "é.cu": echo, "include/word.h": '#define WORD "got"' });
  const line = "run -O2 é.cu -I include -DTIMES=6 -arch=sm_80 -std c++17 -lm -Xcompiler -Wall,-fopenmp -- --help";
  assert.deepEqual(warpglass(folder, line, "7"), { status: 3, stdout: "got --help 42\n", stderr: "done\n" });
});

test("a compile error shows its line and a caret, and exits 65", (t) => {
  const { status, stdout, stderr } = warpglass(
    folderWith(t, { "a.cu": "int main() {\r\n\treturn nope;\r\n}" }),
    "run a.cu",
  );
  assert.deepEqual([status, stdout], [65, ""]);
  assert.match(stderr, /^a\.cu:2:9: error: .*nope.*\n {4}2 \| \treturn nope;\n {6}\| \t {7}\^~~~\n/);
});

test("each way of ending has its exit status, and its status in the report", (t) => {
  const files = { "ok.cu": mainWith(4), "bug.cu": mainWith(5), "loop.cu": "int main() { for (;;); }", "part.cu": FILL };
  const folder = folderWith(t, files);
  const endings = ["ok.cu", "bug.cu", "loop.cu --max-instructions 1e6", "part.cu"].map((words) => {
    const { status } = warpglass(folder, `run ${words} --json report.json`);
    const report: Report = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
    return [status, report.version, report.status, report.launches.length];
  });
  assert.deepEqual(endings, [
    [0, 1, "ok", 1],
    [70, 1, "findings", 1],
    [124, 1, "limit", 0],
    [65, 1, "compile-error", 0],
  ]);
});

const WRONG_USAGE: [string, RegExp][] = [
  ["run", /name at least one file/],
  ["run none.cu", /cannot read none\.cu: there is no such file/],
  ["run a.cu --quick", /unknown option --quick/],
  ["run a.cu --seed", /--seed needs a value/],
  ["run a.cu --seed x", /--seed takes a whole number/],
  ["run a.cu --device a1000", /g80, t4, v100, a100, rtx4090, h100/],
  ["run a.cu --launch a.cu", /cannot read a\.cu: it is not JSON/],
  ["run a.cu --launch old.json", /version must be the number 1/],
  ["run /dev/zero", /it is a device/],
  ["run --json a.cu b.cu", /a\.cu is one of your sources/],
  ["run a.cu --launch old.json --json ./old.json", /one of your sources or inputs/],
  ["a.cu", /try: warpglass run a\.cu/],
  ["nvcc old.json", /neither a source file nor an object/],
  ["serve --port 70000", /--port takes a whole number/],
];

test("wrong usage is explained, and exits 64", (t) => {
  const folder = folderWith(t, { "a.cu": FILL, "old.json": '{ "version": 0 }' });
  for (const [line, message] of WRONG_USAGE) {
    const { status, stderr } = warpglass(folder, line);
    assert.match(stderr, message);
    assert.equal(status, 64, line);
  }
});

test("every command has help with examples", () => {
  for (const name of Object.keys(COMMANDS)) {
    assert.match(mustSucceed(WARPGLASS, [name, "--help"]), new RegExp(`^warpglass ${name}.*Examples:`, "s"));
  }
});

test("a kernel runs from a launch description, as CUDA and as the PTX that we print", (t) => {
  const args = [
    { type: "f32", count: 4 },
    { type: "f32", value: 0.1 },
  ];
  const launch = `\ufeff${JSON.stringify({ version: 1, kernel: "fill", grid: [1], block: [3], args })}`;
  const folder = folderWith(t, { "fill.cu": FILL, "fill.json": launch });
  assert.equal(warpglass(folder, "run fill.cu --launch fill.json").stdout, "out: f32[4] = 0 0.1 0.2 0\n");
  assert.equal(warpglass(folder, "ptx fill.cu -o fill.ptx").status, 0);
  assert.match(warpglass(folder, "run fill.ptx --launch fill.json").stdout, /: f32\[4\] = 0 0\.1 0\.2 0\n$/);
});

test("a program reaches its folder, the files that it is given, and no others", (t) => {
  const probe = `#include "../outside/secret.h"
    int main() {
      char path[99], mode[9];
      while (scanf("%s %s", mode, path) == 2) putchar(fopen(path, mode) ? 'y' : 'n');
    }`;
  const readable = ["work/sub/own.txt", "outside/secret.h", "outside/named.txt", "data/set.txt", "workshop/near.txt"];
  const folder = folderWith(t, { "work/probe.cu": probe, ...Object.fromEntries(readable.map((name) => [name, ""])) });
  symlinkSync("../outside", join(folder, "work/link"));
  symlinkSync("../outside/made.txt", join(folder, "work/dangling"));
  const tries = {
    "r sub/own.txt": "y",
    "w sub/new.txt": "y",
    "r ../outside/named.txt": "y",
    "w ../outside/result.txt": "y",
    "r ../data/set.txt": "y",
    "r ../outside/secret.h": "n",
    "r ../workshop/near.txt": "n",
    "r link/secret.h": "n",
    "w ../outside/made.txt": "n",
    "w dangling": "n",
  };
  const line = "run probe.cu --data ../data -- ../outside/named.txt --out=../outside/result.txt ../outside";
  const { stdout, stderr } = warpglass(join(folder, "work"), line, Object.keys(tries).join("\n"));
  assert.equal(stdout, Object.values(tries).join(""));
  assert.match(stderr, /may not open "\.\.\/outside\/secret\.h"; to allow it, add --data/);
  assert.equal(existsSync(join(folder, "outside/made.txt")), false);
});

test("a lab's Makefile builds and runs with warpglass nvcc, and what it builds stands alone", (t) => {
  const folder = folderWith(t, {
    Makefile: `test: lab\n\t./lab 5\nlab: main.o kernel.o\n\t$(NVCC) -o $@ $^ -lcudart -L/usr/local/cuda/lib64
main.o: src/main.cpp\n\t$(NVCC) -c -O3 -DSTEP=1 -Iinc $<
kernel.o: src/kernel.cu\n\t$(NVCC) -gencode arch=compute_80,code=sm_80 -DSTEP=10 -Iinc -dc $< -o $@\n`,
    "inc/lab.def": "int advance(int);",
    "src/main.cpp": `#include <cstdio>\n#include <cstdlib>\n#include "lab.def"
      int main(int, char **argv) { printf("%d\\n", advance(atoi(argv[1])) + STEP); }`,
    "src/kernel.cu": `#include "lab.def"\n__managed__ int value;\n__global__ void step() { value += STEP; }
      int advance(int x) { value = x; step<<<1, 1>>>(); cudaDeviceSynchronize(); return value; }`,
  });
  assert.equal(
    mustSucceed("make", ["-s", `NVCC='${WARPGLASS}' nvcc`, "test"], { cwd: folder, env: SHELL_ENV }),
    "16\n",
  );
  for (const sources of ["inc", "src"]) rmSync(join(folder, sources), { recursive: true });
  assert.equal(mustSucceed(join(folder, "lab"), ["20"]), "31\n");
  assert.equal(warpglass(folder, "nvcc main.o -o broken").status, 65);
  assert.equal(existsSync(join(folder, "broken")), false);
});

test("a kernel in a C++ file is told of -x cu, which runs it", (t) => {
  const folder = folderWith(t, {
    "a.cpp": `#include <cstdio>
      __global__ void k() { printf("%d\\n", threadIdx.x); }
      int main() { k<<<1, 2>>>(); cudaDeviceSynchronize(); }`,
  });
  const { status, stderr } = warpglass(folder, "run a.cpp");
  assert.equal(status, 65);
  assert.match(stderr, /'threadIdx' belongs to CUDA.*-x cu.*'<<< >>>' belongs to CUDA.*#include <cuda_runtime.h>/s);
  assert.equal(warpglass(folder, "nvcc -x cu a.cpp -run").stdout, "0\n1\n");
});

test("a run that is ended from outside prints what it has found", async (t) => {
  const folder = folderWith(t, {
    "a.cu": `#include <stdio.h>
      __global__ void k(int *x) { *x = threadIdx.x; }
      int main() {
        int *x;
        cudaMalloc(&x, 4), k<<<1, 2>>>(x);
        for (volatile long turn = 0;; turn++) if (turn % 300000000 == 299999999) puts("going"), fflush(stdout);
      }`,
  });
  const run = spawn(WARPGLASS, ["run", "a.cu"], { cwd: folder });
  t.after(() => run.kill("SIGKILL"));
  await once(run.stdout, "data");
  run.kill("SIGTERM");
  const [told, [, signal]] = await Promise.all([text(run.stderr), once(run, "exit")]);
  assert.match(told, /a\.cu:2:\d+: error: .*\[race\]/);
  assert.equal(signal, "SIGTERM");
});

test("serve gives the playground on loopback, and nothing beside it", async (t) => {
  const url = await serve(t, WARPGLASS);
  assert.equal(url.hostname, "127.0.0.1");
  const statusOf = async (path: string): Promise<number> => {
    const [response] = await once(get(url, { path, agent: false }), "response");
    return response.resume().statusCode;
  };
  const paths = [
    "/",
    "/../cli.js",
    "/%2e%2e/cli.js",
    "/..%2fcli.js",
    "/course/../cli.js",
    "/course/..%2fcli.js",
    "/%",
    "/%00",
    "/",
  ];
  const statuses = [];
  for (const path of paths) statuses.push(await statusOf(path));
  assert.deepEqual(statuses, [200, 404, 404, 404, 404, 404, 404, 404, 200]);
});

test("a program makes folders only where it may write", (t) => {
  const maker = `#include <sys/stat.h>
    int main() {
      for (const char *path : {"out", "out/", "out/deep", "../beside", "link/in", "dangling", "maker.cu", "no/parent"})
        putchar(mkdir(path, 0755) ? 'n' : 'y');
      fputs("kept", fopen("out/deep/result.txt", "w"));
    }`;
  const folder = folderWith(t, { "work/maker.cu": maker, "outside/file.txt": "" });
  symlinkSync("../outside", join(folder, "work/link"));
  symlinkSync("../outside/made", join(folder, "work/dangling"));
  assert.equal(warpglass(join(folder, "work"), "run maker.cu").stdout, "yyynnnnn");
  assert.equal(readFileSync(join(folder, "work/out/deep/result.txt"), "utf8"), "kept");
});
