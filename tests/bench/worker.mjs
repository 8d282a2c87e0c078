/**
 * Runs in the page. Starts the site's own Worker, to be sent jobs directly so that drawing the page
 * takes no part, and the paper-shaped generator in another. Times are in seconds.
 */
export async function startWorkers() {
  const release = new URL("..", document.querySelector("script[src]").src);
  const catalog = await (await fetch(new URL("catalog.json", release))).json();
  const models = new Map();
  for (const game of catalog.games) {
    const { file, hash } = game.models.find(({ id, retired }) => id === "lstm" && !retired);
    const onnx = new Uint8Array(await (await fetch(new URL(file.path, release))).arrayBuffer());
    models.set(file.path.split("/").at(-2), { model: hash, onnx });
  }
  const folder = new URL(catalog.runtime, release).href;
  const packed = await (await fetch(`${folder}ort-wasm.bin`)).blob();
  const runtime = { script: `${folder}ort.wasm.bundle.min.js`, packed };

  async function time(worker, job) {
    const began = performance.now();
    await new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }) =>
        data.error || data.fatal ? reject(data.error ?? data.fatal) : (data.id || data.ready) && resolve();
      worker.postMessage(job);
    });
    return (performance.now() - began) / 1000;
  }

  const own = new Worker(new URL("worker/worker.js", release), { type: "module" });
  await time(own, runtime);
  const draw = (request, first, count, game = "mario") =>
    time(own, { id: 1, ...models.get(game), message: JSON.stringify({ ...request, first, count }) });
  await draw({ seed: 9, raw: true }, 0, 1); // brings the runtime up
  const firstJobs = { first24: await draw({ seed: 77 }, 0, 24), wide: await draw({ seed: 77, columns: 1000 }, 0, 1) };
  // With loading the model, and a third more samples than are shown, since some are not usable.
  firstJobs.byGame = [];
  for (const game of models.keys()) firstJobs.byGame.push([game, await draw({ seed: 78 }, 0, 32, game)]);
  const baseline = new Worker("baseline.mjs", { type: "module" });
  await time(baseline, { runtime, loader: new URL("worker/runtime.js", release).href });
  await time(baseline, 25);
  return {
    firstJobs,
    // Both give the time of one level.
    async own(round) {
      let seconds = 0;
      for (let batch = 0; batch < 4; batch++) seconds += await draw({ seed: 77 }, 128 * (4 * round + batch), 128);
      return seconds / 512;
    },
    paper: async (batch) => (await time(baseline, batch)) / batch,
  };
}
