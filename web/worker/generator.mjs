/** Joins the C++ sampler, which knows what to ask a network, to ONNX Runtime Web, which runs it. */

/**
 * @typedef {object} Sampler See sampler.cpp.
 * @property {(job: string) => void} start See shared/model/job.hpp.
 * @property {() => string} card
 * @property {() => string} extents Of the measures that it can be asked for.
 * @property {() => number} next
 * @property {() => Record<string, Float32Array>} inputs
 * @property {() => Record<string, Float32Array>} outputs
 * @property {() => string} finish
 * @property {() => void} delete
 *
 * @typedef {object} SamplerModule
 * @property {new (onnx: Uint8Array) => Sampler} Sampler
 * @property {(game: string, examples: string) => string} searchDocument Empty for a game with no search.
 *
 * @typedef {object} Generator
 * @property {(job: string, onCall?: () => void) => Promise<string>} run
 * Gives the job's answer. `onCall` is told of each call of the network.
 * @property {() => Promise<void>} release
 */

/**
 * @param {typeof import("onnxruntime-web")} ort
 * @param {SamplerModule} module
 * @param {Uint8Array} onnx
 * @returns {Promise<Generator>}
 */
export async function loadGenerator(ort, module, onnx) {
  const sampler = new module.Sampler(onnx);
  /** @type {import("onnxruntime-web").InferenceSession | undefined} Search has no network, and never needs one. */
  let session;
  return {
    async run(job, onCall) {
      sampler.start(job);
      for (let batch; (batch = sampler.next()) > 0;) {
        onCall?.();
        // Both are off by default in the browser. Without them, each of a column's many small nodes allocates.
        session ??= await ort.InferenceSession.create(onnx, { enableCpuMemArena: true, enableMemPattern: true });
        const inputs = Object.entries(sampler.inputs()).map(([name, values]) => [
          name,
          new ort.Tensor("float32", values, [batch, values.length / batch]),
        ]);
        const answers = await session.run(Object.fromEntries(inputs));
        for (const [name, values] of Object.entries(sampler.outputs())) {
          values.set(/** @type {Float32Array} */ (answers[name].data));
        }
      }
      return sampler.finish();
    },
    async release() {
      sampler.delete();
      await session?.release();
    },
  };
}
