// The workers that help a core to run launches (emu/machine/spread/crew.h), and what each of them does.
import { Core } from "./core.ts";

export interface HelperStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  stackTop: number;
  fused: boolean;
  crew: number;
  seat: number;
}

/** A platform's threads. */
export interface Workers {
  cores(): number;
  /** Starts a worker that gives the message to `serve`. */
  start(message: HelperStart): { terminate(): unknown };
  /** For tests: even the smallest launch is spread. */
  always?: boolean;
}

type Hired = { terminate(): unknown }[];

function terminateAll(hired: Hired): void {
  for (const worker of hired) worker.terminate();
}

/** Workers would otherwise outlive an engine that is dropped, and keep its memory. */
const orphans = new FinalizationRegistry(terminateAll);

export class Crew {
  readonly pointer: number;
  readonly #core: Core;
  readonly #workers: Workers;
  readonly #hired: Hired = [];

  constructor(core: Core, workers: Workers) {
    this.#core = core;
    this.#workers = workers;
    this.pointer = core.exports.helpers_create();
    orphans.register(this, this.#hired);
  }

  get hired(): number {
    return this.#hired.length;
  }

  get started(): number {
    return this.#core.exports.helpers_count(this.pointer);
  }

  get hasFailed(): boolean {
    return this.#core.exports.helpers_have_failed(this.pointer) !== 0;
  }

  /** Nobody waits for them: each joins in once it has started. */
  hire(count: number): void {
    const { module, memory, exports, hasFusedMultiplyAdd } = this.#core;
    for (let seat = this.hired; seat < count; seat++) {
      const [stackTop, fused] = [exports.helpers_new_stack(), hasFusedMultiplyAdd()];
      this.#hired.push(this.#workers.start({ module, memory, stackTop, fused, crew: this.pointer, seat }));
    }
  }

  dismiss(): void {
    terminateAll(this.#hired);
  }
}

/** Returns only after a crash, which the run on one core then meets for itself, or does not. */
export function serve({ module, fused, crew, seat, ...first }: HelperStart): void {
  const core = new Core(module, () => fused, first);
  try {
    for (;;) {
      core.exports.helper_serve(crew, seat);
      core.unlink();
    }
  } catch {
    core.exports.helper_fail(crew, seat);
  }
}
