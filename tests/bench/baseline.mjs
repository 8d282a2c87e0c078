/** A Worker that runs the bare paper-shaped network on a batch, with no levels to read or judge. */
const started = import(`${JSON.parse(self.name).folder}ort.wasm.bundle.min.mjs`).then(async (ort) => {
  ort.env.wasm.numThreads = 1;
  const options = { enableCpuMemArena: true, enableMemPattern: true }; // as in the site's Worker
  return { ort, session: await ort.InferenceSession.create("paper.onnx", options) };
});

addEventListener("message", async ({ data: batch }) => {
  const { ort, session } = await started;
  const noise = Float32Array.from({ length: batch * 32 }, (_, i) => Math.sin(i));
  await session.run({ noise: new ort.Tensor("float32", noise, [batch, 32]) });
  postMessage({ id: 1 });
});
