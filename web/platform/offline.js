/**
 * The service worker. tools/site.mjs fills in the release. Every file but index.html has its release
 * in its address, so a page never mixes files of two releases, whether they come from here or the network.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{name: string, files: string[]}} */
const release = JSON.parse("{/* release */}");
// Several sites can share an origin, and with it the caches.
const prefix = `tilewright ${worker.registration.scope} `;
const ownCache = () => caches.open(prefix + release.name);

worker.addEventListener("install", (event) => {
  const page = new Request("./", { cache: "reload" });
  event.waitUntil(ownCache().then((cache) => cache.addAll([page, ...release.files])));
});

// A new release takes over only once no tab is left that runs the old one.
worker.addEventListener("activate", (event) => {
  const stale = (/** @type {string} */ name) => name.startsWith(prefix) && name !== prefix + release.name;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(stale).map((name) => caches.delete(name)))));
});

/** @param {Request} request */
async function answer(request) {
  const cache = await ownCache();
  if (request.mode !== "navigate") return (await cache.match(request)) ?? fetch(request);
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    return (await cache.match("./")) ?? Response.error();
  }
}

worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
