/** Loads the app, gives it its way out to the browser, and runs frames only while it asks for them. */
import { flushAddress, followAddress, setAddress } from "./address.mjs";
import { download } from "./download.mjs";
import { chooseFiles, save, savePng } from "./files.mjs";
import { listenForInput } from "./input.mjs";
import { offlineCopy } from "./offline_copy.mjs";
import { Sampling } from "./sampling.mjs";
import { loadApp, showStart } from "./startup.mjs";

/** @typedef {import("./app.js").App} App */

const POLL_MS = 5;
/** While the Worker is busy, its levels are shown in batches, which leaves it the processor. */
const BUSY_FRAME_MS = 200;

const release = new URL("..", import.meta.url);
const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));

/** @type {App} */
let app;
let scheduled = false;
let contextLost = false;
const timing = { frames: 0, milliseconds: 0 };

function wake() {
  if (scheduled || contextLost) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    const began = performance.now();
    if (!contextLost && app.frame()) wake();
    timing.frames += 1;
    timing.milliseconds += performance.now() - began;
  });
}

/** Tells scripts of an answer before the frame that shows it, which may be slow to reach the screen. */
const arrivals = new EventTarget();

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
      arrivals.addEventListener("answer", resolve, { signal });
    });
  }
}

/**
 * What platform/host.cpp calls.
 * @param {{runtime: string, runtimeBytes: number}} catalog
 * @param {(name: string, content: Uint8Array) => void} open
 */
function makeHost(catalog, open) {
  let lastArrival = 0; // that was shown at once
  /** @type {import("./app.js").Replies} */
  const replies = {
    progress: (id, amount) => (app.progress(id, amount), wake()),
    finish(id, content) {
      app.finish(id, content);
      arrivals.dispatchEvent(new Event("answer"));
      if (typeof content === "string" && sampling.busy && performance.now() - lastArrival < BUSY_FRAME_MS) return;
      lastArrival = performance.now();
      app.showArrivals();
      wake();
    },
    fail: (id, message) => (app.fail(id, message), app.showArrivals(), wake()),
    isWanted: (id) => app.isWanted(id),
  };
  const sampling = new Sampling(
    { folder: new URL(catalog.runtime, release).href, size: catalog.runtimeBytes },
    replies,
  );
  return {
    /** @type {(id: number, path: string) => void} */
    download(id, path) {
      download(new URL(path, release), (bytes) => replies.progress(id, bytes)).then(
        (bytes) => replies.finish(id, bytes),
        (error) => replies.fail(id, error.message),
      );
    },
    /** @type {(job: import("../worker/worker.mjs").Job) => void} */
    draw: (job) => sampling.post({ ...job, onnx: job.onnx.slice() }),
    setAddress,
    siteAddress: () => location.href.split("#")[0],
    /** @type {(text: string) => void} */
    copy(text) {
      const byHand = () => prompt("The browser did not allow copying. Copy this:", text);
      if (isSecureContext) navigator.clipboard.writeText(text).catch(byHand);
      else byHand();
    },
    /** @type {(name: string, bytes: Uint8Array) => void} */
    save: (name, bytes) => save(name, new Blob([bytes.slice()])),
    /** @type {(name: string, width: number, rgba: Uint8Array) => void} */
    savePng: (name, width, rgba) => savePng(name, width, rgba, alert),
    chooseFiles: () => chooseFiles(open),
    /** @type {(question: string, answer: string) => string} */
    ask: (question, answer) => prompt(question, answer) ?? answer,
    /** @type {(text: string) => void} */
    announce: (text) => void (element("announcer").textContent = text),
    /** @type {(key: string) => string} */
    recall(key) {
      try {
        return localStorage.getItem(key) ?? "";
      } catch {
        return ""; // storage is blocked, which store() reports when it matters
      }
    },
    /** @type {(key: string, value: string) => boolean} */
    store(key, value) {
      try {
        localStorage.setItem(key, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

async function start() {
  const loaded = await loadApp(canvas, ["catalog.json", "Roboto-Regular.ttf", "Roboto-Medium.ttf"]);
  const [catalogBytes, regular, medium] = loaded.files;
  const catalog = new TextDecoder().decode(catalogBytes);
  app = loaded.app;
  Object.assign(app, { host: makeHost(JSON.parse(catalog), listenForInput(app, canvas, wake)) });
  app.start(catalog, regular, medium, /Mac|iPhone|iPad/.test(navigator.userAgent));

  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    contextLost = true;
  });
  canvas.addEventListener("webglcontextrestored", () => {
    contextLost = false;
    app.restoreGraphics();
    wake();
  });
  // A site of one's own names the link that is its front page.
  followAddress((fragment) => (app.openLink(fragment || (JSON.parse(catalog).front ?? "")), wake()));
  canvas.focus();
  await until(() => (timing.frames > 0 ? true : undefined));
}

async function settled() {
  // A change of address reaches the app only in a later task.
  await new Promise(requestAnimationFrame);
  await until(() => (app.settled() && !scheduled) || undefined);
  flushAddress();
}

const ready = showStart(start());

const offline = offlineCopy(() => {});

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
  text: () => app.shownText(),
  stats: () => ({ ...timing, heapBytes: app.heapBytes() }),
};
