// What a built page tells its script, as JSON: its live parts, and the course around it.
import type { DeviceId, LaunchDescription } from "../../emu/js/types.ts";
import type { Figure } from "./figures.ts";
import type { MacroValue, TextFile } from "./program.ts";
import type { LessonView } from "./views.ts";

export interface Slider {
  macro: string;
  values: MacroValue[];
}

export const MOST_SLIDER_VALUES = 4096;

export function sliderValues(min: number, max: number, step = 1): number[] {
  const length = Math.floor((max - min) / step + 1e-9) + 1;
  if (!(length > 1 && length <= MOST_SLIDER_VALUES)) return [];
  return Array.from({ length }, (_, index) => Number((min + index * step).toPrecision(12)));
}

/** Where the views open. */
export interface Opening {
  launch?: number;
  block?: number;
  warp?: number;
  lane?: number;
  step?: number;
  line?: number | string;
}

export interface Question {
  /** HTML, like the labels and the explanation. */
  question: string;
  answer: Figure;
  choices: { value: string; label: string }[];
  explanation: string;
}

export interface LivePart {
  kind: "live";
  /** Names its saved edits and its answer. */
  id: string;
  title?: string;
  project: {
    files: TextFile[];
    args?: string;
    input?: string;
    defines?: string[];
    device?: DeviceId | TextFile;
    seed?: number;
    launch?: LaunchDescription;
  };
  /** Files for the program to open, and where to fetch them. */
  data: { name: string; url: string }[];
  views: LessonView[];
  at: Opening;
  sliders: Slider[];
  show: Figure[];
  predict?: Question;
}

export interface ExercisePart {
  kind: "exercise";
  id: string;
  /** Of its assignment, without the hidden tests. */
  url: string;
  views: LessonView[];
}

export type Part = LivePart | ExercisePart;

/** `course.json`, at the top of a site. */
export interface Contents {
  version: 1;
  pages: { url: string; title: string; chapter?: string; exercises: string[] }[];
}

/** Each page has this in its head. */
export interface PageData {
  version: 1;
  /** The course's id, if it has one. */
  course?: string;
  /** The way from the page to the top of the site. */
  top: string;
  /** Under `warpglass serve`, a name for this build. The page then reloads with the next, and keeps no offline copy. */
  preview?: string;
}
