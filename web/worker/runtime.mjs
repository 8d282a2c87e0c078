/**
 * @typedef {object} Runtime ONNX Runtime Web, as the site has it.
 * @property {string} script Its address.
 * @property {Blob} packed Its WebAssembly, gzipped.
 *
 * @param {Runtime} runtime
 * @returns {Promise<typeof import("onnxruntime-web")>}
 */
export async function loadRuntime({ script, packed }) {
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const [ort, wasmBinary] = await Promise.all([import(script), unpacked.arrayBuffer()]);
  // Static hosts cannot send the headers that threads need.
  Object.assign(ort.env.wasm, { wasmBinary, numThreads: 1 });
  return ort;
}
