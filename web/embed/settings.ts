// An embedded program: a share link's fragment, with the settings of its address's query.
import { DEVICES } from "../../emu/js/types.ts";
import { parseFigure, wordsOf } from "../../teach/lesson/figures.ts";
import { type LivePart, type Opening, type Slider, sliderValues } from "../../teach/lesson/parts.ts";
import { findLine, MACRO_NAME, macroValue, type TextFile } from "../../teach/lesson/program.ts";
import { LESSON_VIEWS } from "../../teach/lesson/views.ts";
import type { Shared } from "../app/storage/links.ts";

const USUAL_VIEWS = ["Threads", "Divergence", "Banks", "Memory", "Profile", "PTX", "Pictures"] as const;

function oneOf<T extends string>(what: string, names: readonly T[], wanted: string): T {
  const found = names.find((name) => name.toLowerCase() === wanted.toLowerCase());
  if (!found) throw new Error(`"${wanted}" is not a ${what}. Choose from ${names.join(", ")}.`);
  return found;
}

/** `STRIDE=1..32`, or `TILE=8,16,32`. */
function sliderOf(word: string, files: readonly TextFile[]): Slider {
  const [macro, list = ""] = word.split("=");
  const [min, max] = list.split("..");
  const values = max === undefined ? list.split(",") : sliderValues(Number(min), Number(max));
  if (!MACRO_NAME.test(macro) || values.length < 2)
    throw new Error(`"${word}" is not a slider. Write STRIDE=1..32, or TILE=8,16,32.`);
  if (!macroValue(files, macro)) throw new Error(`The program has no line "#define ${macro} VALUE" for its slider.`);
  return { macro, values };
}

function openingOf(query: URLSearchParams, { project, position }: Shared): Opening {
  const at: Opening = { ...position };
  for (const key of ["launch", "block", "warp", "lane"] as const) {
    const text = query.get(key);
    if (text !== null && !/^\d+$/.test(text)) throw new Error(`${key} must be a whole number, and is "${text}".`);
    if (text !== null) at[key] = Number(text);
  }
  const line = query.get("line");
  if (line === null) return at;
  at.line = /^\d+$/.test(line) ? Number(line) : line;
  if (!findLine(project.files, at.line)) throw new Error(`The program has no line "${line}".`);
  return at;
}

/** Throws an error that is fit to show. */
export function partOf(shared: Shared, query: URLSearchParams): LivePart {
  const words = (key: string, between: RegExp): string[] => query.get(key)?.split(between).filter(Boolean) ?? [];
  const device = query.get("device");
  const { project } = shared;
  return {
    kind: "live",
    id: "embedded",
    project: {
      ...project,
      args: query.get("args") ?? project.args,
      device: device === null ? project.device : oneOf("device", DEVICES, device),
    },
    data: [],
    views: query.has("views")
      ? words("views", /[\s,]+/).map((view) => oneOf("view", LESSON_VIEWS, view))
      : [...USUAL_VIEWS],
    at: openingOf(query, shared),
    sliders: words("sliders", /\s+/).map((word) => sliderOf(word, project.files)),
    show: words("show", /\s*,\s*/).map((figure) => parseFigure(wordsOf(figure))),
  };
}
