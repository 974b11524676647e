// A page names all the scripts that it starts with, so that the browser need not fetch one to learn of the next.

/** In the built playground: a lesson's list of them, as JSON. */
export const LESSON_MODULES = "lesson.json";

export const preloads = (folder: string, modules: readonly string[]): string =>
  modules.map((name) => `<link rel="modulepreload" href="${folder}${name}">`).join("");
