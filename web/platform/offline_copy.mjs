/**
 * Saves the whole site in the browser, for offline.js to answer from. The page is saved last, so an older copy
 * keeps working until a newer one is whole.
 */
import { download, downloadTyped } from "./download.mjs";

/**
 * @typedef {object} OfflineState
 * @property {"unavailable" | "absent" | "saving" | "saved" | "failed"} status
 * @property {number} doneBytes
 * @property {number} totalBytes 0 until it is known.
 * @property {string} reason Why it is unavailable or has failed.
 *
 * @typedef {{url: string, bytes: number}} SiteFile
 */

const DOWNLOADS_AT_ONCE = 4;

const release = new URL("..", import.meta.url).href;
const home = new URL("..", release).href;
const releaseName = release.slice(home.length, -1);
// Several sites can share an origin, and with it the caches.
const PREFIX = `tilewright ${home} `;
const CACHE = `${PREFIX}copy`;

const sizeOf = (/** @type {SiteFile[]} */ files) => files.reduce((sum, { bytes }) => sum + bytes, 0);
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const ownWorker = async () => (await navigator.serviceWorker.getRegistrations()).find(({ scope }) => scope === home);
const namesThisRelease = async (/** @type {Blob | Response | undefined} */ page) =>
  Boolean((await page?.text())?.includes(`"${releaseName}/`));

/** @returns {Promise<SiteFile[]>} All but the files at the top of the site, which change under their names. */
async function listFiles() {
  const url = `${release}manifest.json`;
  const manifest = await download(url);
  /** @type {{files: {path: string, bytes: number}[]}} */
  const { files } = JSON.parse(new TextDecoder().decode(manifest));
  const inFolders = files.filter(({ path }) => path.includes("/"));
  return [{ url, bytes: manifest.length }, ...inFolders.map(({ path, bytes }) => ({ url: home + path, bytes }))];
}

/** @param {SiteFile[]} files */
async function missingOf(files) {
  const keys = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const present = new Set(keys.map(({ url }) => url));
  return files.filter(({ url }) => !present.has(url));
}

/** Keeps the models of a copy that Tilewright 0.1 made, which had them inside its release folder. */
async function migrateCaches() {
  for (const name of (await ownCaches()).filter((each) => each !== CACHE)) {
    const [from, to] = [await caches.open(name), await caches.open(CACHE)];
    for (const request of await from.keys()) {
      const lasting = request.url.match(/models\/[^/]+\/[^/]+\.onnx$/);
      const file = lasting && (await from.match(request));
      if (file) await to.put(home + lasting[0], file);
    }
  }
}

/** Returns once this tab's requests go through the service worker. */
async function startWorker() {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.register(`${home}offline.js`);
  // Registering does not look for a newer script where the address has one already.
  if (registration?.active) await registration.update();
  const newest = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (newest?.state !== "activated") {
    if (!newest || newest.state === "redundant") throw new Error("the browser did not start the service worker");
    await new Promise((resolve) => newest.addEventListener("statechange", resolve, { once: true }));
  }
}

/**
 * @param {SiteFile[]} files
 * @param {(bytes: number) => void} onArrival
 * @param {AbortSignal} cancel
 */
async function saveFiles(files, onArrival, cancel) {
  const cache = await caches.open(CACHE);
  const queue = [...files];
  async function saveInTurn() {
    for (let file; !cancel.aborted && (file = queue.shift());) {
      const { url, bytes } = file;
      let counted = 0;
      const count = (/** @type {number} */ soFar) => {
        onArrival(Math.min(soFar, bytes) - counted);
        counted = Math.min(soFar, bytes);
      };
      try {
        await cache.put(url, new Response(await downloadTyped(url, count, cancel)));
        count(bytes);
      } catch (error) {
        count(0);
        queue.length = 0;
        throw error;
      }
    }
  }
  const ends = await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, saveInTurn));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  cancel.throwIfAborted();
}

/** @param {AbortSignal} cancel */
async function downloadPage(cancel) {
  // The query gets past every cache on the way.
  const page = await downloadTyped(`${home}index.html?${releaseName}`, undefined, cancel);
  if (!(await namesThisRelease(page))) throw new Error("the site has changed since this page was loaded; reload it");
  return page;
}

/**
 * Makes the saved files the copy that opens offline, and drops those of other releases.
 * @param {Blob} page
 * @param {SiteFile[]} files
 */
async function commit(page, files) {
  const cache = await caches.open(CACHE);
  await cache.put(home, new Response(page));
  for (const name of await ownCaches()) if (name !== CACHE) await caches.delete(name);
  const wanted = new Set([home, ...files.map(({ url }) => url)]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

/** @returns {Promise<string>} Empty if the browser can keep a copy. */
async function whyUnavailable() {
  if (!isSecureContext) return "the site is not served over HTTPS";
  try {
    await Promise.all([ownCaches(), ownWorker()]);
    return "";
  } catch {
    return "the browser does not let this page store files";
  }
}

/**
 * `save` and `remove` never reject: each gives the state in which it ended, as `state` gives the present one.
 * A copy of an older release is brought up to date without being asked.
 * @param {(state: OfflineState) => void} onChange Called soon after this returns, and on every change.
 */
export function offlineCopy(onChange) {
  /** @type {OfflineState} */
  let state = { status: "absent", doneBytes: 0, totalBytes: 0, reason: "" };
  /** @type {SiteFile[] | undefined} */
  let files;
  let cancel = new AbortController();
  const otherTabs = new BroadcastChannel(CACHE);

  /** @param {Partial<OfflineState>} change */
  function tell(change) {
    state = { ...state, reason: "", ...change };
    onChange(state);
  }

  /** @param {Error} error */
  function tellFailure({ name, message }) {
    tell({ status: "failed", reason: name === "QuotaExceededError" ? "the browser has no room for it" : message });
  }

  async function look() {
    // Without the list there is no size to show, which is worth no message until someone saves.
    const list = (files ??= await listFiles().catch(() => undefined)) ?? [];
    const totalBytes = sizeOf(list);
    const missing = await missingOf(list);
    const page = await caches.match(home, { cacheName: CACHE });
    const whole = missing.length === 0 && (await namesThisRelease(page)) && (await ownWorker());
    tell({ status: whole ? "saved" : "absent", doneBytes: totalBytes - sizeOf(missing), totalBytes });
  }

  /** @param {AbortSignal} signal */
  async function save(signal) {
    await look();
    if (state.status === "saved" || signal.aborted) return;
    tell({ status: "saving" });
    const page = await downloadPage(signal);
    files ??= await listFiles();
    await startWorker();
    await migrateCaches();
    const missing = await missingOf(files);
    tell({ doneBytes: sizeOf(files) - sizeOf(missing), totalBytes: sizeOf(files) });
    await saveFiles(missing, (bytes) => tell({ doneBytes: state.doneBytes + bytes }), signal);
    await commit(page, files);
    tell({ status: "saved" });
  }

  async function remove() {
    await (await ownWorker())?.unregister();
    for (const name of await ownCaches()) await caches.delete(name);
    await look();
  }

  /**
   * Runs changes to the copy one at a time, across tabs too.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async function change(work) {
    const { signal } = cancel;
    if (!(await available)) return state;
    await navigator.locks
      .request(CACHE, () => work(signal))
      .catch((error) => (signal.aborted ? look() : Promise.reject(error)))
      .catch(tellFailure);
    otherTabs.postMessage("changed");
    return state;
  }

  function stopSaving() {
    cancel.abort();
    cancel = new AbortController();
  }

  const available = whyUnavailable().then((reason) => {
    if (reason) tell({ status: "unavailable", reason });
    return !reason;
  });
  const started = available
    .then(async (can) => {
      if (!can) return;
      otherTabs.onmessage = ({ data }) => (data === "stop" ? stopSaving() : state.status !== "saving" && look());
      await look();
      const pages = await Promise.all((await ownCaches()).map((cacheName) => caches.match(home, { cacheName })));
      if (state.status === "absent" && pages.some(Boolean)) change(save);
    })
    .catch(tellFailure);

  return {
    state: () => started.then(() => state),
    save: () => started.then(() => change(save)),
    remove() {
      stopSaving();
      otherTabs.postMessage("stop");
      return started.then(() => change(remove));
    },
  };
}
