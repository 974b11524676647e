// Under `warpglass serve`: reloads the page when the course has been rebuilt, and shows why when it could not be.

/** The server's state, as cli/course/preview.ts gives it. */
interface News {
  build: string;
  errors: string[];
}

const POLL_MS = 500;

/** It asks, rather than holding a connection open: a browser has only six to one server, for all its tabs. */
export function followAuthor(top: URL, build: string): void {
  const errors = Object.assign(document.createElement("pre"), {
    className: "build-errors",
    role: "alert",
    hidden: true,
  });
  document.body.append(errors);
  async function poll(): Promise<void> {
    try {
      if (document.hidden) return;
      const news: News = await (await fetch(new URL("preview.json", top), { cache: "no-store" })).json();
      if (news.build !== build) location.reload();
      const text = `The course does not build. This is the last version that did.\n\n${news.errors.join("\n")}`;
      if (errors.textContent !== text) errors.textContent = text;
      errors.hidden = !news.errors.length;
    } catch {
      // The server has stopped, and may start again.
    } finally {
      setTimeout(poll, POLL_MS);
    }
  }
  void poll();
}
