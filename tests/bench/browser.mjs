import fs from "node:fs";
import { launch, linkFor, serve, Visitor } from "../support/site.mjs";
import { alone, megabytes, time, verdict, versus } from "./figures.mjs";
import { PAPER_SHAPED } from "./native.mjs";
import { startWorkers } from "./worker.mjs";

const stats = (visitor) => visitor.page.evaluate(() => tilewright.stats());
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** From a new seed in the address to its scores, with the page drawing all the while. */
async function timeEvaluation(visitor, seed) {
  await visitor.settle();
  return visitor.page.evaluate(
    async (fragment) => {
      const began = performance.now();
      await new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        location.hash = fragment;
      });
      await tilewright.scores(500);
      return (performance.now() - began) / 1000;
    },
    linkFor(`seed=${seed}`),
  );
}

/** Turns the wheel once a frame, about a screenful at a time, until so many levels have gone by. */
async function scrollPast(visitor, levels) {
  await visitor.page.mouse.move(800, 500);
  const before = await stats(visitor);
  while (Number(visitor.page.url().match(/top=(\d+)/)?.[1] ?? 0) < levels) await visitor.page.mouse.wheel(0, 800);
  const after = await stats(visitor);
  return (after.milliseconds - before.milliseconds) / (after.frames - before.frames) / 1000;
}

async function heapAt(visitor, top) {
  await visitor.page.evaluate((fragment) => (location.hash = fragment), linkFor(`seed=77&top=${top}`));
  await visitor.page.waitForFunction(
    (number) => Object.keys(tilewright.controls()).some((name) => Number(name.slice(6)) >= number),
    top,
    { timeout: 0, polling: 250 },
  );
  return (await stats(visitor)).heapBytes;
}

export async function browserRows() {
  const site = await serve();
  const extras = { "paper.onnx": PAPER_SHAPED, "baseline.mjs": "tests/bench/baseline.mjs" };
  site.intercept = (request, response) => {
    const file = extras[request.url.split("/").pop()];
    return file && response.writeHead(200, { "content-type": "text/javascript" }).end(fs.readFileSync(file));
  };
  const browser = await launch();
  try {
    const visitor = await Visitor.arrive(browser, site.url + linkFor("page=lessons"));
    await visitor.settle();
    const workers = await visitor.page.evaluateHandle(startWorkers);
    const { first24, wide, byGame } = await workers.evaluate(({ firstJobs }) => firstJobs);
    const timePaper = (batch) => workers.evaluate(({ paper }, size) => paper(size), batch);
    // A shared host's speed drifts, so ours and the baseline take turns, and each gets its median.
    const own = [];
    const byBatch = new Map([25, 100, 250].map((batch) => [batch, []]));
    for (let round = 0; round < 11; round++) {
      own.push(await workers.evaluate((each, number) => each.own(number), round));
      for (const [batch, times] of byBatch) times.push(await timePaper(batch));
    }
    const [bestBatch, paper] = [...byBatch]
      .map(([batch, times]) => [batch, median(times)])
      .sort((a, b) => a[1] - b[1])[0];
    const evaluations = [];
    const paperAgain = [];
    for (let seed = 67; seed <= 77; seed++) {
      evaluations.push(await timeEvaluation(visitor, seed));
      await visitor.settle();
      paperAgain.push(await timePaper(bestBatch));
    }
    const frame = await scrollPast(visitor, 10_000);
    await visitor.settle();
    const resting = await stats(visitor);
    await visitor.frames(120);
    const idleFrames = (await stats(visitor)).frames - resting.frames;
    const heaps = [await heapAt(visitor, 20_000), await heapAt(visitor, 100_000)];
    return [
      versus("browser: a Mario level, in one Worker", median(own), "paper-shaped", paper, 4),
      alone("browser: the first 24 levels", time(first24), verdict("100 ms", first24 < 0.1)),
      ...byGame.map(([game, seconds]) =>
        alone(`browser: the first levels of ${game}`, time(seconds), verdict("300 ms", seconds < 0.3)),
      ),
      alone("browser: 1,000 columns", time(wide)),
      versus(
        "browser: sample and score 500, on all cores",
        median(evaluations),
        "paper-shaped, sampling only, in one Worker,",
        500 * median(paperAgain),
        3,
      ),
      alone("browser: a frame, scrolling 10,000 levels", time(frame), verdict("4 ms", frame < 4e-3)),
      alone("browser: frames drawn while idle", String(idleFrames), verdict("0", idleFrames === 0)),
      alone(
        "browser: heap at level 20,000, then 100,000",
        heaps.map(megabytes).join(", "),
        verdict("flat", heaps[1] < heaps[0] + 5e6),
      ),
    ];
  } finally {
    await browser.close();
    site.close();
  }
}
