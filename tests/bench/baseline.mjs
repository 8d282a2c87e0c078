/** A Worker that runs the bare paper-shaped network on a batch, with no levels to read or judge. */
addEventListener("message", start, { once: true });

async function start({ data: { runtime, loader } }) {
  const ort = await (await import(loader)).loadRuntime(runtime);
  const options = { enableCpuMemArena: true, enableMemPattern: true }; // as in the site's Worker
  const session = await ort.InferenceSession.create("paper.onnx", options);
  addEventListener("message", async ({ data: batch }) => {
    const noise = Float32Array.from({ length: batch * 32 }, (_, i) => Math.sin(i));
    await session.run({ noise: new ort.Tensor("float32", noise, [batch, 32]) });
    postMessage({ id: 1 });
  });
  postMessage({ ready: true });
}
