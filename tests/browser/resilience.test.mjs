import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { crc32, gzipSync } from "node:zlib";
import { levelsOf, model, run } from "../support/cli.mjs";
import { levelOn, linkTo, site, visit } from "../support/studio.mjs";

const links = JSON.parse(fs.readFileSync("tests/fixtures/links.json"));
const fail = (response) => Boolean(response.writeHead(503).end());

test("released links still open", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  for (const { link, shows, firstLevelsCrc32 } of links) {
    await visitor.page.goto(site.url + link);
    await visitor.sees(new RegExp(shows));
    if (firstLevelsCrc32) assert.equal(crc32(await visitor.levels(3)), firstLevelsCrc32, link);
  }
});

test("a cut-off, newer or unknown link says so and shows nothing else", async () => {
  const visitor = await visit(linkTo("seed=123").slice(0, -1));
  await visitor.sees(/cut off or damaged/);
  assert.match(await visitor.address(), /seed=12$/);
  await assert.rejects(visitor.levels(1), /cut off/);
  await visitor.page.goto(`${site.url}#v9-x`);
  await visitor.sees(/newer Tilewright/);
  await visitor.page.goto(linkTo("source=lstm.00000000"));
  await visitor.sees(/needs the model 'lstm\.00000000'/);
  assert.doesNotMatch(await visitor.text(), /usable\n/);
});

test("levels show within 700 KB, and neither they nor a level or results wait for a model or the runtime", async () => {
  const withheld = /onnx|corpora|sampler|\/worker\//;
  site.intercept = (request) => withheld.test(request.url); // never answered
  site.requests.length = 0;
  const visitor = await visit(site.url);
  await visitor.sees(/Meadow[^]*#0\nusable/);
  const files = site.requests.filter((url) => !withheld.test(url));
  const bytes = files.map(
    (url) => gzipSync(fs.readFileSync(`build/site/${url.split("sub-path/")[1] || "index.html"}`)).length,
  );
  assert.ok(bytes.reduce((a, b) => a + b) <= 700_000, `${bytes.reduce((a, b) => a + b)} bytes`);
  for (const { link, shows } of links.filter((each) => /page=(level|results)/.test(each.link))) {
    await (await visit(site.url + link)).sees(new RegExp(shows));
  }
});

test("a model or the runtime that fails to load gets a message and a retry", async () => {
  for (const [broken, message] of [
    [".onnx", /Could not load the model: the server answered 503/],
    ["ort-wasm.bin", /The sampler failed/],
  ]) {
    site.intercept = (request, response) => request.url.endsWith(broken) && fail(response);
    const visitor = await visit(linkTo("seed=8"));
    await visitor.sees(message);
    site.intercept = undefined;
    await visitor.click("Try again");
    assert.equal(await visitor.levels(2), run`sample ${model("mario")} --count 2 --seed 8`);
  }
});

test("a lost WebGL context and a dead Worker are recovered from, with edits intact", async () => {
  const visitor = await visit(linkTo("game=cave&seed=6"));
  await visitor.click("Level 0");
  await visitor.click("Paint treasure");
  await visitor.click("Level canvas");
  await visitor.page.mouse.move(5, 5);
  const edited = await levelOn(visitor);
  const before = await visitor.page.screenshot();
  await visitor.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const context = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    await Promise.all([event("webglcontextlost"), context.loseContext()]);
    await Promise.all([event("webglcontextrestored"), context.restoreContext()]);
  });
  await visitor.settle();
  assert.ok(before.equals(await visitor.page.screenshot()));

  await visitor.page.workers()[0].evaluate(() => void setTimeout(close));
  await visitor.click("Gallery");
  await visitor.type("Seed", "9");
  assert.equal(await visitor.levels(2), run`sample ${model("cave")} --count 2 --seed 9`);
  await visitor.click("Level");
  assert.deepEqual(await levelOn(visitor), edited);
});

test("a long queue is shared among Workers, which give the same levels and leave when idle", async () => {
  const visitor = await visit(linkTo("page=lessons"), { viewport: { width: 300, height: 100 } });
  const { page } = visitor;
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
  await page.clock.install();
  await visitor.reload();
  await page.goto(linkTo("seed=4&show=all"));
  await visitor.frames(2);
  let count = 0;
  // Scoring asks for many levels at once.
  const scoreMore = () => page.evaluate((n) => tilewright.scores(n), (count += 1000));
  while (page.workers().length < 2) await scoreMore();
  await scoreMore();
  const levels = await visitor.levels(count);
  assert.equal(page.workers().length, 2);
  const native = levelsOf(run`sample ${model("mario")} --raw --seed 4 --count ${count}`);
  // Floats may round differently in WebAssembly, and flip a near tie.
  assert.ok(levelsOf(levels).filter((rows, i) => rows.join() === native[i].join()).length >= 0.99 * native.length);

  await visitor.settle();
  const left = Promise.race(page.workers().map((worker) => worker.waitForEvent("close")));
  await page.clock.runFor(32_000);
  await left;
  assert.equal(page.workers().length, 1);
});

test("nothing is drawn while idle", async () => {
  const visitor = await visit();
  await visitor.settle();
  const frames = () => visitor.page.evaluate(() => tilewright.stats().frames);
  const before = await frames();
  await visitor.frames(40);
  assert.equal(await frames(), before);
});
