import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { model, run } from "../support/cli.mjs";
import { launch, linkFor, serve, Visitor } from "../support/site.mjs";

const [site, course, browser] = await Promise.all([serve(), serve(), launch()]);
const SMALL = { viewport: { width: 700, height: 500 }, serviceWorkers: "allow" };

afterEach(async () => {
  site.intercept = undefined;
  for (const context of browser.contexts()) await context.close();
});
after(async () => {
  await browser.close();
  for (const server of [site, course]) server.close();
});

const blankPage = async () => (await Visitor.enter(browser, SMALL)).page;
const answering = (pattern, answer) => (request, response) => pattern.test(request.url) && (answer(response), true);
const status = (code) => (response) => response.writeHead(code).end();
const typed = (type) => (response) => response.writeHead(200, { "Content-Type": type }).end("<!doctype html>");

async function assertSays(frame, pattern) {
  await frame.locator("#retry").waitFor();
  assert.match(await frame.textContent("#status"), pattern);
}

/** The site, in a frame of a page of another site. */
async function framed(attributes, settings = "") {
  const html = `<iframe ${attributes} width="680" height="480" src="${site.url}${linkFor(settings)}"></iframe>`;
  course.intercept = (request, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(html);
  const visitor = await Visitor.enter(browser, SMALL);
  await visitor.page.goto(course.url.replace("127.0.0.1", "localhost"));
  return { visitor, frame: visitor.page.frames()[1] };
}

test("a first visit to the gallery transfers under 5 MB, all from its own host, and stores no copy", async (t) => {
  site.requests.length = 0;
  const { page, context } = await Visitor.enter(browser, { serviceWorkers: "allow" });
  const urls = [];
  context.on("request", (request) => urls.push(request.url()));
  await page.goto(site.url);
  await page.evaluate(() => tilewright.levels(24).then(tilewright.settled));
  assert.equal((await page.evaluate(() => tilewright.offline.state())).status, "absent");
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);

  const transferred = () => {
    const files = site.requests.map((url) => new URL(url, site.url).href.slice(site.url.length) || "index.html");
    return files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(`build/site/${file}`)).length, 0);
  };
  const runtimeRequests = () => site.requests.filter((url) => url.endsWith("ort-wasm.bin")).length;
  t.diagnostic(`${transferred()} bytes gzipped`);
  assert.ok(transferred() < 5e6);
  assert.equal(runtimeRequests(), 0);

  await page.evaluate(() => tilewright.levels(600));
  t.diagnostic(`${transferred()} once it samples`);
  assert.equal(runtimeRequests(), 1);
  assert.deepEqual(
    urls.filter((url) => !url.startsWith(site.url)),
    [],
  );
});

test("it runs on a host that knows no types but those of .html and .js", async () => {
  site.intercept = (request, response) => {
    if (!/(\/|\.js)$/.test(request.url)) response.setHeader("Content-Type", "application/octet-stream");
  };
  const visitor = await Visitor.arrive(browser, site.url + linkFor("seed=8"), SMALL);
  assert.equal(await visitor.levels(2), run`sample ${model("mario")} --count 2 --seed 8`);
});

test("a start that the host spoils names the file and the cause, and can be tried again", async () => {
  const page = await blankPage();
  for (const [file, answer, message] of [
    [/main\.js/, status(404), /platform\/main\.js: the server answered 404/],
    [/\.js$/, typed("application/octet-stream"), /main\.js: the server sent it as application\/octet-stream/],
    [/download\.js/, status(403), /platform\/download\.js: the server answered 403/],
    [/download\.js/, typed("text/javascript"), /could not start: Unexpected token/],
    [/app\.js/, status(503), /app\.js: the server answered 503/],
    [/app\.wasm/, typed("text/html"), /app\.wasm: the server sent a web page in its place/],
    [/app\.wasm/, typed("application/wasm"), /could not start: .*WebAssembly/],
    [/catalog/, (response) => response.destroy(), /catalog\.json: the server could not be reached/],
  ]) {
    site.intercept = answering(file, answer);
    await page.goto(site.url);
    await assertSays(page, message);
  }
  site.intercept = undefined;
  await page.click("#retry");
  await page.locator("#loading").waitFor({ state: "detached" });
});

test("a host that stops sending is reported", async () => {
  for (const file of [/main\.js/, /app\.wasm/]) {
    const page = await blankPage();
    await page.clock.install();
    const asked = new Promise((resolve) => (site.intercept = answering(file, resolve)));
    await Promise.all([page.goto(site.url, { waitUntil: "commit" }), asked]);
    await page.locator("#progress").waitFor();
    await page.clock.runFor(25_000);
    await assertSays(page, /has sent nothing for 20 seconds/);
    if (!file.test("app.wasm")) continue;
    await page.clock.runFor(40_000);
    await page.getByText("app.wasm: the server stopped sending").waitFor();
  }
});

test("a browser that lacks something is told what", async () => {
  for (const [lack, message] of [
    [() => (HTMLCanvasElement.prototype.getContext = () => null), /no WebGL 2/],
    [() => (WebAssembly.validate = () => false), /lacks SIMD or exceptions/],
    [() => delete globalThis.WebAssembly, /no WebAssembly/],
  ]) {
    const page = await blankPage();
    await page.addInitScript(lack);
    await page.goto(site.url);
    await assertSays(page, message);
  }
});

test("opened as a file, it says how to serve it", async () => {
  const page = await blankPage();
  await page.goto(pathToFileURL("build/site/index.html").href);
  await assertSays(page, /do not run it from a file.*tilewright serve/);
});

test("it runs in another site's frame, also in a sandbox with no origin and so no storage", async () => {
  const levels = run`sample ${model("cave")} --count 2 --seed 8`;
  const plain = await framed("", "game=cave&seed=8");
  assert.equal(await plain.frame.evaluate(() => tilewright.levels(2)), levels);
  await plain.visitor.leave();

  // As GitHub Pages does.
  site.intercept = (_, response) => void response.setHeader("Access-Control-Allow-Origin", "*");
  const { visitor, frame } = await framed('sandbox="allow-scripts"', "game=cave&seed=8");
  assert.equal(await frame.evaluate(() => tilewright.levels(2)), levels);
  assert.equal((await frame.evaluate(() => tilewright.offline.save())).status, "unavailable");
  await visitor.leave();
});

test("a frame that it cannot run in is told what to allow", async () => {
  await assertSays((await framed('sandbox="allow-scripts"')).frame, /allow-same-origin.*Access-Control-Allow-Origin/);
  assert.match(await (await framed("sandbox")).frame.textContent("#status"), /needs JavaScript/);
});
