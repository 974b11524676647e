// Takes examples and names out of the manual's pages.

/** What the pattern's first group holds, at each match. */
export const captures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, found]) => found);

export const fences = (text: string, kind: string): string[] =>
  captures(text, new RegExp(`^ *\`\`\`${kind}\n(.*?)^ *\`\`\``, "gms"));
