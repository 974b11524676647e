// The world outside a program that is replayed. Each read and write really happens once, and is remembered after that.
import type { World } from "./core.ts";
import type { Stream } from "./types.ts";

export interface JournalMark {
  calls: number;
  outputBytes: number;
}

export class Journal implements World {
  /** How far the replay in progress has come. */
  mark: JournalMark = { calls: 0, outputBytes: 0 };

  /** Of all that has been read. */
  keptBytes = 0;
  /** False where nothing further will be replayed. */
  remembers = true;

  readonly #outside: World;
  readonly #answers: unknown[] = [];
  #knownBytes = 0;
  #unsaid: { stream: Stream; bytes: Uint8Array; at: number }[] = [];

  constructor(outside: World) {
    this.#outside = outside;
  }

  readonly fileSystem: World["fileSystem"] = {
    read: (path, use) => this.#once(() => this.#outside.fileSystem.read(path, use)),
    write: (path, bytes) => this.#once(() => this.#outside.fileSystem.write(path, bytes)),
  };

  readInput(capacity: number): Uint8Array {
    return this.#once(() => this.#outside.readInput?.(capacity) ?? new Uint8Array());
  }

  onOutput(stream: Stream, bytes: Uint8Array): void {
    const at = this.#knownBytes;
    const news = bytes.subarray(at - this.mark.outputBytes);
    this.mark = { ...this.mark, outputBytes: this.mark.outputBytes + bytes.length };
    this.#knownBytes += news.length;
    if (news.length) this.#unsaid.push({ stream, bytes: news, at });
  }

  /** Hands on the output up to the mark. A search may have run further, but the user has not been there yet. */
  speak(onOutput: World["onOutput"]): void {
    const due = this.#unsaid.filter(({ at }) => at < this.mark.outputBytes);
    this.#unsaid = this.#unsaid.slice(due.length);
    for (const { stream, bytes } of due) onOutput?.(stream, bytes);
  }

  /** For a run from the start, whose output is heard again. */
  forgetOutput(): void {
    this.#knownBytes = 0;
    this.#unsaid = [];
  }

  /** They happen anew in the next replay. */
  forgetCallsAfter({ calls }: JournalMark): void {
    this.#answers.length = calls;
  }

  #once<T>(ask: () => T): T {
    const { calls } = this.mark;
    if (calls === this.#answers.length) {
      const answer = ask();
      if (!this.remembers) return answer;
      this.#answers.push(answer);
      if (answer instanceof Uint8Array) this.keptBytes += answer.length;
    }
    this.mark = { ...this.mark, calls: calls + 1 };
    return this.#answers[calls] as T;
  }
}
