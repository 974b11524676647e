// Only open files count against the limits on files, so a program may write any number of them in turn.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { RunRequest } from "../../emu/js/types.ts";
import { program, run } from "../support/engine.ts";

// Each frame is filled with its number. The first is read again at the end.
const FRAMES = `char frame[BYTES], name[32];
  int main() {
    for (int i = 1; i <= COUNT; i++) {
      memset(frame, i, BYTES);
      sprintf(name, "frame%d", i);
      FILE *file = fopen(name, "wb");
      fwrite(frame, 1, BYTES, file);
      CLOSE(file);
    }
    size_t size = fread(frame, 1, BYTES, fopen("frame1", "rb"));
    printf("%zu of %d", size, frame[BYTES - 1]);
  }`;

/** The disk keeps only each file's length and last byte. */
async function writeFrames(count: number, bytes: number, close: string, more: Partial<RunRequest> = {}) {
  const disk = new Map<string, [length: number, last: number]>();
  const fileSystem = {
    write: (path: string, content: Uint8Array) => Boolean(disk.set(path, [content.length, content.at(-1) ?? 0])),
    read(path: string) {
      const file = disk.get(path);
      return file && new Uint8Array(file[0]).fill(file[1]);
    },
  };
  const defines = [`COUNT=${count}`, `BYTES=${bytes}`, `CLOSE=${close}`];
  const { report, stdout } = await run(program(FRAMES, { defines, fast: true, ...more }), { fileSystem });
  return { said: report.diagnostics.map(({ message }) => message), stdout, frames: [...disk.values()] };
}

const LARGE = 32 << 20;
const TOO_LARGE = "the program's files and input come to more than 512 MiB";

for (const [count, bytes, refusal] of [
  [20, LARGE, TOO_LARGE],
  [70_000, 1, "more than 65536 files are open"],
] as const) {
  test(`${count} files of ${bytes} bytes can be written if each is closed, and not otherwise`, async () => {
    assert.deepEqual(await writeFrames(count, bytes, "fclose"), {
      said: [],
      stdout: `${bytes} of 1`,
      frames: Array.from({ length: count }, (_, i) => [bytes, (i + 1) & 0xff]),
    });
    assert.deepEqual((await writeFrames(count, bytes, "(void)")).said, [refusal]);
  });
}

test("under a budget of memory, closed files still count", async () => {
  assert.deepEqual((await writeFrames(20, LARGE, "fclose", { maxMemory: 2 * LARGE })).said, [TOO_LARGE]);
});
