// The test programs give the same output, report, PTX and trace in Node and in every browser, however the page is
// served. `make test` takes a sample of them, and `make test-browsers` all; ONLY=WORD keeps to some.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import type { InputFile, RunRequest, SourceFile } from "../../../emu/js/types.ts";
import gallery from "../../../examples/gallery.json" with { type: "json" };
import { joinOutput, NO_OUTPUT } from "../../../web/app/engine/output.ts";
import { caseNames, readCase } from "../../support/cases.ts";
import { engine } from "../../support/engine.ts";
import { BROWSERS, missingFor } from "./browsers.ts";
import { type Guest, invite, type Setting } from "./host.ts";
import { FIRST_STEPS, type Jobs, pack, type Ran, unpack } from "./jobs.ts";

const IS_WHOLE = Boolean(process.env.EVERY_PROGRAM);
/** Of the sample, each setting has a share of its own. */
const SAMPLE_STRIDE = 24;
const SETTINGS: Setting[] = [true, false].flatMap((isolated) =>
  [true, false].map((relaxed) => ({ isolated, relaxed })),
);

type Ask = Guest["ask"];

const inNode: Pick<Jobs, "run" | "ptx" | "trace"> = {
  async run(request) {
    const decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
    let output = NO_OUTPUT;
    const result = await engine.run(request, {
      onOutput(stream, bytes) {
        const pieces = [{ stream, text: decoders[stream].decode(bytes, { stream: true }) }];
        output = joinOutput(output, { pieces, dropped: 0 });
      },
    });
    return { result, output };
  },
  ptx: (request) => engine.ptx(request),
  trace: (request) => engine.trace(request, FIRST_STEPS),
};

/** A page has no disk, so the request gains each file that the program turns out to read. */
async function selfContained(name: string): Promise<RunRequest> {
  const { request, fileSystem } = readCase(name);
  const disk = fileSystem();
  const found = { include: new Map<string, SourceFile>(), data: new Map<string, InputFile>() };
  function read(path: string, use: "include" | "data"): Uint8Array | undefined {
    const content = fileSystem().read(path, use);
    if (content) found[use].set(path, { name: path, content, header: true });
    return disk.read(path, use);
  }
  await engine.run({ ...request, fast: true }, { fileSystem: { read, write: disk.write } });
  return { ...request, files: [...request.files, ...found.include.values()], data: [...found.data.values()] };
}

async function behavior(ask: Ask, request: RunRequest): Promise<unknown> {
  const timeless = ({ result, output }: Ran) => ({
    ...result,
    helpedBlocks: null,
    report: { ...result.report, wall: null },
    output,
  });
  const checked = timeless(await ask("run", request));
  const fast = timeless(await ask("run", { ...request, fast: true }));
  return unpack(pack({ checked, fast, ptx: await ask("ptx", request), trace: await ask("trace", request) }));
}

const known = new Map<string, { request: RunRequest; wanted: unknown }>();

async function reference(name: string): Promise<{ request: RunRequest; wanted: unknown }> {
  const askNode = ((job: keyof typeof inNode, request: RunRequest) => inNode[job](request)) as Ask;
  const request = known.get(name)?.request ?? (await selfContained(name));
  const entry = known.get(name) ?? { request, wanted: await behavior(askNode, request) };
  known.set(name, entry);
  return entry;
}

const names = caseNames().filter((name) => name.includes(process.env.ONLY ?? ""));
const examples = gallery.map(({ file }) => file).slice(0, IS_WHOLE ? undefined : 1);
const tours = new Map<string, unknown>();

for (const browser of BROWSERS) {
  const missing = missingFor(browser);
  test(browser.name, { skip: !IS_WHOLE && missing.length > 0 && `${missing} is not installed` }, async (t) => {
    assert.deepEqual(missing, []);
    const guest = await invite(browser, SETTINGS[0]);
    t.after(() => guest.close());
    for (const [turn, setting] of SETTINGS.entries()) {
      if (turn > 0) await guest.change(setting);
      const { isolated, shares, fused } = await guest.ask("features");
      assert.equal(isolated, setting.isolated);
      const simd = setting.relaxed && fused ? "with" : "without";
      const label = `${browser.name} ${guest.version}, ${isolated ? "" : "not "}isolated, ${simd} fused relaxed SIMD`;
      const chosen = names.filter((_, index) => IS_WHOLE || index % SAMPLE_STRIDE === 5 * turn);
      if (IS_WHOLE) console.log(`${label}: ${chosen.length} programs`);
      if (shares && availableParallelism() > 1)
        await t.test(`${label}: blocks run on several cores`, async () => {
          const { request, wanted } = await reference("cores/collatz.cu");
          const isHelped = async () => (await guest.ask("run", { ...request, threads: 2 })).result.helpedBlocks;
          for (let tries = 0; !(await isHelped()); tries++) assert.ok(tries < 200, "no helper has joined in");
          assert.deepEqual(await behavior(guest.ask, request), wanted);
        });
      for (const name of chosen) {
        await t.test(`${label}: ${name}`, async () => {
          const { request, wanted } = await reference(name);
          assert.deepEqual(await behavior(guest.ask, request), wanted);
        });
      }
    }
    for (const example of examples) {
      await t.test(`${browser.name} draws each view of ${example}`, async () => {
        const { Output, Profile, ...others } = await guest.ask("tour", example);
        const shown = { Output, views: Object.keys(others) };
        assert.match(Profile, /sectors|instructions/i);
        assert.deepEqual(shown, tours.get(example) ?? shown);
        tours.set(example, shown);
      });
    }
  });
}
