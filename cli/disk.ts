// The files that the command reads and writes, and the part of the disk that a program may reach.

import { lstatSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { parseJson } from "../emu/js/text.ts";
import type { FileSystem, InputFile } from "../emu/js/types.ts";
import { UsageError } from "./status.ts";
import { STDERR, write } from "./terminal.ts";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function orRefuse<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new UsageError(`cannot ${what}: ${REASONS[code] ?? message}`);
  }
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function readNamedFile(name: string): InputFile & { content: Buffer } {
  return orRefuse(`read ${name}`, () => {
    if (statSync(name).isCharacterDevice()) throw new Error("it is a device, not a file");
    return { name, content: readFileSync(name) };
  });
}

export function writeNamedFile(name: string, content: string): void {
  orRefuse(`write ${name}`, () => writeFileSync(name, content));
}

export function readJson<T>(name: string): T {
  const { content } = readNamedFile(name);
  return orRefuse(`read ${name}`, () => parseJson(content));
}

/** Devices and pipes are left alone: they may never end. */
function readRegularFile(path: string): Uint8Array | undefined {
  return attempt(() => (statSync(path).isFile() ? readFileSync(path) : undefined));
}

/** Where a path leads once links are followed, even if its last part is yet to be made. */
function destination(path: string): string | undefined {
  return attempt(() => {
    const exists = lstatSync(path, { throwIfNoEntry: false });
    return exists ? realpathSync.native(path) : join(realpathSync.native(dirname(path)), basename(path));
  });
}

/** For compiling alone: `#include` reaches any path, as with nvcc. */
export const includes: FileSystem = {
  read: (path, use) => (use === "include" ? readRegularFile(path) : undefined),
  write: () => false,
};

/** A program reaches the working folder and below, the files that its arguments name, and `data`. */
export function reachOf(args: string[], data: string[]): FileSystem {
  const trees = [".", ...data].map((path) => orRefuse(`read ${path}`, () => realpathSync.native(path)));
  const named = args.flatMap((word) => [word, word.slice(word.indexOf("=") + 1)]).map(destination);
  const refused = new Set<string>();

  function reach(path: string): string | undefined {
    const place = destination(path);
    if (!place || named.includes(place)) return place;
    if (trees.some((tree) => join(place, sep).startsWith(join(tree, sep)))) return place;
    if (!refused.has(place)) {
      const cure = `to allow it, add --data ${JSON.stringify(dirname(resolve(path)))}`;
      write(STDERR, `warpglass: note: the program may not open ${JSON.stringify(path)}; ${cure}\n`);
    }
    refused.add(place);
    return undefined;
  }

  return {
    read(path, use) {
      const place = use === "include" ? path : reach(path);
      return place === undefined ? undefined : readRegularFile(place);
    },
    write(path, bytes) {
      const isFolder = path.endsWith("/");
      const place = reach(path.replace(/(?<=.)\/+$/, ""));
      if (!place || (!isFolder && statSync(place, { throwIfNoEntry: false })?.isFile() === false)) return false;
      const written = attempt(() => {
        if (isFolder) mkdirSync(place, { recursive: true });
        else writeFileSync(place, bytes);
        return true;
      });
      return written ?? false;
    },
  };
}
