// Text files as people really save and paste them.

/** UTF-16 with its mark, as Visual Studio and PowerShell write it, or UTF-8, or else Latin-1. Lines end in LF. */
export function decodeText(content: Uint8Array | string): string {
  if (typeof content === "string") return content.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const mark = content[0] * 256 + content[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return decodeText(new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(content));
  } catch {
    return decodeText(new TextDecoder("latin1").decode(content));
  }
}

type Slip = [pattern: RegExp, reason: string];

/** What a slide or a chat leaves where a key or a value begins. A parser's own words would not name it. */
const PASTED: Slip[] = [
  [/^```/m, "there is a Markdown fence; delete it, and the one at the end"],
  [/(^|[:,[{-]) *[\u00a0\u202f\u3000]/m, "there is a no-break space; type a plain one"],
  [/(^|[:,[{-]) *[\u2018\u201c]/m, "there is a curly quote; type straight ones"],
];

const NOT_JSON: Slip[] = [
  ...PASTED,
  [/'/, "JSON takes double quotes"],
  [/\/[/*]|#/, "JSON has no comments"],
  [/,(?=\s*[\]}])/, "JSON allows no comma after the last item"],
  [/NaN|Infinity/, 'write "NaN" and "Infinity" in quotes'],
];

/** The likely cause, in settings that have turned out faulty. */
export function slipIn(text: string, slips = PASTED): { line: number; reason: string } | undefined {
  const [pattern, reason = ""] = slips.find(([pattern]) => pattern.test(text)) ?? [];
  return pattern && { line: text.slice(0, text.search(pattern)).split("\n").length, reason };
}

/** Throws an error of one line, which names the cause. */
export function parseJson<T>(content: Uint8Array | string): T {
  const text = decodeText(content);
  try {
    return JSON.parse(text);
  } catch (error) {
    const slip = slipIn(text.replace(/"(?:[^"\\\n]|\\.)*"/g, '""'), NOT_JSON);
    if (slip) throw new Error(`at line ${slip.line}, ${slip.reason}`);
    throw new Error(text.trim() ? `it is not JSON: ${(error as Error).message.replace(/\s+/g, " ")}` : "it is empty");
  }
}
