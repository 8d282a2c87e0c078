/**
 * The service worker, which answers from the copy that offline_copy.mjs saves. A file in a folder never changes under
 * its address, so a page cannot mix two releases, and this worker serves the tabs of any release.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** How long a host may take over the page before the saved one is shown. */
const PATIENCE_MS = 4000;

const home = worker.registration.scope;
// Some hosts send `Vary: Origin`, and a module is asked for with an Origin that the saved request lacks.
const saved = (/** @type {string} */ url) => caches.match(url, { ignoreVary: true });

/**
 * The host's page if it has one to give, since that names the newest release.
 * @param {Request} request
 */
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  return answer && answer.status < 400 ? answer : ((await saved(home)) ?? fresh);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate") event.respondWith(saved(request.url).then((file) => file ?? fetch(request)));
  else if ([home, `${home}index.html`].includes(request.url.split(/[?#]/)[0])) event.respondWith(page(request));
});
