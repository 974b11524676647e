// Runs in the browser: takes jobs from the server that served it, and does them with the playground's own worker.
import { hasFusedMultiplyAdd } from "../../../emu/js/relaxed-simd.ts";
import { PageEngine } from "../../../web/app/engine/client.ts";
import { joinOutput, NO_OUTPUT } from "../../../web/app/engine/output.ts";
import { FIRST_STEPS, type Jobs, pack, unpack } from "./jobs.ts";

const engine = new PageEngine(new URL("./", location.href));
const { signal } = new AbortController();

async function until<T>(what: string, find: () => T | null | undefined | false): Promise<T> {
  for (let tries = 0; tries < 6000; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    const found = find();
    if (found) return found;
  }
  throw new Error(`the page never showed ${what}`);
}

async function tour(example: string): Promise<Record<string, string>> {
  const frame = Object.assign(document.createElement("iframe"), {
    width: 1280,
    height: 720,
    src: `./#example=${example}`,
  });
  document.body.replaceChildren(frame);
  const find = (selector: string) => frame.contentDocument?.querySelector<HTMLElement>(selector);
  await until("the end of the run", () => /found/.test(find("[role=status]")?.textContent ?? ""));
  const errors: string[] = [];
  frame.contentWindow?.addEventListener("error", ({ message }) => errors.push(message));
  frame.contentWindow?.addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  const texts: Record<string, string> = { Output: find("[role=log]")?.textContent ?? "" };
  for (const tab of frame.contentDocument?.querySelectorAll<HTMLElement>("[role=tab]") ?? []) {
    tab.click();
    const view = `[role=tabpanel][aria-label=${tab.textContent}][aria-busy=false]`;
    texts[tab.textContent] = await until(`${view} of ${example}`, () => find(view)?.textContent);
  }
  if (errors.length) throw new Error(errors.join("\n"));
  return texts;
}

const jobs: Jobs = {
  visit: (url) => new Promise(() => location.assign(url)),
  features: async () => ({
    isolated: crossOriginIsolated,
    shares: "SharedArrayBuffer" in window,
    fused: hasFusedMultiplyAdd(),
  }),
  async run(request) {
    let output = NO_OUTPUT;
    const result = await engine.execute(
      (api) => api.run(request),
      signal,
      (news) => (output = joinOutput(output, news.output)),
    );
    return { result, output };
  },
  ptx: (request) => engine.execute((api) => api.ptx(request), signal),
  trace: (request) => engine.execute((api) => api.trace(request, FIRST_STEPS), signal),
  tour,
};

for (let answer = {}; ; ) {
  const { job, argument } = unpack(await (await fetch("/job", { method: "POST", body: pack(answer) })).text());
  answer = await jobs[job as keyof Jobs](argument as never).then(
    (value) => ({ value }),
    (error) => ({ error: String(error) }),
  );
}
