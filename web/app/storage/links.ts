// Share links. The whole program is in the fragment, which a browser never sends to a server.
import { Gunzip, strToU8 } from "fflate";
import * as z from "zod/mini";
import { BUFFER_MOMENTS } from "../../../emu/js/memory.ts";
import { FRAGMENT_PREFIX, packFragment } from "../../../teach/check/fragment.ts";
import { VIEWS } from "../../../teach/lesson/views.ts";
import { MEMORY_PARTS } from "../explorer.ts";
import { projectSchema } from "../project.ts";

/** A small link can unpack to a great deal. */
const MOST_BYTES = 8 << 20;
const CHUNK = 1024;

const index = z.optional(z.int().check(z.nonnegative()));
const sharedSchema = z.object({
  project: projectSchema,
  /** A lesson's link or a grader's has small data files, and a grader's the place of the fault. */
  data: z.optional(z.array(z.object({ name: z.string(), bytes: z.string() }))),
  at: z.optional(z.object({ file: z.string(), line: z.int().check(z.positive()) })),
  view: z.optional(z.enum(VIEWS)),
  position: z.optional(z.object({ launch: index, block: index, warp: index, lane: index, step: index })),
  memoryPart: z.optional(z.enum(MEMORY_PARTS)),
  buffers: z.optional(
    z.array(z.object({ index: z.int().check(z.nonnegative()), moment: z.enum(BUFFER_MOMENTS) })).check(z.maxLength(2)),
  ),
});

export type Shared = z.infer<typeof sharedSchema>;

export const isShareLink = (fragment: string): boolean => /^#v\d+=/.test(fragment);

export const fragmentOf: (shared: Shared) => string = packFragment;

function unpack(packed: Uint8Array): string | undefined {
  const decoder = new TextDecoder();
  let text = "";
  const stream = new Gunzip((bytes) => {
    text += decoder.decode(bytes, { stream: true });
  });
  for (let at = 0; at < packed.length; at += CHUNK) {
    stream.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
    if (text.length > MOST_BYTES) return undefined;
  }
  return text;
}

/** Throws an error that is fit to show. */
export function readFragment(fragment: string): Shared {
  if (!fragment.startsWith(FRAGMENT_PREFIX)) throw new Error("This link was made by a later version of Warpglass.");
  try {
    const text = unpack(
      strToU8(atob(fragment.slice(FRAGMENT_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/")), true),
    );
    if (text !== undefined) return sharedSchema.parse(JSON.parse(text));
  } catch {
    throw new Error("This link is cut off or damaged. Ask for it again, and copy all of it.");
  }
  throw new Error(`This link holds more than the ${MOST_BYTES >> 20} MiB that a link may.`);
}
