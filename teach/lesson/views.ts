// The playground's views, by the names that tabs, links and lessons use.

// biome-ignore format: a list of short words
export const VIEWS = ["Threads", "Divergence", "Banks", "Memory", "Profile", "PTX", "Debugger", "Pictures", "Race"] as const;
export type ViewName = (typeof VIEWS)[number];

/** A lesson may also name these, which open a view at one of its parts. */
const VIEW_OF_PART = { Buffers: "Memory", Timeline: "Memory", Roofline: "Profile", Occupancy: "Profile" } as const;
type Part = keyof typeof VIEW_OF_PART;

export type LessonView = ViewName | Part;
export const LESSON_VIEWS: readonly LessonView[] = [...VIEWS, ...(Object.keys(VIEW_OF_PART) as Part[])];

export const tabsOf = (views: readonly LessonView[]): ViewName[] => [
  ...new Set(views.map((view) => VIEW_OF_PART[view as Part] ?? view)),
];
