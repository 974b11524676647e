// The service worker of a course's site. The network always comes first, so a republished course shows at its next
// load; the copy kept here answers when the network does not. It isolates the pages too.
import { isolated } from "../app/isolation/headers.ts";

/** The build puts this line above the code: each file of the site, with a hash of its bytes. */
declare const FILES: Record<string, string>;

interface LastingEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: LastingEvent) => void): void;
};

/** A lecture hall's network often takes a request and never answers. */
const PATIENCE_MS = 4000;
const FETCHES_AT_ONCE = 4;

const { scope } = worker.registration;
const openCache = (): Promise<Cache> => caches.open(`warpglass ${scope}`);

/** From a file's path on the server to its key in the cache. The hash is in the key, so only changed files are fetched. */
const KEYS = new Map(
  Object.entries(FILES).map(([path, hash]) => {
    const url = new URL(`./${path}?${hash}`, scope);
    return [decodeURIComponent(url.pathname), url.href];
  }),
);

async function keepAll(): Promise<void> {
  const cache = await openCache();
  const keys = KEYS.values();
  async function keepRest(): Promise<void> {
    for (const key of keys) {
      if (await cache.match(key)) continue;
      const response = await fetch(key.replace(/\?.*/, ""), { cache: "no-cache" });
      if (!response.ok) throw new Error(`${key} could not be fetched`);
      // A new response forgets any redirect, such as from index.html to its folder, which a page load would refuse.
      await cache.put(key, new Response(response.body, response));
    }
  }
  await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, keepRest));
  await worker.skipWaiting();
}

async function dropOld(): Promise<void> {
  const cache = await openCache();
  const current = new Set(KEYS.values());
  for (const request of await cache.keys()) if (!current.has(request.url)) await cache.delete(request);
  await worker.clients.claim();
}

async function answer(request: Request, key: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => undefined);
  if (response && response.status < 500) return response;
  return (await (await openCache()).match(key)) ?? fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOld()));
worker.addEventListener("fetch", (event) => {
  const key = KEYS.get(decodeURIComponent(new URL(event.request.url).pathname).replace(/\/$/, "/index.html"));
  if (key && event.request.method === "GET")
    event.respondWith(answer(event.request, key).then((response) => isolated(event.request, response)));
});
