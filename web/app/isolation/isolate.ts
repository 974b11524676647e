// Gets a playground on a static host isolated, before it shows anything.

/** After this long the page goes on with one core, and is isolated at its next visit. */
const PATIENCE_MS = 1000;

async function install(): Promise<boolean> {
  // One that is there already is ours, or the site's own, which must not be displaced.
  if (await navigator.serviceWorker.getRegistration()) return false;
  await navigator.serviceWorker.register("isolation.js");
  await navigator.serviceWorker.ready;
  return true;
}

/** On a first visit it reloads the page, and never returns. A course's service worker isolates its own playground. */
export async function isolate(): Promise<void> {
  if (crossOriginIsolated || top !== window || document.querySelector("link[rel=start]")) return;
  const late = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  // A browser refuses a service worker without HTTPS or storage.
  if (await Promise.race([install(), late]).catch(() => false)) await new Promise(() => location.reload());
}
