// The service worker of a playground that stands alone. It keeps nothing, and leaves the host's other pages alone.
import { isolated } from "./headers.ts";

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const OURS = ["./", "index.html", "worker.js", "helper.js"].map((path) => new URL(path, location.href).pathname);

addEventListener("fetch", (event) => {
  const { request } = event as FetchEvent;
  if (OURS.includes(new URL(request.url).pathname))
    (event as FetchEvent).respondWith(fetch(request).then((response) => isolated(request, response)));
});
