import type { JSX } from "preact";

/** The HTML that puts this address in a frame. */
export function EmbedCode({ url }: { url: string }): JSX.Element {
  const frame = Object.assign(document.createElement("iframe"), {
    src: url,
    title: "Warpglass",
    width: "100%",
    height: "720",
  });
  frame.style.border = "0";
  return (
    <div class="form">
      <label>
        For Canvas, Moodle, slides or any page
        <textarea readOnly rows={3} value={frame.outerHTML} onFocus={(event) => event.currentTarget.select()} />
      </label>
    </div>
  );
}
