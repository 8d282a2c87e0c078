/** Starts the app, joins it to the browser, and gives scripts `tilewright`. */
import { flushAddress, followAddress } from "./address.mjs";
import { runFrames } from "./frames.mjs";
import { makeHost } from "./host.mjs";
import { listenForInput } from "./input.mjs";
import { offlineCopy } from "./offline_copy.mjs";
import { loadApp, showStart } from "./startup.mjs";
import { openStore } from "./store.mjs";
import { shareFonts } from "./text.mjs";

const POLL_MS = 5;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const answers = new EventTarget();

/** @type {import("./app.js").App} */
let app;
/** @type {ReturnType<typeof runFrames>} */
let frames;

/**
 * Polls. The app needs no waking for it: whatever is awaited wakes it on arrival.
 * @template T
 * @param {() => T | undefined} attempt
 * @returns {Promise<T>}
 */
async function until(attempt) {
  for (;;) {
    const result = attempt();
    if (result !== undefined) return result;
    await new Promise((resolve) => {
      const signal = AbortSignal.timeout(POLL_MS);
      signal.onabort = resolve;
      answers.addEventListener("answer", resolve, { signal });
    });
  }
}

/** @type {(change: () => void) => void} For what can happen before the app has started. */
const onceReady = (change) =>
  void ready.then(
    () => (change(), frames.refresh()),
    () => {},
  );

const offline = offlineCopy(({ status, doneBytes, totalBytes, reason }) =>
  onceReady(() => app.showOfflineCopy(status, doneBytes, totalBytes, reason)),
);

async function start() {
  const [loaded, store] = await Promise.all([
    loadApp(canvas, ["catalog.json", "Roboto-Regular.ttf", "Roboto-Medium.ttf"]),
    openStore((records) => onceReady(() => app.receiveWork(records))),
  ]);
  const [catalogBytes, regular, medium] = loaded.files;
  const catalogText = new TextDecoder().decode(catalogBytes);
  const catalog = JSON.parse(catalogText);
  app = loaded.app;
  frames = runFrames(app, canvas);
  /** @type {import("./files.mjs").Open} */
  const open = (files) => (app.openFiles(files), frames.refresh());
  const onAnswer = () => void answers.dispatchEvent(new Event("answer"));
  Object.assign(app, { host: makeHost(app, { catalog, frames, store, offline, open, onAnswer }) });
  shareFonts(regular, medium);
  app.start(catalogText, regular, medium, /Mac|iPhone|iPad/.test(navigator.userAgent));
  app.receiveWork(store.documents.map((bytes) => ["", bytes]));
  app.migrateLists(store.oldLists);
  listenForInput(app, canvas, open, frames);
  // A site of one's own names the link that is its front page.
  followAddress((fragment) => (app.openLink(fragment || (catalog.front ?? "")), frames.refresh()));
  canvas.focus();
  await until(() => frames.timing.frames > 0 || undefined);
}

const ready = showStart(start());

async function settled() {
  // A change of address reaches the app only in a later task.
  await new Promise(requestAnimationFrame);
  await until(() => (app.settled() && frames.idle()) || undefined);
  flushAddress();
}

/** @type {(read: () => string | undefined) => Promise<string>} */
const whenDrawn = async (read) => {
  await ready;
  const text = await until(read);
  flushAddress();
  return text;
};

globalThis.tilewright = {
  ready,
  offline,
  levels: (/** @type {number} */ count) => whenDrawn(() => app.levels(count)),
  scores: async (/** @type {number} */ count) => JSON.parse(await whenDrawn(() => app.scores(count))),
  race: async () => JSON.parse(await whenDrawn(() => app.race())),
  settled: () => ready.then(settled),
  controls: () => app.controls(),
  subjects: () => app.subjects(),
  text: () => app.shownText(),
  stats: () => ({ ...frames.timing, heapBytes: app.heapBytes() }),
};
