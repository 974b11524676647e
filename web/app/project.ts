// A project: all that the user gives a run. It is what drafts and share links hold, so reading one trusts nothing.
import { split } from "shlex";
import * as z from "zod/mini";
import { compilerOptionsOf } from "../../emu/js/options.ts";
import { DEVICES, LANGUAGES, type LaunchDescription, type Program, SCALAR_TYPES } from "../../emu/js/types.ts";

const scalar = z.union([z.number(), z.string()]);
const type = z.enum(SCALAR_TYPES);
const fill = z.union([z.enum(["zero", "index", "random", "unset"]), z.number(), z.array(scalar)]);

/** Only the shape. The engine checks a launch against its kernel. */
export const launchSchema: z.ZodMiniType<LaunchDescription> = z.object({
  version: z.literal(1),
  kernel: z.string(),
  grid: z.array(z.number()),
  block: z.array(z.number()),
  sharedBytes: z.optional(z.number()),
  args: z.array(
    z.union([
      z.object({ type, value: scalar }),
      z.object({ type, count: z.number(), fill: z.optional(fill), show: z.optional(z.boolean()) }),
      z.object({ bytes: z.array(z.number()) }),
    ]),
  ),
});

export const projectSchema = z.object({
  /** A `header` is only there to be included, whatever its extension. */
  files: z
    .array(z.object({ name: z.string(), content: z.string(), header: z.optional(z.boolean()) }))
    .check(z.minLength(1)),
  /** As typed in a shell. */
  args: z.optional(z.string()),
  input: z.optional(z.string()),
  defines: z.optional(z.array(z.string())),
  includeFolders: z.optional(z.array(z.string())),
  undefines: z.optional(z.array(z.string())),
  language: z.optional(z.enum(LANGUAGES)),
  standard: z.optional(z.int()),
  fastMath: z.optional(z.boolean()),
  fusedMultiplyAdd: z.optional(z.boolean()),
  maxRegisters: z.optional(z.int().check(z.gte(1), z.lte(255))),
  device: z.optional(z.union([z.enum(DEVICES), z.object({ name: z.string(), content: z.string() })])),
  seed: z.optional(z.number()),
  launch: z.optional(launchSchema),
});

export type Project = z.infer<typeof projectSchema>;
export type ProjectFile = Project["files"][number];

/** PTX is known by its first directive, so that it can be pasted into any file. */
const isPtx = ({ content }: ProjectFile): boolean => /^\s*\.(version|target)\s/m.test(content.slice(0, 4096));

/** The file under the extension that suits what it now holds. */
export function named(file: ProjectFile): ProjectFile {
  const [stem, extension] = [file.name.replace(/\.\w+$/, ""), file.name.match(/\.\w+$/)?.[0].toLowerCase()];
  const isCuda = /\b__global__\b|^\s*#include|\bmain\s*\(/m.test(file.content.replace(/\/\/.*/g, ""));
  if (extension === ".cu" && isPtx(file) && !isCuda) return { ...file, name: `${stem}.ptx` };
  if (extension === ".ptx" && !isPtx(file) && isCuda) return { ...file, name: `${stem}.cu` };
  return file;
}

/** The title of a project that has been given none: its kernels, or else its first file. */
export function defaultTitle({ files }: Project): string {
  const kernels = files.flatMap(({ content }) => [...content.matchAll(/(?:__global__\s+void|\.entry)\s+(\w+)/g)]);
  return [...new Set(kernels.map(([, name]) => name))].slice(0, 3).join(", ") || files[0].name;
}

export const linesOf = ({ files }: Project, file: string): string[] =>
  files.find(({ name }) => name === file)?.content.split(/\r\n?|\n/) ?? [];

export const programOf = (project: Project): Program => ({ files: project.files, ...compilerOptionsOf(project) });

export function argumentsOf({ args = "" }: Project): string[] {
  try {
    return split(args);
  } catch {
    throw new Error("The program's arguments have a quote that is never closed.");
  }
}

export function withFile(project: Project, name: string, file: ProjectFile): Project {
  const known = project.files.some((other) => other.name === name);
  return {
    ...project,
    files: known ? project.files.map((other) => (other.name === name ? file : other)) : [...project.files, file],
  };
}

/** The name itself if no file has it, and otherwise one with a number. */
export function freeName({ files }: Project, name: string): string {
  let free = name;
  for (let number = 2; files.some((file) => file.name === free); number++)
    free = name.replace(/(\.\w+)?$/, `-${number}$1`);
  return free;
}
