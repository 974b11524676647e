// A name that the editor knows.

export interface Word {
  name: string;
  kind: "keyword" | "variable" | "function" | "type" | "constant";
  /** A function's parameters. */
  detail?: string;
  help: string;
}

/** Each entry is a name, or a call with its parameters, and a sentence about it. */
export function words(kind: Word["kind"], entries: Record<string, string>): Word[] {
  return Object.entries(entries).map(([usage, help]) => {
    const [name, detail] = usage.split(/(?=\()/);
    return { name, kind, detail, help };
  });
}
