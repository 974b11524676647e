// What the debugger's panel reads from source text.

/** The subscripts on a line, such as `in[i - 1]` and `tile[y][index[k]]`. */
export function elementsIn(line: string): string[] {
  const subscripted = /[A-Za-z_](?:\w|\.|->)*(?:\[(?:[^[\]]|\[[^[\]]*\])*\])+/g;
  return line.replace(/\/\/.*|"(?:[^"\\]|\\.)*"/g, "").match(subscripted) ?? [];
}

/** Where a line is after an edit: it stays with the unchanged start or end of the file, or else with its text. */
export function followLine(before: readonly string[], after: readonly string[], line: number): number {
  const growth = after.length - before.length;
  const isKept = (index: number): boolean => before[index] === after[index];
  const isShifted = (index: number): boolean => before[index] === after[index + growth];
  if (before.slice(0, line).every((_, index) => isKept(index))) return line;
  if (before.slice(line - 1).every((_, index) => isShifted(line - 1 + index))) return line + growth;
  const same = after.flatMap((text, index) => (text.trim() === before[line - 1]?.trim() ? [index + 1] : []));
  return same.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0] ?? Math.min(line, after.length);
}
