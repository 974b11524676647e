// <warpglass-playground>, for any page. It is a frame on embed.html beside this script: a worker must come from its
// page's own origin, and the frame also keeps the two pages' styles apart.
import { decodeText } from "../../emu/js/text.ts";
import { packFragment } from "../../teach/check/fragment.ts";

const site = new URL(".", (document.currentScript as HTMLScriptElement).src);

/** These go to the frame as they are. web/embed/main.tsx reads them. */
const SETTINGS = ["views", "line", "launch", "block", "warp", "lane", "sliders", "show", "args", "device", "theme"];

/** Takes off the indentation that the page's own layout has put on every line. */
function dedented(text: string): string {
  const margin = Math.min(...Array.from(text.matchAll(/^[ \t]*(?=\S)/gm), ([indent]) => indent.length));
  return `${text.replace(/^[ \t]+/gm, (indent) => indent.slice(margin)).trim()}\n`;
}

async function fetchFile(path: string): Promise<{ name: string; content: string }> {
  const response = await fetch(path).catch(() => undefined);
  if (!response?.ok) throw new Error(`Warpglass could not load ${path}.`);
  return { name: path.replace(/.*\/|[?#].*/g, ""), content: decodeText(new Uint8Array(await response.arrayBuffer())) };
}

class PlaygroundElement extends HTMLElement {
  readonly #frame = Object.assign(document.createElement("iframe"), { title: "Warpglass", loading: "lazy" });

  #fit = ({ source, data }: MessageEvent): void => {
    if (source === this.#frame.contentWindow && data?.height > 0) this.#frame.style.height = `${Number(data.height)}px`;
  };

  connectedCallback(): void {
    addEventListener("message", this.#fit);
    // While the page is still being read, the element's text may not be there yet.
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => this.#start());
    else void this.#start();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#fit);
  }

  async #start(): Promise<void> {
    if (this.shadowRoot) return;
    const shadow = this.attachShadow({ mode: "open" });
    try {
      const paths = this.getAttribute("src")?.trim().split(/\s+/);
      const text = dedented(this.textContent);
      const name = /^\.version\s/m.test(text) ? "main.ptx" : "main.cu";
      const files = paths ? await Promise.all(paths.map(fetchFile)) : [{ name, content: text }];
      const url = new URL(`embed.html${packFragment({ project: { files } })}`, site);
      for (const { name, value } of this.attributes) if (SETTINGS.includes(name)) url.searchParams.set(name, value);
      this.#frame.style.cssText = "display: block; width: 100%; height: 640px; border: 0";
      shadow.append(Object.assign(this.#frame, { src: url.href }));
    } catch (error) {
      shadow.append((error as Error).message);
    }
  }
}

if (!customElements.get("warpglass-playground")) customElements.define("warpglass-playground", PlaygroundElement);
