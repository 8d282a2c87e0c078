/** A Worker that answers with the paper-shaped generator's levels a second. */
addEventListener("message", async ({ data: runtime }) => {
  const ort = await import(`${runtime}ort.wasm.bundle.min.mjs`);
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create("paper.onnx");
  let best = 0;
  for (const batch of [25, 25, 100, 250]) {
    const noise = new ort.Tensor(
      "float32",
      Float32Array.from({ length: batch * 32 }, (_, i) => Math.sin(i)),
      [batch, 32],
    );
    const began = performance.now();
    for (let done = 0; done < 500; done += batch) await session.run({ noise });
    best = Math.max(best, 500000 / (performance.now() - began));
  }
  postMessage(best);
});
