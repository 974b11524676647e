// Packs the fragment of a link to the playground. web/app/storage/links.ts has its shape, and reads it.
import { gzipSync, strFromU8, strToU8 } from "fflate";
import type { InputFile } from "../../emu/js/types.ts";

export const FRAGMENT_PREFIX = "#v1=";
/** With more than this in its files, a link is of more trouble than use. */
export const MOST_LINKED_BYTES = 256 << 10;

/** Data files as a link holds them, with a character for each byte. */
export const packData = (data: readonly InputFile[]): { name: string; bytes: string }[] =>
  data.map(({ name, content }) => ({
    name,
    bytes: strFromU8(typeof content === "string" ? strToU8(content) : content, true),
  }));

export function packFragment<Shared extends { project: object }>(shared: Shared): string {
  const packed = gzipSync(strToU8(JSON.stringify(shared)), { level: 9, mtime: 0 });
  const base64 = btoa(strFromU8(packed, true));
  return FRAGMENT_PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
