// The files of a request, as a file system in memory.
import { bytesOf } from "./core.ts";
import type { FileSystem, InputFile, RunResult } from "./types.ts";

const KINDS = { cuda: /\.(cu|c|cc|cpp|cxx)$/i, ptx: /\.ptx$/i, header: /\.(h|hh|hpp|hxx|cuh|inc|inl)$/i };

/** Of a source file, by its extension. */
export const kindOf = (name: string): string | undefined =>
  Object.entries(KINDS).find(([, pattern]) => pattern.test(name))?.[0];

/** One spelling for each path: `./a/../b.h` is `b.h`. */
export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

function byName(files: InputFile[]): Map<string, InputFile["content"]> {
  return new Map(files.map(({ name, content }) => [normalize(name), content]));
}

/** Sources can include `sources` and programs can open `data`. All else goes to `outside`, or stays in memory. */
export class RequestFiles implements FileSystem {
  readonly #given: Record<"include" | "data", Map<string, InputFile["content"]>>;
  readonly #written = new Map<string, Uint8Array>();
  readonly #outside?: FileSystem;
  onWrite?: (name: string, content: Uint8Array) => void;

  constructor(sources: InputFile[], data: InputFile[], outside?: FileSystem) {
    this.#given = { include: byName(sources), data: byName(data) };
    this.#outside = outside;
  }

  read(path: string, use: "include" | "data"): Uint8Array | undefined {
    const name = normalize(path);
    const content = (use === "data" ? this.#written.get(name) : undefined) ?? this.#given[use].get(name);
    return content === undefined ? this.#outside?.read(path, use) : bytesOf(content);
  }

  write(path: string, bytes: Uint8Array): boolean {
    const name = normalize(path);
    this.#given.data.delete(name);
    if (this.#outside) return this.#outside.write(path, bytes);
    if (path.endsWith("/")) return true;
    this.#written.set(name, bytes);
    this.onWrite?.(name, bytes);
    return true;
  }

  written(): RunResult["files"] {
    return Array.from(this.#written, ([name, content]) => ({ name, content }));
  }
}

/** Standard input that holds these bytes. */
export function inputFrom(content: string | Uint8Array = ""): (capacity: number) => Uint8Array {
  let rest = bytesOf(content);
  return (capacity) => {
    const next = rest.subarray(0, capacity);
    rest = rest.subarray(capacity);
    return next;
  };
}
