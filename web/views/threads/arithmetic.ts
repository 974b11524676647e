// One thread's index arithmetic, with its own numbers under the source's names. Every value comes from the run.

import { type Dim3, indexAt } from "../../../emu/js/shapes.ts";
import { scalar } from "../format.ts";
import { type Snapshot, threadRank } from "../snapshot.ts";

export interface Term {
  source: string;
  /** What stands under it: its value, or the same text. */
  value: string;
  /** The built-in variable that it reads. */
  builtIn?: string;
}

export interface Equation {
  name: string;
  result: string;
  terms: Term[];
}

export function builtIns({ launch, position }: Snapshot): Record<string, Dim3> {
  return {
    blockIdx: indexAt(position.block, launch.grid),
    threadIdx: indexAt(threadRank(position), launch.block),
    blockDim: launch.block,
    gridDim: launch.grid,
  };
}

/** The assignments that work out an index: those that build on `threadIdx` or `blockIdx`, and read no memory. */
export function indexEquations(snapshot: Snapshot): Equation[] {
  const known = new Map<string, Term>();
  const indexes = new Set<string>();
  for (const [builtIn, index] of Object.entries(builtIns(snapshot))) {
    index.forEach((value, axis) => {
      const source = `${builtIn}.${"xyz"[axis]}`;
      known.set(source, { source, value: String(value), builtIn });
      if (builtIn.endsWith("Idx")) indexes.add(source);
    });
  }

  const equations: Equation[] = [];
  const changing = new Set<string>();
  for (const { name, firstAssignment, first, last } of snapshot.trace.variables) {
    const value = first[snapshot.position.lane];
    if (value === null) continue;
    const expression = firstAssignment?.match(/^\w+\s*=([^[]*)$/)?.[1] ?? "";
    const tokens = expression.match(/[\w.]+|[()]|[^\w\s()]+/g) ?? [];
    if (tokens.some((token) => indexes.has(token)) && !tokens.some((token) => changing.has(token))) {
      const terms = tokens.map((source) => known.get(source) ?? { source, value: source === "*" ? "×" : source });
      equations.push({ name, result: scalar(value), terms });
      indexes.add(name);
    }
    // Of a variable that changes, we do not know which value a later line saw.
    if (value !== last[threadRank(snapshot.position)]) changing.add(name);
    known.set(name, { source: name, value: scalar(value) });
  }
  return equations;
}
