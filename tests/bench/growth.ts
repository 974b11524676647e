// What it costs to compile and run programs of each shape at one size and at ten times that, less an empty program's.
// Usage: make bench-growth [ONLY=WORD]
import { runMetered } from "../limits/meter.ts";
import { type Files, headers, inKernel, inMain, inPtx, many } from "../limits/programs.ts";

const MOST_SECONDS = 30;
const step = (i: number) => `x = x * 3 + (x >> ${i % 31});`;
const chain = (n: number) => many(n, (i) => `if (x == ${i * 7}) x += x >> ${i % 31};`, "\nelse ");
const cases = (n: number) => `switch (x) {\n${many(n, (i) => `case ${i * 3}: x += x >> ${i % 31}; break;`)}\n}`;
const calls = (n: number, name: (i: number) => string) => many(n, (i) => `x = ${name(i)}(x);`);

/** Each has the smaller size, and the program for a size. */
const SHAPES: Record<string, [number, (n: number) => Files]> = {
  functions: [
    2000,
    (n) =>
      inMain(
        calls(n, (i) => `f${i}`),
        many(n, (i) => `int f${i}(int x) { ${step(i)} return x; }`),
      ),
  ],
  kernels: [
    500,
    (n) =>
      inMain(
        "",
        many(n, (i) => `__global__ void k${i}(int *p) { p[threadIdx.x] = ${i}; }`),
      ),
  ],
  "launched kernels": [
    100,
    (n) =>
      inMain(
        many(n, (i) => `k${i}<<<1, 1>>>();`),
        many(n, (i) => `__global__ void k${i}() {}`),
      ),
  ],
  "long function": [3000, (n) => inMain(many(n, step))],
  "long kernel": [500, (n) => inKernel(many(n, (i) => `x += p[threadIdx.x + ${32 + i}];`))],
  locals: [2000, (n) => inMain(`int v0 = x;${many(n, (i) => `int v${i + 1} = v${i} * x;`)} x = v${n};`)],
  branches: [1000, (n) => inMain(many(n, (i) => `if (x & ${i}) printf("a"); else x++;`))],
  "branches in a kernel": [200, (n) => inKernel(many(n, (i) => `if (x & ${i}) p[threadIdx.x + 32] = x; else x++;`))],
  loops: [300, (n) => inMain(many(n, () => "for (int i = 0; i < (x & 3); i++) x += i;"))],
  "else-if chain": [120, (n) => inMain(chain(n))],
  "else-if chain in a kernel": [120, (n) => inKernel(chain(n))],
  switch: [1500, (n) => inMain(cases(n))],
  "switch in a kernel": [300, (n) => inKernel(cases(n))],
  labels: [1000, (n) => inMain(`${many(n, (i) => `l${i}: if (x++ == -${i}) goto l${i + 1}; x ^= 1;`)} l${n}:;`)],
  objects: [
    200,
    (n) =>
      inMain(
        many(n, (i) => `string s${i} = "a"; x += s${i}.size();`),
        "#include <string>\nusing std::string;",
      ),
  ],
  initializer: [100_000, (n) => inMain("x = a[x];", `float a[] = {${many(n, (i) => `${i}.5f`, ",")}};`)],
  "local initializer": [10_000, (n) => inMain(`int a[] = {${many(n, String, ",")}}; x = a[x];`)],
  strings: [5000, (n) => inMain("x = *a[x];", `const char *a[] = {${many(n, (i) => `"${i}"`, ",")}};`)],
  globals: [
    5000,
    (n) =>
      inMain(
        "",
        many(n, (i) => `int g${i} = ${i};`),
      ),
  ],
  fields: [
    2000,
    (n) => inMain(`static S s; ${many(n, (i) => `x += s.f${i};`)}`, `struct S {${many(n, (i) => `int f${i};`)}};`),
  ],
  enumerators: [10_000, (n) => inMain("", `enum E {${many(n, (i) => `e${i}`, ",")}};`)],
  classes: [
    2000,
    (n) =>
      inMain(
        "",
        many(n, (i) => `struct S${i} { int a; int f() { return a; } };`),
      ),
  ],
  lambdas: [500, (n) => inMain(many(n, (i) => `x = [=] { return x + ${i}; }();`))],
  instances: [
    1500,
    (n) =>
      inMain(
        calls(n, (i) => `f<${i}>`),
        "template <int N> struct S { enum { V = N }; }; template <int N> int f(int x) { return x * x + S<N>::V; }",
      ),
  ],
  macros: [
    10_000,
    (n) =>
      inMain(
        "",
        many(n, (i) => `#define M${i}(a) (a + ${i})\nstatic_assert(M${i}(1), "");`),
      ),
  ],
  headers: [
    500,
    (n) => ({
      "main.cu": inMain(
        "",
        many(n, (i) => `#include "${i}.h"`),
      ),
      ...headers(n, (i) => `#pragma once\nint g${i};`),
    }),
  ],
  "one long line": [3000, (n) => inMain(many(n, () => "x += __LINE__ * x;", " "))],
  "PTX, long kernel": [
    10_000,
    (n) => inPtx(many(n, (i) => `mad.lo.u32 %r${i}, %x, %x, ${i}; xor.b32 %x, %x, %r${i};`)),
  ],
  "PTX, branches": [
    500,
    (n) =>
      inPtx(
        many(n, (i) => `setp.eq.u32 %p, %x, ${i}; @%p bra l${i}; st.global.u32 [%a], %x; add.u32 %x, %x, 3; l${i}:`),
      ),
  ],
  "PTX, kernels": [
    2000,
    (n) =>
      inPtx(
        "",
        many(n, (i) => `.visible .entry k${i}() { .reg .b32 %r; mov.u32 %r, 1; ret; }`),
      ),
  ],
  "PTX, initializer": [100_000, (n) => inPtx("", `.global .u32 a[${n}] = {${many(n, String, ",")}};`)],
};

const empty = runMetered(inMain(""), [], MOST_SECONDS);

function cell(program: Files): string {
  try {
    const { status, report, seconds, megabytes } = runMetered(program, [], MOST_SECONDS);
    if (status) return report.diagnostics[0].message;
    return `${(seconds - empty.seconds).toFixed(2)} s, ${(megabytes - empty.megabytes).toFixed(0)} MB`;
  } catch (error) {
    return (error as Error).message.split("\n")[0];
  }
}

console.log("| Shape | Size | Cost | At ten times the size |\n|---|---|---|---|");
for (const [name, [size, program]] of Object.entries(SHAPES)) {
  if (!name.match(process.argv[2] ?? "")) continue;
  console.log(`| ${name} | ${size} | ${cell(program(size))} | ${cell(program(10 * size))} |`);
}
