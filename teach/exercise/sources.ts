// An exercise's files, and which of them are the student's, the instructor's and secret.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { kindOf } from "../../emu/js/files.ts";
import { baseName, hasMain, includesOf } from "../check/layout.ts";
import type { NamedBytes } from "../check/types.ts";
import { isFile, namesUnder } from "./folder.ts";
import type { ExerciseFile } from "./schema.ts";
import type { KeyPath, Yaml } from "./yaml.ts";

export interface DiskFile extends NamedBytes {
  path: string;
}

const withSlashes = (path: string): string => path.split(sep).join("/");
const isSource = ({ name }: NamedBytes): boolean => kindOf(name) !== undefined;
const isCompiled = ({ name }: NamedBytes): boolean => (kindOf(name) ?? "header") !== "header";

export class Sources {
  readonly starter: DiskFile[];
  readonly solution: DiskFile[];
  readonly harness: DiskFile[];
  /** Where a path that a program opens is looked for. */
  readonly #roots: string[];
  readonly #folder: string;
  readonly #yaml: Yaml<ExerciseFile>;
  readonly #read = new Map<string, Uint8Array>();
  #secrets = new Set<string>();

  constructor(folder: string, yaml: Yaml<ExerciseFile>) {
    const { value } = yaml;
    this.#folder = folder;
    this.#yaml = yaml;
    const folders = [value.starter, value.solution].map((path) => join(folder, path)).filter((path) => !isFile(path));
    this.#roots = [...folders, folder];
    const side = (key: "starter" | "solution"): DiskFile[] => {
      const files = this.#under(value[key], [key]);
      if (!files.some(isSource))
        throw yaml.errorAt([key], `${value[key]} is not, and does not hold, a CUDA or PTX file`);
      return files;
    };
    const [starter, solution] = [side("starter"), side("solution")];
    this.harness = [value.harness ?? []].flat().flatMap((path, i) => this.#listed(path, ["harness", i]));
    const isOwn = (file: DiskFile): boolean => !this.harness.some(({ name }) => name === file.name);
    this.starter = starter.filter(isOwn);
    this.solution = solution.filter(isOwn);
    if (!this.starter.some(isSource) || !this.solution.some(isSource)) {
      throw yaml.errorAt(["harness"], "the harness must leave the starter and the solution a source file of their own");
    }
    const secrets = this.solution.filter((file) => isSource(file) && !this.#isInStarter(file));
    this.#secrets = new Set(
      [join(folder, "exercise.yaml"), ...secrets.map(({ path }) => path)].map((p) => realpathSync(p)),
    );
    this.#dropOtherPrograms();
  }

  /** The paths that no student may see. */
  get secrets(): string[] {
    return [...this.#secrets];
  }

  /** What `files` names: a file or a folder, under its own path or under `as`. */
  given(path: string, key: KeyPath, as?: string): DiskFile[] {
    const files = this.#listed(path, key, as);
    const open = files.filter(({ path }) => !this.#secrets.has(realpathSync(path)));
    if (open.length === 0) throw this.#yaml.errorAt(key, `${path} holds nothing that a submission may be given`);
    return open;
  }

  /** The file that the solution gets when it opens this path. */
  open(name: string): DiskFile | undefined {
    const path = this.#roots.map((root) => resolve(root, name)).find(isFile);
    return path && !this.#secrets.has(realpathSync(path)) ? this.#file(path, name) : undefined;
  }

  /**
   * Adds the headers that lie beside the exercise. Those that the harness or the starter includes are given to every
   * submission, and those that only the solution includes are as secret as it is.
   */
  gatherHeaders(includeFolders: string[]): void {
    const own = [...this.starter, ...this.solution];
    const gather = (files: DiskFile[], into: DiskFile[]): void => {
      for (const file of files) {
        for (const wanted of isSource(file) || into.includes(file) ? includesOf(file) : []) {
          const places = [
            { path: join(dirname(file.path), wanted), name: posix.join(posix.dirname(file.name), wanted) },
            ...[".", ...includeFolders].flatMap((folder) =>
              this.#roots.map((root) => ({ path: join(root, folder, wanted), name: posix.join(folder, wanted) })),
            ),
          ];
          if (places.some(({ name }) => [...own, ...this.harness, ...into].some((one) => one.name === name))) continue;
          const place = places.find(({ path }) => isFile(path));
          if (!place || own.some(({ path }) => resolve(path) === resolve(place.path))) continue;
          const header = this.#file(place.path, place.name);
          for (const list of new Set([files, into])) list.push(header);
        }
      }
    };
    gather([...this.harness, ...this.starter], this.harness);
    const known = this.solution.length;
    gather([...this.solution], this.solution);
    for (const { path } of this.solution.slice(known)) this.#secrets.add(realpathSync(path));
    this.#nameAsIncluded();
  }

  /** A harness may include the student's one file, under a name that is neither the starter's nor the solution's. */
  #nameAsIncluded(): void {
    const slots = this.starter.filter(isSource);
    const isUnmet = (name: string): boolean => !this.harness.some((file) => baseName(file.name) === baseName(name));
    const isSlot = (name: string): boolean => kindOf(name) === kindOf(slots[0].name) && kindOf(name) !== "header";
    const wanted = this.harness.flatMap(includesOf).filter(isUnmet);
    const name = wanted.find((name) => isSlot(name) || name === this.solution[0].name);
    if (slots.length === 1 && name) slots[0].name = baseName(name);
  }

  /** A lab's folder may hold a second program, such as the one that makes its data. */
  #dropOtherPrograms(): void {
    const isLab = (file: DiskFile): boolean => /\.cu$/i.test(file.name) || this.harness.includes(file);
    const mains = [...this.harness, ...this.starter].filter((file) => isCompiled(file) && hasMain(file));
    const others = mains.filter((file) => !isLab(file) && mains.some(isLab));
    for (const files of [this.starter, this.solution]) {
      files.splice(0, files.length, ...files.filter((file) => !others.some(({ name }) => name === file.name)));
    }
  }

  #isInStarter({ path, content }: DiskFile): boolean {
    return this.starter.some((file) => file.path === path || Buffer.compare(file.content, content) === 0);
  }

  #file(path: string, name: string): DiskFile {
    const content = this.#read.get(path) ?? new Uint8Array(readFileSync(path));
    this.#read.set(path, content);
    return { path, name, content };
  }

  /** Named from that folder, or by its last part if it is a file. */
  #under(given: string, key: KeyPath): DiskFile[] {
    const path = resolve(this.#folder, given);
    if (!existsSync(path)) throw this.#yaml.errorAt(key, `there is no ${given} in the exercise's folder`);
    if (isFile(path)) return [this.#file(path, basename(path))];
    return [...namesUnder(path)]
      .filter((name) => isFile(join(path, name)))
      .map((name) => this.#file(join(path, name), name));
  }

  /** Named as a program in the starter's folder, or else in the exercise's, would name them. */
  #listed(given: string, key: KeyPath, as?: string): DiskFile[] {
    const found = this.#roots.toReversed().find((root) => existsSync(resolve(root, given))) ?? this.#folder;
    return this.#under(resolve(found, given) === resolve(this.#folder, given) ? given : resolve(found, given), key).map(
      (file) => {
        if (as !== undefined) return { ...file, name: isFile(resolve(found, given)) ? as : posix.join(as, file.name) };
        const names = this.#roots.map((root) => withSlashes(relative(root, file.path)));
        return { ...file, name: names.find((name) => !name.startsWith("../")) ?? names[names.length - 1] };
      },
    );
  }
}
