// A program compiled in a core. It can be printed and run any number of times.

import { bytesOf, type Core } from "./core.ts";
import { RequestError } from "./errors.ts";
import { kindOf } from "./files.ts";
import { compilerOptionsOf } from "./options.ts";
import { decodeText } from "./text.ts";
import {
  type CheckResult,
  DEVICES,
  type InputFile,
  LANGUAGES,
  type Program,
  type PtxResult,
  type SourceOptions,
} from "./types.ts";

// InputKind in emu/api/api.h.
const DEVICE = 0;
const CUDA = 1;
const PTX = 2;
const KERNELS = 3;

const DEFAULT_DEVICE = "a100";

const isPtx = ({ name }: InputFile): boolean => kindOf(name) === "ptx";

/** A device file holds no prose, so what a word processor has made of its spaces and quotes can be undone. */
const plainly = ({ name, content }: InputFile): InputFile => ({
  name,
  content: decodeText(content)
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/[\u2018\u2019\u201c\u201d]/g, '"'),
});

export class Compilation {
  readonly core: Core;
  readonly pointer: number;
  readonly result: CheckResult;

  constructor(core: Core, program: Program, isDebugged = false) {
    const { device = DEFAULT_DEVICE } = program;
    const id = typeof device === "string" ? device : DEFAULT_DEVICE;
    if (!DEVICES.includes(id)) throw new RequestError(`unknown device "${id}"; choose one of ${DEVICES.join(", ")}`);
    this.core = core;
    this.pointer = core.exports.compilation_create();
    core.exports.compilation_choose_device(this.pointer, this.#put(id));
    if (isDebugged) core.exports.compilation_for_debugger(this.pointer);
    if (typeof device !== "string") this.#add(DEVICE, plainly(device));

    const compiled = program.files.filter(({ name, header }) => !header && kindOf(name) !== "header");
    for (const file of compiled.filter((file) => !isPtx(file))) {
      this.#setOptions(file.options ?? program);
      this.#add(CUDA, file);
    }
    if (!compiled.every(isPtx)) core.exports.compilation_lower(this.pointer);
    for (const file of compiled.filter(isPtx)) this.#add(PTX, file);
    if (program.kernels) this.#add(KERNELS, program.kernels);
    core.exports.compilation_optimize(this.pointer, program.fusedMultiplyAdd ?? true, program.maxRegisters ?? 0);
    if (!program.partial) core.exports.compilation_link(this.pointer);
    this.result = core.json(core.exports.compilation_describe(this.pointer));
  }

  ptx(): PtxResult {
    return this.core.json(this.core.exports.compilation_ptx(this.pointer));
  }

  destroy(): void {
    this.core.exports.compilation_destroy(this.pointer);
  }

  #put(content: string | Uint8Array): number {
    return this.core.put(content, (size) => this.core.exports.compilation_allocate(this.pointer, size));
  }

  #setOptions(options: SourceOptions): void {
    const { exports } = this.core;
    for (const definition of options.defines ?? []) exports.compilation_define(this.pointer, this.#put(definition));
    for (const name of options.undefines ?? []) exports.compilation_undefine(this.pointer, this.#put(name));
    for (const path of options.includeFolders ?? []) exports.compilation_include_folder(this.pointer, this.#put(path));
    const language = options.language ? LANGUAGES.indexOf(options.language) + 1 : 0;
    exports.compilation_dialect(this.pointer, language, options.standard ?? 0, options.fastMath ?? false);
  }

  #add(kind: number, { name, content }: InputFile): void {
    const text = bytesOf(content);
    this.core.exports.compilation_add_file(this.pointer, kind, this.#put(name), this.#put(text), text.length);
  }
}

/** Equal for requests that compile to the same thing from their own files. */
export function programKey(program: Program): string {
  const { files, kernels, partial = false } = program;
  return JSON.stringify([files, kernels, partial, compilerOptionsOf(program)], (_, value) =>
    value instanceof Uint8Array ? [value.join()] : value,
  );
}
