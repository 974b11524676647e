// Each limit of docs/limits.md is passed, and the command must say which within a cap on processor time and memory.
// So must programs that are small but whose meaning doubles at each step, unless they simply run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runMetered } from "./meter.ts";
import { type Files, headers, inKernel, inMain, inPtx, many, nest } from "./programs.ts";

const MOST_SECONDS = 30;
const MOST_MEGABYTES = 1200;
const DEEP = 20_000;
const RUNS = null;

const doubling = (first: string, next: (i: number, j: number) => string, steps = 40): string =>
  `${first}\n${many(steps, (i) => next(i + 1, i))}`;

const PROGRAMS: [name: string, message: RegExp | typeof RUNS, program: () => Files, ...options: string[]][] = [
  ["a source's size", /too many bytes/, () => " ".repeat(17 << 20)],
  ["a header's size", /too many bytes/, () => ({ "main.cu": '#include "a.h"', "a.h": " ".repeat(17 << 20) })],
  ["a PTX file's size", /too many bytes/, () => inPtx(" ".repeat(65 << 20))],
  ["tokens", /too many tokens/, () => ";".repeat(5e6)],
  [
    "macros that double",
    /too many tokens/,
    () => `${doubling("#define M0", (i, j) => `#define M${i} M${j} M${j}`)}\nM40`,
  ],
  ["a word that doubles", /too many tokens/, () => `#define J(a) a##a\n#define D(a) J(a)\n${nest(40, "D(", "x", ")")}`],
  ["a long string, often", /too large/, () => `#define S "${"a".repeat(1e6)}"\nauto s = ${"S ".repeat(1e5)};`],
  ["macro calls in arguments", /nest too deeply/, () => `#define F(a) a\n${nest(300, "F(", "", ")")}`],
  ["parentheses in #if", /too deeply/, () => `#if ${nest(DEEP, "(", "1", ")")}\n#endif`],
  ["conditions in conditions", RUNS, () => inMain(nest(DEEP, "#if 1\n", "", "#endif\n"))],
  ["a header that includes itself", /nests too deeply/, () => '#include "main.cu"'],
  [
    "headers that double",
    /too many tokens/,
    () => ({
      "main.cu": '#include "0.h"',
      ...headers(40, (i) => `#include "${i + 1}.h"\n`.repeat(2)),
      "40.h": "",
    }),
  ],

  [
    "files",
    /too many files/,
    () => ({ "main.cu": many(10_001, (i) => `#include "${i}.h"`), ...headers(10_001, () => "") }),
  ],

  ["parentheses", /deep/, () => inMain(`x = ${nest(DEEP, "(", "1", ")")};`)],
  ["a long sum", /deep/, () => inMain(`x = x${" + x".repeat(DEEP)};`)],
  ["blocks", /deep/, () => inMain(nest(DEEP, "{", "", "}"))],
  ["else-if", /deep/, () => inMain(nest(DEEP, "if (x) x++; else ", ";"))],
  ["a long else-if", RUNS, () => inKernel(many(1000, (i) => `if (x == ${i}) x += x >> ${i % 31};`, " else "))],
  ["cases that share a statement", RUNS, () => inMain(`switch (x) { ${many(DEEP, (i) => `case ${i}:`)} x++; }`)],
  [
    "namespaces that all use one another",
    RUNS,
    () =>
      inMain(
        "using namespace n0; x = abs(x);",
        many(60, (i) => `namespace n${i} {}`) +
          many(60, (i) => `namespace n${i} { ${many(60, (j) => `using namespace n${j};`)} }`),
      ),
  ],
  ["lambdas", /deep/, () => inMain(nest(DEEP, "[] { ", "", " }();"))],
  ["namespaces", /deep/, () => nest(DEEP, "namespace n { ", "", " }")],
  ["a namespace's path", /deep/, () => `namespace ${nest(1e5, "n::", "n")} { int f() { return 1; } }`],
  ["pointers", /deep/, () => `int ${nest(DEEP, "*", "p;")}`],
  [
    "pointers by typedef",
    /deep/,
    () =>
      inMain(
        "T100000 p;",
        doubling("typedef int T0;", (i, j) => `typedef T${j} *T${i};`, 1e5),
      ),
  ],
  [
    "members in members",
    /deep/,
    () =>
      inMain(
        "S100000 s;",
        doubling("struct S0 {};", (i, j) => `struct S${i} { S${j} s; };`, 1e5),
      ),
  ],
  ["braces", /deep/, () => `int a = ${nest(DEEP, "{", "1", "}")};`],
  ["template arguments", /deep/, () => `template <class T> struct S {}; ${nest(DEEP, "S<", "int", " >")} s;`],
  [
    "bases that double",
    /bases/,
    () => doubling("struct S0 {};", (i, j) => `struct T${j} : S${j} {}; struct S${i} : S${j}, T${j} {};`),
  ],
  [
    "members that double",
    RUNS,
    () =>
      inMain(
        "S40 *p = nullptr; x += sizeof *p > 0;",
        doubling("struct S0 { char c; };", (i, j) => `struct S${i} { S${j} a, b; };`),
      ),
  ],
  [
    "types that double",
    RUNS,
    () =>
      inMain(
        "T40 t; f(t);",
        doubling(
          "template <class, class> struct P {}; template <class T> void f(T) {} typedef int T0;",
          (i, j) => `typedef P<T${j}, T${j}> T${i};`,
        ),
      ),
  ],
  [
    "patterns that double",
    /parts/,
    () =>
      inMain(
        "T40<int> t; f(t);",
        `${doubling(
          "template <class, class> struct P {}; template <class T> using T0 = T;",
          (i, j) => `template <class T> using T${i} = P<T${j}<T>, T${j}<T>>;`,
        )} template <class T> void f(T40<T>) {}`,
      ),
  ],
  [
    "default arguments that double",
    /too large/,
    () =>
      inMain(
        "f40();",
        doubling("int f0() { return 1; }", (i, j) => `int f${i}(int a = f${j}() + f${j}()) { return a; }`),
      ),
  ],
  ["a pack that doubles", /too large/, () => "template <class... T> struct S : S<T..., T...> {}; S<int> s;"],
  ["an endless template", /deep/, () => inMain("f<0>();", "template <int N> void f() { f<N + 1>(); }")],
  [
    "instances that double",
    /instances/,
    () =>
      "template <long N, int D> struct S { S<2 * N, D - 1> a; S<2 * N + 1, D - 1> b; }; template <long N> struct S<N, 0> {}; S<1, 40> s;",
  ],
  ["an endless constant", /steps/, () => "constexpr int f() { for (;;) {} } constexpr int c = f();"],
  [
    "many long constants",
    /file.s constants/,
    () => `constexpr int f() { for (;;) {} } ${many(1000, (i) => `int c${i} = f();`)} constexpr int c = f();`,
  ],
  [
    "a constant that copies",
    /steps/,
    () =>
      "struct S { int a[1 << 22]; }; constexpr int f() { S s{}, t{}; s.a[(1 << 22) - 1] = 1; for (;;) t = s; } constexpr int c = f();",
  ],
  ["a constant's recursion", /deep/, () => "constexpr int f(int n) { return f(n + 1); } constexpr int c = f(0);"],
  [
    "calls that double when inlined",
    RUNS,
    () =>
      inKernel(
        "if (x) x = f40(x);",
        doubling(
          "__device__ int f0(int x) { return x * x; }",
          (i, j) => `__device__ __forceinline__ int f${i}(int x) { return f${j}(f${j}(x)); }`,
        ),
      ),
  ],
  [
    "loops to unroll",
    RUNS,
    () => inKernel(`if (x) ${nest(8, '_Pragma("unroll") for (int i = 0; i < 64; i++) ', "x = x * x + i;")}`),
  ],
  [
    "cleanups at many exits",
    /too large|instructions/,
    () =>
      inMain(
        many(3000, (i) => `S s${i}; if (x == -${i}) return 1;`),
        'struct S { ~S() { puts(""); } };',
      ),
  ],
  ["instructions", /instructions/, () => inMain("x = x * x / x;".repeat(3e5))],
  ["braces in PTX", /deep/, () => inPtx(nest(DEEP, "{", "", "}"))],
  ["instructions in PTX", /instructions/, () => inPtx("not.b32 %x, %x;".repeat(1.1e6))],

  [
    "running for ever",
    /instructions/,
    () => inKernel("while (x != 1) p[threadIdx.x] = x += 2;"),
    "--max-instructions",
    "1000000",
  ],
  [
    "the program's memory",
    /limit of 64 MiB/,
    () => inMain("for (;;) memset(malloc(1 << 20), x, 1 << 20);"),
    "--max-memory",
    "64",
  ],
  ["a huge variable", /can hold/, () => inMain("x = a[x];", "char a[1L << 40];")],
  ["allocations", /allocations/, () => inMain("while (malloc(1)) x++;")],
  [
    "recursion on the host",
    /stack|recurs/,
    () => inMain("x = f(x);", "int f(int x) { return x ? f(x + 1) / 2 + rand() : 0; }"),
  ],
  [
    "recursion in a kernel",
    /recurs/,
    () => inKernel("x = f(x + 1);", "__device__ int f(int x) { return x ? f(x + 1) / x : 0; }"),
  ],
  ["output", /printed/, () => inMain('for (;;) printf("%1000000d", x);')],
  ["open files", /open/, () => inMain('while (fopen("main.cu", "r")) x++;')],
  ["streams", /streams/, () => inMain("for (cudaStream_t s;;) cudaStreamCreate(&s);")],
  ["events", /events/, () => inMain("for (cudaEvent_t e;;) cudaEventCreate(&e);")],
];

for (const [name, message, program, ...options] of PROGRAMS) {
  test(name, () => {
    const { status, report, megabytes } = runMetered(program(), options, MOST_SECONDS);
    const errors = report.diagnostics.filter(({ severity }) => severity === "error");
    const said = errors.map((error) => `${error.kind}: ${error.message}`).join("\n");
    assert.equal(status, message ? 124 : 0, said);
    if (message) assert.match(said, new RegExp(`^limit: .*(${message.source}).*$`));
    assert.ok(megabytes < MOST_MEGABYTES, `it took ${megabytes} MB`);
  });
}

for (const [name, program] of [
  ["errors", inMain(many(DEEP, (i) => `missing${i}++;`))],
  ["errors in PTX", inPtx(many(DEEP, (i) => `mov.u32 %x, missing${i};`))],
  ["findings", inMain(`int *p = new int[1]; ${many(300, (i) => `p[x + ${i}] = 0;`)}`)],
] as const) {
  test(`the report keeps the first 100 ${name}`, () => {
    assert.equal(runMetered(program, [], MOST_SECONDS).report.diagnostics.length, 100);
  });
}
