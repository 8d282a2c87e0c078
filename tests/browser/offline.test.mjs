import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { inScratch, model, run } from "../support/cli.mjs";
import { writeFirstRelease } from "../support/first_release.mjs";
import { linkTo, site, visit } from "../support/studio.mjs";

const arrive = () => visit(linkTo("page=lessons"), { serviceWorkers: "allow" });
const offline = (page, action) => page.evaluate((name) => tilewright.offline[name](), action);
const unplugged = (request) => Boolean(request.socket.destroy());
const overloaded = (request, response) => Boolean(response.writeHead(503).end());
const releaseOf = (folder) => fs.globSync("release-*", { cwd: folder });
const releasesIn = (urls) => [...new Set(urls.join().match(/release-[\w-]+/g))];
const requested = (pattern) => site.requests.filter((url) => pattern.test(url));

const loadedBy = (page) => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
const storedBy = (page) =>
  page.evaluate(async () => {
    const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return lists.flat().map(({ url }) => url);
  });

async function comesTo(page, status) {
  while ((await offline(page, "state")).status !== status)
    await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function assertSamples(visitor, game) {
  await visitor.page.goto(linkTo(`game=${game}&seed=3`));
  assert.equal(await visitor.levels(2), run`sample ${model(game)} --count 2 --seed 3`);
}

test("a copy that failed resumes, and then serves the first tab, a reload, and a host that answers 503", async () => {
  site.intercept = (request, response) => {
    response.setHeader("Vary", "Origin");
    return request.url.includes("/models/hills/") && overloaded(request, response);
  };
  const visitor = await arrive();
  const { page } = visitor;
  const { totalBytes } = await offline(page, "state");
  const failed = await offline(page, "save");
  assert.deepEqual([failed.status, failed.reason], ["failed", "the server answered 503"]);
  assert.ok(failed.doneBytes > 0 && failed.doneBytes < totalBytes);

  site.intercept = (request, response) => void response.setHeader("Vary", "Origin");
  site.requests.length = 0;
  const states = await page.evaluate(async () => {
    const { offlineCopy } = await import(new URL("offline_copy.js", document.querySelector("script[src]").src));
    const seen = [];
    await offlineCopy((state) => seen.push(state)).save();
    return seen;
  });
  const done = states.map(({ doneBytes }) => doneBytes);
  assert.deepEqual([...new Set(states.map(({ status }) => status))], ["absent", "saving", "saved"]);
  assert.deepEqual([done[0], done.at(-1)], [failed.doneBytes, totalBytes]);
  assert.deepEqual(
    done,
    done.toSorted((a, b) => a - b),
  );
  assert.deepEqual(requested(/models\/mario.*onnx/), []);
  await comesTo(page, "saved");

  site.intercept = unplugged;
  await assertSamples(visitor, "cave");
  await visitor.reload();
  await assertSamples(visitor, "mario");
  site.intercept = overloaded;
  await visitor.reload();
  assert.equal((await offline(page, "state")).status, "saved");
});

test("removing stops a save under way, and leaves nothing", async () => {
  const { page } = await arrive();
  const stuck = new Promise((resolve) => (site.intercept = ({ url }) => url.endsWith(".onnx") && (resolve(), true)));
  const saving = offline(page, "save");
  await stuck;
  const { status, doneBytes } = await offline(page, "remove");
  await saving;
  assert.deepEqual([status, doneBytes, await storedBy(page)], ["absent", 0, []]);
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
});

test("a copy follows a new release, downloads no model twice, and is whole throughout", async () => {
  const visitor = await arrive();
  const { page } = visitor;
  await offline(page, "save");
  fs.mkdirSync(inScratch("extra"));
  fs.writeFileSync(inScratch("extra/new.lvl"), "XXXX\nX{}X\nXXXX\n");
  run`site --add extra --out next`;
  site.folder = inScratch("next");

  site.intercept = (request, response) => request.url.includes("/results/") && overloaded(request, response);
  await visitor.reload();
  assert.deepEqual(releasesIn(await loadedBy(page)), releaseOf(site.folder));
  await comesTo(page, "failed");
  site.intercept = unplugged;
  await visitor.reload();
  assert.deepEqual(releasesIn(await loadedBy(page)), releaseOf("build/site"));
  assert.equal((await offline(page, "state")).status, "saved");

  site.intercept = undefined;
  site.requests.length = 0;
  await visitor.reload();
  await comesTo(page, "saved");
  assert.deepEqual(requested(/\.onnx|onnxruntime/), []);
  assert.deepEqual(releasesIn(await storedBy(page)), releaseOf(site.folder));
  site.intercept = unplugged;
  await visitor.reload();
  await assertSamples(visitor, "cave");
});

test("a page that the site has outgrown saves nothing, and says to reload", async () => {
  const { page } = await arrive();
  writeFirstRelease((site.folder = inScratch("other")));
  assert.match((await offline(page, "save")).reason, /the site has changed.*reload/);
  assert.deepEqual(await storedBy(page), []);
});

test("the copy that the first release's service worker made is carried over", async () => {
  const visitor = await arrive();
  const { page } = visitor;
  const { model: kept } = writeFirstRelease((site.folder = inScratch("first")));
  await page.reload();
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

  site.folder = "build/site";
  site.requests.length = 0;
  await visitor.reload();
  await comesTo(page, "saved");
  assert.deepEqual(requested(new RegExp(kept)), []);
  assert.deepEqual(releasesIn(await storedBy(page)), releaseOf("build/site"));
  site.intercept = overloaded;
  await visitor.reload();
  await assertSamples(visitor, "cave");
});
