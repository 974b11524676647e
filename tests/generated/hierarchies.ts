// Random classes with bases. The program prints their layouts, and what a copy into each base leaves of the object.
import { Dice } from "./dice.ts";

const SCALARS = ["char", "char", "short", "int", "double"];
const CLASSES = 40;

interface Class {
  name: string;
  ancestors: string[]; // with itself, once for each subobject
  bases: Class[];
  fields: string[]; // those that have an address
  text: string;
}

function member(dice: Dice, name: string, earlier: Class[]): string {
  return dice.make(
    () => `${dice.pick(SCALARS)} ${name};`,
    () => `${dice.pick(SCALARS)} ${name};`,
    () => `char ${name}[${dice.pick([1, 3, 5, 301])}];`,
    () => `${dice.pick(SCALARS)} ${name}${dice.oneIn(3) ? " = 1" : ""};`,
    () => `${earlier.length ? dice.pick(earlier).name : "char"} ${name}${dice.oneIn(4) ? "[2]" : ""};`,
    () => `${dice.pick(["unsigned", "unsigned char", "unsigned long"])} ${name} : ${1 + dice.below(8)};`,
  );
}

function trait(dice: Dice, name: string): string {
  return dice.pick([
    `${name}() {}`,
    `${name}() = default;`,
    `~${name}() {}`,
    `~${name}() = default;`,
    `${name} &operator=(const ${name} &) = default;`,
    `void operator=(int) {}`,
    `virtual void of${name}() {}`,
    `private: char hidden; public:`,
  ]);
}

function makeClass(dice: Dice, name: string, earlier: Class[]): Class {
  const small = earlier.filter(({ ancestors }) => ancestors.length < 5);
  const bases = small.length && !dice.oneIn(3) ? [...new Set(dice.several(3, () => dice.pick(small)))] : [];
  const members = dice.oneIn(3) ? [] : dice.several(3, (i) => member(dice, `m${i}`, earlier.slice(0, 12)));
  const aligned = dice.oneIn(12) ? "__attribute__((aligned(16))) " : "";
  const heading = bases.length ? ` : ${bases.map((base) => base.name).join(", ")}` : "";
  const text = `struct ${aligned}${name}${heading} { ${dice.oneIn(2) ? trait(dice, name) : ""} ${members.join(" ")} };`;
  return {
    name,
    ancestors: [name, ...bases.flatMap((base) => base.ancestors)],
    bases,
    fields: members.flatMap((each, i) => (each.includes(":") ? [] : [`m${i}`])),
    text: dice.oneIn(10) ? `#pragma pack(push, ${dice.pick([1, 2, 4])})\n${text}\n#pragma pack(pop)` : text,
  };
}

function report({ name, ancestors, bases, fields }: Class): string {
  const unique = bases.filter((base) => ancestors.indexOf(base.name) === ancestors.lastIndexOf(base.name));
  const first = (field: string): string => `*(char *)&x.${field}`;
  return [
    `{ static ${name} x; printf("${name} %zu %zu:", sizeof x, alignof(${name}));`,
    ...unique.map((base) => `printf(" %td", (char *)(${base.name} *)&x - (char *)&x);`),
    ...fields.map((field) => `printf(" %td", (char *)&x.${field} - (char *)&x);`),
    ...fields.slice(0, 1).map((field) => `char kept = ${first(field)}; ${first(field)} = 7;`),
    ...unique.map((base) => `{ static ${base.name} blank; (${base.name} &)x = blank; }`),
    ...fields.slice(0, 1).map((field) => `printf(" keeps %d", ${first(field)}); ${first(field)} = kept;`),
    `puts(""); }`,
  ].join("\n  ");
}

export function generateHierarchies(seed: number): string {
  const dice = new Dice(seed);
  const classes: Class[] = [];
  for (let i = 0; i < CLASSES; i++) classes.push(makeClass(dice, `C${i}`, classes));
  const definitions = classes.map(({ text }) => text).join("\n");
  return `#include <stdio.h>\n${definitions}\nint main() {\n  ${classes.map(report).join("\n  ")}\n}\n`;
}
