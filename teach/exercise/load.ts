// Reads an exercise's folder. prepare.ts then runs its solution.

import { basename, dirname, join, resolve } from "node:path";
import { split } from "shlex";
import { kindOf } from "../../emu/js/files.ts";
import { applyFlag, type Flagged, NVCC_FLAGS } from "../../emu/js/flags.ts";
import type { CompilerOptions } from "../../emu/js/options.ts";
import { decodeText, parseJson } from "../../emu/js/text.ts";
import { DEVICES, type DeviceId } from "../../emu/js/types.ts";
import type { FindingCosts, NamedBytes, Test } from "../check/types.ts";
import { isFile } from "./folder.ts";
import { flagsInMakefile } from "./makefile.ts";
import { type ExerciseFile, exerciseSchema, type Settings, VERBATIM } from "./schema.ts";
import { Sources } from "./sources.ts";
import { type ExerciseError, type KeyPath, readYaml, suggestion, type Yaml } from "./yaml.ts";

const DEFAULT_PLAYGROUND = "http://127.0.0.1:8432/";
const LOOKS_LIKE_A_FILE = /^[\w./-]*[a-z][\w./-]*\.(txt|in|dat|csv|raw|bin)$/i;

/** A test before the solution has been run. */
export interface TestPlan extends Omit<Test, "limits" | "budget" | "expected"> {
  settings: Settings;
  /** The words of its arguments and settings that may be files' names. */
  named: string[];
  /** An error at one of the test's settings, wherever it was set. */
  errorAt(key: KeyPath, reason: string): ExerciseError;
}

export interface Exercise {
  folder: string;
  id: string;
  title: string;
  playground: string | null;
  starter: NamedBytes[];
  solution: NamedBytes[];
  harness: NamedBytes[];
  /** The real paths of the solution's files and of exercise.yaml. */
  secrets: string[];
  tests: TestPlan[];
  /** The file beside the exercise that the solution gets when it opens this path. */
  open(name: string): NamedBytes | undefined;
}

/** The exercise's settings or a test's, and where they are in the file. */
interface Level {
  settings: Settings;
  at: KeyPath;
}

const bare = ({ name, content }: NamedBytes): NamedBytes => ({ name, content });

class TestReader {
  readonly #yaml: Yaml<ExerciseFile>;
  readonly #sources: Sources;
  readonly #levels: Level[];
  readonly #index: number;
  readonly settings: Settings;

  constructor(yaml: Yaml<ExerciseFile>, sources: Sources, index: number) {
    const [all, own] = [yaml.value, yaml.value.tests[index]];
    this.#yaml = yaml;
    this.#sources = sources;
    this.#index = index;
    this.#levels = [
      { settings: all, at: [] },
      { settings: own, at: ["tests", index] },
    ];
    const merged = (["findings", "limits", "budget"] as const).map((key) => [key, { ...all[key], ...own[key] }]);
    this.settings = { ...all, ...own, ...Object.fromEntries(merged) };
  }

  #pathOf([key, ...rest]: KeyPath): KeyPath {
    const level = this.#levels.findLast(({ settings }) => key in settings) ?? this.#levels[1];
    return key === undefined ? level.at : [...level.at, key, ...rest];
  }

  /** Turns whatever goes wrong into an error at that key. */
  #at<T>(path: KeyPath, read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw this.#yaml.errorAt(path, (error as Error).message.replace(/; a program's own.*/, ""));
    }
  }

  #named(key: keyof Settings, path: string): NamedBytes {
    const files = this.#sources.given(path, this.#pathOf([key]));
    if (files.length > 1) throw this.#yaml.errorAt(this.#pathOf([key]), `${path} is a folder, and must be a file`);
    return bare(files[0]);
  }

  #device(): CompilerOptions["device"] {
    const { device = "a100" } = this.settings;
    if (/[./]/.test(device)) return this.#named("device", device);
    if (DEVICES.includes(device as DeviceId)) return device as DeviceId;
    throw this.#yaml.errorAt(this.#pathOf(["device"]), `unknown device "${device}"; ${suggestion(device, DEVICES)}`);
  }

  #compiler(): CompilerOptions {
    const flagged: Flagged = { request: { defines: [], undefines: [], includeFolders: [], args: [] } };
    const makefile = this.#sources.open("Makefile") ?? this.#sources.open("makefile");
    const fromMakefile = { settings: { flags: makefile && flagsInMakefile(decodeText(makefile.content)) }, at: [] };
    for (const { settings, at } of this.#yaml.value.flags === undefined
      ? [fromMakefile, ...this.#levels]
      : this.#levels) {
      this.#at([...at, "flags"], () => {
        const { flags = [] } = settings;
        const isOneFlag = (item: string): boolean => /^-D\S/.test(item) && !/\s-/.test(item);
        const rest = Array.isArray(flags)
          ? flags.flatMap((item) => (isOneFlag(item) ? item : split(item)))
          : split(flags);
        for (let word = rest.shift(); word !== undefined; word = rest.shift())
          applyFlag(NVCC_FLAGS, flagged, word, rest);
      });
    }
    const { args: _, defines, ...rest } = flagged.request;
    // A test's macro takes the place of the exercise's.
    const lastOfEach = new Map(defines.map((definition) => [definition.split("=")[0], definition]));
    return {
      ...rest,
      defines: [...lastOfEach.values()],
      device: this.#device(),
    };
  }

  #files(): NamedBytes[] {
    return this.#levels.flatMap(({ settings: { files = [] }, at }) => {
      if (typeof files === "string" || Array.isArray(files)) {
        return [files].flat().flatMap((path, i) => this.#sources.given(path, [...at, "files", i]));
      }
      return Object.entries(files).flatMap(([name, path]) => this.#sources.given(path, [...at, "files", name], name));
    });
  }

  #stdin(): Uint8Array {
    const { stdin = "" } = this.settings;
    if (typeof stdin !== "string") {
      return "file" in stdin ? this.#named("stdin", stdin.file).content : new TextEncoder().encode(stdin.text);
    }
    const isPath = LOOKS_LIKE_A_FILE.test(stdin) || (/^[^\n\0]{1,200}$/.test(stdin) && this.#sources.open(stdin));
    return isPath ? this.#named("stdin", stdin).content : new TextEncoder().encode(stdin);
  }

  #launch(): Test["launch"] {
    const { launch } = this.settings;
    if (typeof launch !== "string") return launch && ({ version: 1, ...launch } as Test["launch"]);
    const { content } = this.#named("launch", launch);
    return this.#at(this.#pathOf(["launch"]), () => parseJson(content));
  }

  #findings(): FindingCosts {
    const share = (cost = ""): number => ({ fail: 1, warn: 0 })[cost] ?? -Number.parseFloat(cost) / 100;
    return Object.fromEntries(Object.entries(this.settings.findings ?? {}).map(([kind, cost]) => [kind, share(cost)]));
  }

  read(): TestPlan {
    const { name = `test ${this.#index + 1}`, points = 1, hidden = false } = this.#yaml.value.tests[this.#index];
    const { args = [], schedules = 1, stdin = "" } = this.settings;
    const words = Array.isArray(args) ? args : this.#at(this.#pathOf(["args"]), () => split(args));
    return {
      name,
      points,
      hidden,
      compiler: this.#compiler(),
      args: words,
      stdin: this.#stdin(),
      data: this.#files().map(bare),
      launch: this.#launch(),
      seeds: Array.isArray(schedules) ? schedules : Array.from({ length: schedules }, (_, seed) => seed),
      findings: this.#findings(),
      settings: this.settings,
      named: [
        ...words.flatMap((word) => word.split(/[,=]/)),
        ...(typeof stdin === "string" ? [stdin] : Object.values(stdin)),
      ],
      errorAt: (key, reason) => this.#yaml.errorAt(key.length > 0 ? this.#pathOf(key) : this.#levels[1].at, reason),
    };
  }
}

/** Its name without any leading number, so that renumbering a course's folders keeps students' work. */
export const idFrom = (folder: string): string => basename(resolve(folder)).replace(/^\d+[-_. ]+(?=.)/, "");

/** `path` is the folder, or its exercise.yaml. */
export function loadExercise(path: string): Exercise {
  const file = isFile(path) ? path : join(path, "exercise.yaml");
  const folder = dirname(file);
  const yaml = readYaml(file, exerciseSchema, { verbatim: VERBATIM });
  const sources = new Sources(folder, yaml);
  const tests = yaml.value.tests.map((_, index) => new TestReader(yaml, sources, index).read());
  for (const [index, { name }] of tests.entries()) {
    if (tests.findIndex((test) => test.name === name) === index) continue;
    throw yaml.errorAt(["tests", index, "name"], `another test is named "${name}" too`);
  }
  // Sources among the exercise's own `files` are compiled with every submission. A test's own can only be headers.
  const { files = [] } = yaml.value;
  const shared = typeof files === "string" || Array.isArray(files) ? [files].flat() : [];
  const isNew = ({ name }: NamedBytes): boolean =>
    ![...sources.harness, ...sources.starter].some((one) => one.name === name);
  sources.harness.push(
    ...shared.flatMap((path) => sources.given(path, [])).filter((one) => kindOf(one.name) && isNew(one)),
  );
  sources.gatherHeaders(tests.flatMap(({ compiler }) => compiler.includeFolders ?? []));

  const id = yaml.value.id ?? idFrom(folder);
  const { title = id, playground = DEFAULT_PLAYGROUND } = yaml.value;
  return {
    folder,
    id,
    title,
    playground: playground || null,
    starter: sources.starter.map(bare),
    solution: sources.solution.map(bare),
    harness: sources.harness.map(bare),
    secrets: sources.secrets,
    tests,
    open(name) {
      const file = sources.open(name);
      return file && bare(file);
    },
  };
}
