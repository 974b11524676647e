/** The headers that isolate a page, which gives it precise timers and lets its workers share memory. */
export const ISOLATION = new Map([
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Embedder-Policy", "require-corp"],
]);
