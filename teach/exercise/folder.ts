// Files and folders on the disk.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** What systems, editors and compilers leave lying about. */
const LITTER = /(^|\/)(\.[^/]*|__MACOSX|node_modules|Thumbs\.db|a\.out)(\/|$)|(~|#|\.(o|obj|exe|so|a|swp|pdf|docx?))$/i;

export const isLitter = (name: string): boolean => LITTER.test(name);

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** A folder is within itself. */
export const isWithin = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** By code unit, so that no locale changes an order. */
export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** The names of the files below a folder, in order. Links count as files, and are for the caller to follow or not. */
export function* namesUnder(folder: string, prefix = ""): Generator<string> {
  const entries = readdirSync(join(folder, prefix), { withFileTypes: true }).sort((a, b) => byText(a.name, b.name));
  for (const entry of entries) {
    const name = prefix + entry.name;
    if (isLitter(name)) continue;
    if (entry.isDirectory()) yield* namesUnder(folder, `${name}/`);
    else yield name;
  }
}
