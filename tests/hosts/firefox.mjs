/** The main paths of the browser tests, in Debian's Firefox, which is driven over WebDriver BiDi. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, afterEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import { firefox } from "playwright-core";
import { levelsOf, model, run, runWith } from "../support/cli.mjs";
import { launch, linkFor, serve, Visitor } from "../support/site.mjs";

const CORRIDOR = ["XXXXXXX", "X{---}X", "XXXXXXX"];

const [site, chromium, browser] = await Promise.all([
  serve(),
  launch(),
  firefox.launch({
    channel: "moz-firefox",
    executablePath: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
    firefoxUserPrefs: {
      "webgl.force-enabled": true, // on the processor
      "dom.events.testing.asyncClipboard": true, // reading it would otherwise ask the user
    },
  }),
]);
const visitors = [];

afterEach(async () => {
  site.intercept = undefined;
  for (const visitor of visitors.splice(0)) await visitor.leave();
});
after(async () => {
  await Promise.all([browser.close(), chromium.close()]);
  site.close();
});

const OPTIONS = { viewport: { width: 900, height: 640 }, permissions: undefined, serviceWorkers: "allow" };
const linkTo = (settings) => site.url + linkFor(settings);
const linkToLevel = (game, rows) => runWith(rows.join("\n"))`link - --game ${game} --site ${site.url}`.trim();

async function visit(url = linkTo(""), where = browser) {
  const visitor = await Visitor.arrive(where, url, OPTIONS);
  visitors.push(visitor);
  return visitor;
}

test("a link gives the levels that Chromium and the command line give", async () => {
  const [visitor, inChromium] = [await visit(), await visit(linkTo(""), chromium)];
  await visitor.sees(/#0\nusable/);
  for (const [game, id] of [
    ["mario", "lstm"],
    ["cave", "lstm"],
    ["hills", "lstm"],
    ["hills", "lstm-paper"],
    ["mario", "rumi-tuned-any"],
    ["cave", "cgan-paper-any"],
  ]) {
    for (const each of [visitor, inChromium]) {
      await each.page.goto(linkTo(`game=${game}&source=${id}&seed=8&show=all`));
      await each.frames(2);
    }
    assert.equal(await visitor.levels(24), await inChromium.levels(24), `${game}/${id}`);
    assert.equal(await visitor.levels(24), run`sample ${model(game, id)} --raw --count 24 --seed 8`, `${game}/${id}`);
  }
});

test("a level is opened, painted and shared, and the paint undone", async () => {
  const visitor = await visit(linkTo("game=cave"));
  await visitor.click("Level 0");
  await visitor.sees(/\nPlayable\n/);
  await visitor.page.goto(linkToLevel("cave", CORRIDOR));
  await visitor.click("Paint rock");
  await visitor.click("Level canvas");
  await visitor.sees(/Not playable/);
  await visitor.click("Share");
  await visitor.sees(/Link copied/);
  const link = await visitor.clipboard();
  await visitor.press("Control+z");
  await visitor.sees(/moves through 4 tiles/);
  for (const where of [browser, chromium]) await (await visit(link, where)).sees(/Not playable/);
});

test("a level is won by keyboard", async () => {
  const visitor = await visit(linkToLevel("cave", CORRIDOR));
  await visitor.click("Play");
  await visitor.page.keyboard.down("ArrowRight");
  await visitor.sees(/Finished in/);
});

test("a star outlives a reload", async () => {
  const visitor = await visit(linkTo("game=cave&seed=5"));
  const first = await visitor.levels(1);
  await visitor.click("Star 0");
  await visitor.settle();
  await visitor.page.goto(linkTo("game=cave&source=starred"));
  await visitor.reload();
  assert.deepEqual(levelsOf(await visitor.levels(5)), levelsOf(first));
});

test("sources are compared", async () => {
  const visitor = await visit(linkTo("game=cave"));
  await visitor.click("Compare");
  await visitor.click("Evaluate 100");
  await visitor.settle();
  await visitor.sees(/Training corpus[^]*100 of 100/);
});

test("a lesson is paged through", async () => {
  const { title, steps } = JSON.parse(fs.readFileSync("assets/lessons/playable.json"));
  const visitor = await visit();
  await visitor.click("Learn");
  await visitor.click(title);
  for (const { say } of steps) {
    await visitor.settle();
    assert.ok((await visitor.text()).includes(say), say);
    await visitor.click("Next");
  }
});

test("agents race as they do in Chromium", async () => {
  const rows = run`sample ${model("hills")} --seed 8`.split("\n").slice(0, 70);
  const visitor = await visit(linkTo(`page=level&game=hills&level=${gzipSync(rows.join("\n")).toString("base64url")}`));
  await visitor.click("Race agents");
  const race = ({ page }) => page.evaluate(() => tilewright.race());
  const runs = await race(visitor);
  assert.ok(runs.some(({ finishTicks }) => finishTicks > 0));
  assert.deepEqual(runs, await race(await visit(await visitor.address(), chromium)));
});

test("a saved copy works in its first tab and after a reload, with the host down", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  assert.equal((await visitor.page.evaluate(() => tilewright.offline.save())).status, "saved");
  site.intercept = (request, response) => Boolean(response.writeHead(503).end());
  await visitor.page.goto(linkTo("game=cave&seed=3"));
  await visitor.settle();
  await visitor.reload();
  assert.equal(await visitor.levels(2), run`sample ${model("cave")} --count 2 --seed 3`);
});

test("it samples in a sandboxed frame, and says why where a script is missing", async () => {
  const html = `<iframe sandbox="allow-scripts" width="680" height="480" src="${linkTo("seed=8")}"></iframe>`;
  site.intercept = (request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    return request.url === "/course" && response.writeHead(200, { "Content-Type": "text/html" }).end(html);
  };
  const { page, context } = await Visitor.enter(browser, OPTIONS);
  await page.goto(new URL("/course", site.url).href);
  assert.equal(
    await page.frames()[1].evaluate(() => tilewright.levels(2)),
    run`sample ${model("mario")} --count 2 --seed 8`,
  );

  site.intercept = (request, response) => request.url.endsWith("download.js") && response.writeHead(404).end();
  await page.goto(site.url);
  await page.getByText("download.js: the server answered 404").waitFor();
  await context.close();
});
