// Files from the user's disk.

import { strToU8, zipSync } from "fflate";
import { kindOf } from "../../emu/js/files.ts";
import { decodeText } from "../../emu/js/text.ts";
import type { InputFile } from "../../emu/js/types.ts";
import { bytes } from "../views/format.ts";
import { download } from "../views/parts/download.ts";
import { freeName, type Project, type ProjectFile, withFile } from "./project.ts";
import type { Session } from "./session.ts";

const MOST_SOURCE_BYTES = 4 << 20;
const MOST_DATA_BYTES = 128 << 20;

export function chooseFiles(take: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  input.click();
}

/** Sorts files into sources and data. Throws, before reading any, if they are too large. */
export async function readFiles(files: File[]): Promise<{ sources: ProjectFile[]; data: InputFile[] }> {
  async function read(isSource: boolean, most: number): Promise<{ name: string; content: Uint8Array }[]> {
    const chosen = files.filter(({ name }) => Boolean(kindOf(name)) === isSource);
    const size = chosen.reduce((sum, file) => sum + file.size, 0);
    if (size > most)
      throw new Error(
        `These ${isSource ? "source" : "data"} files hold ${bytes(size)}, and the page opens up to ${bytes(most)} at a time.`,
      );
    return Promise.all(
      chosen.map(async (file) => ({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) })),
    );
  }
  const sources = (await read(true, MOST_SOURCE_BYTES)).map(({ name, content }) => ({
    name,
    content: decodeText(content),
  }));
  return { sources, data: await read(false, MOST_DATA_BYTES) };
}

/** A source never replaces one of the same name. */
export function addSource(session: Session, { name: wanted, content }: ProjectFile): void {
  const name = freeName(session.project.value, wanted);
  session.edit(withFile(session.project.value, name, { name, content }));
  session.fileName.value = name;
}

export function addData(session: Session, added: InputFile[]): void {
  const kept = session.data.value.filter(({ name }) => !added.some((file) => file.name === name));
  session.data.value = [...kept, ...added];
}

export function downloadZip(files: readonly InputFile[], name = "warpglass.zip"): void {
  const entries = files.map(({ name, content }) => [name, typeof content === "string" ? strToU8(content) : content]);
  download(name, zipSync(Object.fromEntries(entries)).slice());
}

export function downloadProject({ files }: Project): void {
  if (files.length === 1) download(files[0].name, files[0].content);
  else downloadZip(files);
}
