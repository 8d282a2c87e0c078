/** What platform/browser.cpp calls. */
import { setAddress } from "./address.mjs";
import { copy } from "./clipboard.mjs";
import { download } from "./download.mjs";
import { chooseFiles, save, savePng } from "./files.mjs";
import { Sampling } from "./sampling.mjs";
import { drawText, measureText } from "./text.mjs";

/** While the Worker is busy, its levels are shown in batches, which leaves it the processor. */
const BUSY_FRAME_MS = 200;

const release = new URL("..", import.meta.url);

/**
 * @param {import("./app.js").App} app
 * @param {object} parts
 * @param {{runtime: string, runtimeBytes: number}} parts.catalog
 * @param {{wake(): void, refresh(): void}} parts.frames
 * @param {{write(records: import("./store.mjs").Records): Promise<void>}} parts.store
 * @param {{save(): unknown, remove(): unknown}} parts.offline
 * @param {import("./files.mjs").Open} parts.open
 * @param {() => void} parts.onAnswer Called before the frame that shows it, which may be slow to reach the screen.
 */
export function makeHost(app, { catalog, frames, store, offline, open, onAnswer }) {
  let lastArrival = 0; // that was shown at once
  /** @type {import("./app.js").Replies} */
  const replies = {
    progress: (id, amount) => (app.progress(id, amount), frames.wake()),
    finish(id, content) {
      app.finish(id, content);
      onAnswer();
      if (typeof content === "string" && sampling.busy && performance.now() - lastArrival < BUSY_FRAME_MS) return;
      lastArrival = performance.now();
      frames.refresh();
    },
    fail: (id, message) => (app.fail(id, message), frames.refresh()),
    isWanted: (id) => app.isWanted(id),
  };
  /** @type {(id: number, work: Promise<Uint8Array | void>) => void} */
  const answer = (id, work) =>
    void work.then(
      (bytes) => replies.finish(id, bytes ?? new Uint8Array()),
      (error) => replies.fail(id, error.message),
    );
  const sampling = new Sampling(
    { folder: new URL(catalog.runtime, release).href, size: catalog.runtimeBytes },
    replies,
  );
  return {
    /** @type {(id: number, path: string) => void} */
    download: (id, path) =>
      answer(
        id,
        download(new URL(path, release), (bytes) => replies.progress(id, bytes)),
      ),
    /** @type {(id: number, model: string, message: string, onnx: Uint8Array) => void} */
    run: (id, model, message, onnx) => sampling.post({ id, model, message, onnx: onnx.slice() }),
    /** @type {(id: number, text: string) => void} */
    copy: (id, text) => answer(id, copy(text)),
    /** @type {(id: number, records: import("./store.mjs").Records) => void} */
    store: (id, records) => answer(id, store.write(records)),
    /** @type {(name: string, bytes: Uint8Array) => void} */
    save: (name, bytes) => save(name, new Blob([bytes.slice()])),
    /** @type {(name: string, width: number, rgba: Uint8Array) => void} */
    savePng: (name, width, rgba) => savePng(name, width, rgba, (words) => (app.complain(words), frames.refresh())),
    setAddress,
    siteAddress: () => location.href.split("#")[0],
    // A timer may fire a moment early by the clock that the app reads.
    wakeIn: (/** @type {number} */ milliseconds) => void setTimeout(frames.refresh, milliseconds + 20),
    chooseFiles: () => chooseFiles(open),
    /** @type {(question: string, usual: string) => string} */
    ask: (question, usual) => prompt(question, usual) ?? usual,
    /** @type {(text: string) => void} */
    announce: (text) => document.getElementById("announcer")?.replaceChildren(text),
    keepOfflineCopy: (/** @type {boolean} */ keep) => void (keep ? offline.save() : offline.remove()),
    measureText,
    drawText,
  };
}
