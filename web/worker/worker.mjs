/** Draws levels off the main thread, one job at a time. */
import { download } from "../platform/download.mjs";
import { loadGenerator } from "./generator.mjs";

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {string} model The model's content hash.
 * @property {Uint8Array} onnx
 * @property {string} settings
 * @property {number} first
 * @property {number} count
 *
 * @typedef {object} Report With no member set, it only says that the Worker is alive.
 * @property {number} [loaded] The share of the runtime that has arrived.
 * @property {string} [fatal] Why the runtime did not start; it cannot try again in the same Worker.
 * @property {number} [id]
 * @property {string} [levels]
 * @property {string} [error]
 */

// WebAssembly memory never shrinks, so old sessions are released to make room for new ones.
const MOST_GENERATORS = 4;

/** @param {Report} message */
const report = (message) => postMessage(message);

async function startRuntime() {
  // Passed as the Worker's name, since a query does not survive the offline cache.
  const { folder, size } = JSON.parse(self.name);
  const [ort, wasm, sampler, wasmBinary] = await Promise.all([
    /** @type {Promise<typeof import("onnxruntime-web")>} */ (import(`${folder}ort.wasm.bundle.min.mjs`)),
    download(`${folder}ort-wasm-simd-threaded.wasm`, (bytes) => report({ loaded: bytes / size })),
    import(new URL("../sampler.mjs", import.meta.url).href),
    download(new URL("../sampler.wasm", import.meta.url)),
  ]);
  ort.env.wasm.numThreads = 1; // static hosts cannot send the headers that threads need
  ort.env.wasm.wasmBinary = wasm;
  return { ort, module: await sampler.default({ wasmBinary }) };
}

const runtime = startRuntime().catch((error) => report({ fatal: error.message }));

/** @type {Map<string, import("./generator.mjs").Generator>} In order of last use. */
const generators = new Map();

/** @param {Job} job */
async function run({ id, model, onnx, settings, first, count }) {
  const started = await runtime;
  if (!started) return;
  const { ort, module } = started;
  try {
    const generator = generators.get(model) ?? (await loadGenerator(ort, module, onnx));
    generators.delete(model);
    generators.set(model, generator);
    for (const [key, stale] of [...generators].slice(0, -MOST_GENERATORS)) {
      generators.delete(key);
      await stale.release();
    }
    report({ id, levels: await generator.draw(settings, first, count) });
  } catch (error) {
    report({ id, error: error instanceof Error ? error.message : String(error) });
  }
}

let queue = Promise.resolve();
addEventListener("message", (event) => {
  queue = queue.then(() => run(event.data));
});
setInterval(() => report({}), 1000);
