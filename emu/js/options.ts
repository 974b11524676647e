// The parts of a program that say how to compile it, for whatever must pass them on.
import { decodeText } from "./text.ts";
import type { DeviceId, Program, SourceOptions } from "./types.ts";

export type CompilerOptions = Omit<Program, "files" | "kernels" | "partial">;

export function sourceOptionsOf(program: SourceOptions): SourceOptions {
  const { defines, undefines, includeFolders, language, standard, fastMath } = program;
  return { defines, undefines, includeFolders, language, standard, fastMath };
}

export function compilerOptionsOf(program: CompilerOptions): CompilerOptions {
  const { device, fusedMultiplyAdd, maxRegisters } = program;
  return { ...sourceOptionsOf(program), device, fusedMultiplyAdd, maxRegisters };
}

/** With a device file as text, so that they can be stored as JSON. */
export function storedOptionsOf(
  program: CompilerOptions,
): CompilerOptions & { device?: DeviceId | { content: string } } {
  const { device, ...rest } = compilerOptionsOf(program);
  return {
    ...rest,
    device: typeof device === "object" ? { name: device.name, content: decodeText(device.content) } : device,
  };
}
