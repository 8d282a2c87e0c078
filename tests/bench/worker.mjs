/** Runs in the page: times the site's own Worker, and the paper-shaped generator in another. */

/** Posts jobs straight to the site's Worker, so that drawing the page takes no part in the figure. */
export async function timeOwnWorker(model) {
  const release = new URL("..", document.querySelector("script").src);
  const catalog = await (await fetch(new URL("catalog.json", release))).json();
  const { file, hash } = catalog.games[0].models.find(({ id }) => id === model);
  const onnx = new Uint8Array(await (await fetch(new URL(file.path, release))).arrayBuffer());
  const runtime = new URL(catalog.runtime, release).href;
  const worker = new Worker(new URL("worker/worker.mjs", release), {
    type: "module",
    name: JSON.stringify({ folder: runtime, size: 1 }),
  });
  const draw = async (settings, first, count) => {
    const began = performance.now();
    await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) =>
        data.error || data.fatal ? reject(data.error ?? data.fatal) : data.levels && resolve();
      worker.postMessage({ id: 1, model: hash, onnx, settings, first, count });
    });
    return performance.now() - began;
  };
  await draw("seed=9&width=4&show=all", 0, 1); // brings the runtime up with four calls
  const first24 = await draw("seed=77", 0, 24);
  let total = 0;
  for (let batch = 0; batch < 40; batch++) total += await draw("seed=77", 24 + 128 * batch, 128);
  const wide = await draw("seed=77&width=1000", 0, 1);
  worker.terminate();
  return { first24, perSecond: (40 * 128 * 1000) / total, wide, runtime };
}

/** The bare network at whichever batch size suits it best, with no noise to make and no levels to read. */
export async function timePaperShaped(runtime) {
  const worker = new Worker("baseline.mjs", { type: "module" });
  worker.postMessage(runtime);
  const { data } = await new Promise((resolve, reject) =>
    Object.assign(worker, { onmessage: resolve, onerror: reject }),
  );
  worker.terminate();
  return data;
}
