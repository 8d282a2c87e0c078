/** Draws levels off the main thread, one job at a time. It is sent a Runtime first, and Jobs once it is ready. */
import { download } from "../platform/download.mjs";
import { loadGenerator } from "./generator.mjs";
import { loadRuntime } from "./runtime.mjs";

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {string} model The model's content hash.
 * @property {Uint8Array} onnx
 * @property {string} message See shared/model/job.hpp.
 *
 * @typedef {object} Report With no member set, it only says that the Worker is alive.
 * @property {boolean} [ready]
 * @property {string} [fatal] Why the runtime did not start; it cannot try again in the same Worker.
 * @property {number} [id]
 * @property {string} [levels]
 * @property {string} [error]
 */

// WebAssembly memory never shrinks, so old sessions are released to make room for new ones.
const MOST_GENERATORS = 4;
const HEARTBEAT_MS = 1000;

let lastReport = 0;

/** @param {Report} message */
function report(message) {
  lastReport = performance.now();
  postMessage(message);
}

/** A long job lets no timer run. */
function reportIfDue() {
  if (performance.now() - lastReport > HEARTBEAT_MS) report({});
}

async function loadSampler() {
  const [{ default: createSampler }, wasmBinary] = await Promise.all([
    import(new URL("../sampler.mjs", import.meta.url).href),
    download(new URL("../sampler.wasm", import.meta.url)),
  ]);
  return createSampler({ wasmBinary });
}

/** @type {Map<string, import("./generator.mjs").Generator>} In order of last use. */
const generators = new Map();

/**
 * @param {typeof import("onnxruntime-web")} ort
 * @param {import("./generator.mjs").SamplerModule} module
 * @param {Job} job
 */
async function run(ort, module, { id, model, onnx, message }) {
  try {
    const generator = generators.get(model) ?? (await loadGenerator(ort, module, onnx));
    generators.delete(model);
    generators.set(model, generator);
    for (const [key, stale] of [...generators].slice(0, -MOST_GENERATORS)) {
      generators.delete(key);
      await stale.release();
    }
    report({ id, levels: await generator.run(message, reportIfDue) });
  } catch (error) {
    report({ id, error: error instanceof Error ? error.message : String(error) });
  }
}

const firstMessage = new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data), { once: true }));
Promise.all([firstMessage.then(loadRuntime), loadSampler()]).then(
  ([ort, module]) => {
    let queue = Promise.resolve();
    addEventListener("message", ({ data }) => (queue = queue.then(() => run(ort, module, data))));
    report({ ready: true });
  },
  (error) => report({ fatal: error.message }),
);
report({});
setInterval(() => report({}), HEARTBEAT_MS);
