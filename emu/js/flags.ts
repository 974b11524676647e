// nvcc's flags, as a command line or an exercise gives them. Their syntax (`-DN=4`, `-arch=sm_80`, `-arch sm_80`) is not
// one that option libraries read.
import { RequestError } from "./errors.ts";
import { LANGUAGES, type RunRequest } from "./types.ts";

export interface Flagged {
  /** The request, but for the program's files. */
  request: Omit<RunRequest, "files"> & Required<Pick<RunRequest, "defines" | "undefines" | "includeFolders" | "args">>;
}

export interface Flag<T = Flagged> {
  names: string;
  /** A flag that takes a value has a function of two parameters. */
  apply(options: T, value: string): unknown;
}

export function whole(value: string, least: number, most: number): number {
  const number = value.trim() === "" ? Number.NaN : Number(value);
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  throw new RequestError(`takes a whole number from ${least} to ${most}, not "${value}"`);
}

export function oneOf<T extends string>(value: string, allowed: readonly T[]): T {
  if (allowed.includes(value as T)) return value as T;
  throw new RequestError(`takes one of ${allowed.join(", ")}, not "${value}"`);
}

function standard(value: string): number {
  const year = /^(?:c|gnu)\+\+(\d\d|0x)$/.exec(value)?.[1];
  if (year) return year === "0x" ? 11 : Number(year);
  if (/^(c|gnu)\d\d$/.test(value)) return 17;
  throw new RequestError(`takes a standard such as c++17, not "${value}"`);
}

/** Of the host compiler's flags, only macros and folders change what a program means. */
function passToHost(options: Flagged, flags: string): void {
  for (const word of flags.split(/[ ,]+/)) if (/^-[DUI]./.test(word)) applyFlag(NVCC_FLAGS, options, word, []);
}

export const flag = <T = Flagged>(names: string, apply: Flag<T>["apply"]): Flag<T> => ({ names, apply });
export const set = (options: Flagged, fields: Partial<RunRequest>): unknown => Object.assign(options.request, fields);

export const NVCC_FLAGS: Flag[] = [
  flag("-D --define-macro", (o, value) => o.request.defines.push(value)),
  flag("-U --undefine-macro", (o, value) => o.request.undefines.push(value)),
  flag("-I --include-path -isystem", (o, value) => o.request.includeFolders.push(...value.split(","))),
  flag("-x --x", (o, value) => set(o, { language: oneOf(value, LANGUAGES) })),
  flag("-std --std", (o, value) => set(o, { standard: standard(value) })),
  flag("-use_fast_math --use_fast_math", (o) => set(o, { fastMath: true })),
  flag("-expt-relaxed-constexpr --expt-relaxed-constexpr", (o) =>
    o.request.defines.push("__CUDACC_RELAXED_CONSTEXPR__"),
  ),
  flag("-fmad --fmad", (o, value) => set(o, { fusedMultiplyAdd: oneOf(value, ["true", "false"]) === "true" })),
  flag("-maxrregcount --maxrregcount", (o, value) => set(o, { maxRegisters: whole(value, 1, 255) })),
  flag("-Xcompiler --compiler-options", (o, value) => passToHost(o, value)),
  flag("-default-stream --default-stream", (o, value) => {
    const perThread = oneOf(value, ["legacy", "null", "per-thread"]) === "per-thread";
    if (perThread) o.request.defines.push("CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  }),
  // These tune or place machine code, of which there is none.
  flag(
    `-O --optimize -l --library -L --library-path -arch --gpu-architecture -code --gpu-code -gencode --generate-code
     -ccbin --compiler-bindir -rdc --relocatable-device-code -cudart --cudart -Xptxas --ptxas-options -Xlinker
     --linker-options -Xcudafe -Xnvlink -Werror --Werror -diag-suppress --diag-suppress -t -m --machine`,
    (_options, _value) => {},
  ),
  flag(
    `-g --debug -G --device-debug -lineinfo --generate-line-info -w --disable-warnings -Wall -Wextra -v --verbose -pg
     -Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -Wno-deprecated-declarations -fopenmp -fPIC -pthread
     -extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda
     -res-usage --resource-usage -keep --keep -src-in-ptx --source-in-ptx -restrict --restrict
     -allow-unsupported-compiler --allow-unsupported-compiler -forward-unknown-to-host-compiler`,
    () => {},
  ),
];

/** Applies the flag that `word` starts, taking its value from `rest` if need be. */
export function applyFlag<T>(table: Flag<T>[], options: T, word: string, rest: string[]): void {
  const named = (name: string): Flag<T> | undefined => table.find(({ names }) => names.split(/\s+/).includes(name));
  const [, long, assigned] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  const isJoined = !named(long) && /^-([DUIlL].|[Otm]\d)/.test(word);
  const [name, attached] = isJoined ? [word.slice(0, 2), word.slice(2)] : [long, assigned];
  const found = named(name);
  if (!found) throw new RequestError(`unknown option ${name}; a program's own arguments go after --`);
  const takesValue = found.apply.length === 2;
  if (!takesValue && attached !== undefined) throw new RequestError(`${name} takes no value`);
  const value = takesValue ? (attached ?? rest.shift()) : "";
  if (value === undefined) throw new RequestError(`${name} needs a value`);
  try {
    found.apply(options, value);
  } catch (error) {
    throw error instanceof RequestError ? new RequestError(`${name} ${error.message}`) : error;
  }
}
