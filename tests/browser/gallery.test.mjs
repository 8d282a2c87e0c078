import assert from "node:assert/strict";
import { test } from "node:test";
import { levelsOf, model, run, runWith, scoresOf } from "../support/cli.mjs";
import { linkTo, reopen, visit } from "../support/studio.mjs";

const cardsOn = async (visitor) =>
  (await visitor.text()).split("\n").filter((line) => /^\d+ (pipe|treasure)/.test(line));

test("clicking through the gallery gives an address that shows the same in a new context", async () => {
  const visitor = await visit();
  await visitor.click("Game");
  await visitor.click("Cave");
  await visitor.choose("Source", "Rumi-GAN, tuned");
  await visitor.type("Seed", "4321");
  await visitor.choose("Show", "Every sample");
  await visitor.settle();
  await visitor.page.mouse.move(800, 500);
  await visitor.page.mouse.wheel(0, 2000);
  await visitor.frames(10);
  await visitor.click("Share");
  await visitor.sees(/Link copied/);
  const address = await visitor.clipboard();
  assert.equal(address, await visitor.address());
  assert.match(address, /game=cave&source=rumi-tuned-any\.[0-9a-f]{8}&seed=4321&show=all&top=[1-9]/);

  const other = await reopen(visitor, /Usable\n[\d.]+%\n[\d,]+ of [\d,]+ · /, /Spread 0\.\d+/);
  assert.equal(await other.levels(60), await visitor.levels(60));
  const top = `Level ${address.match(/top=(\d+)/)[1]}`;
  assert.ok(Math.abs((await other.box(top)).y - 57) < 100);

  await visitor.page.goBack();
  assert.doesNotMatch(await visitor.address(), /show=all/);
  await visitor.page.goForward();
  assert.equal(await visitor.address(), address);
});

test("a link to a place far down opens there, also in a gallery that is already scrolled", async () => {
  const visitor = await visit(linkTo("show=all&top=40"));
  await visitor.box("Level 40");
  await visitor.page.goto(linkTo("show=all&top=900"));
  assert.ok((await visitor.point("Level 900"))[1] < 300);
});

test("levels of several sizes each get a card that holds them, and no two overlap", async () => {
  const visitor = await visit(linkTo("page=lessons"), { viewport: { width: 1200, height: 900 } });
  const usual = run`sample ${model("mario")} --count 2`;
  await visitor.open({ "mixed.lvl": usual + run`sample ${model("mario")} --count 2 --width 90` + usual });
  await visitor.sees(/mixed\.lvl is open/);
  const boxes = await Promise.all([0, 1, 2, 3, 4].map((number) => visitor.box(`Level ${number}`)));
  for (const [i, { width, height }] of boxes.entries()) {
    assert.ok(Math.abs(width / height - (i === 2 || i === 3 ? 90 : 32) / 14) < 0.2, `card ${i}`);
    for (const other of boxes.slice(i + 1))
      assert.ok(other.x >= boxes[i].x + width || other.y >= boxes[i].y + height, `card ${i}`);
  }
});

test("the page draws the levels that the command line draws, and scores them alike", async () => {
  for (const [game, id] of [
    ["mario", "lstm"],
    ["cave", "lstm"],
    ["mario", "rumi-tuned-any"],
  ]) {
    // Seed 1 begins with the levels that were drawn when the site was built.
    const visitor = await visit(linkTo(`game=${game}&source=${id}&show=all`));
    const inPage = await visitor.levels(500);
    const native = levelsOf(run`sample ${model(game, id)} --raw --count 500 --seed 1`);
    // Floats may round differently in WebAssembly, and flip a near tie.
    assert.ok(levelsOf(inPage).filter((level, i) => level.join() === native[i].join()).length >= 495);
    assert.deepEqual(await visitor.page.evaluate(() => tilewright.scores(500)), scoresOf(game, inPage));
  }
});

test("a count, a temperature and a width can be asked for", async () => {
  const visitor = await visit();
  await visitor.click("Ask for 3");
  await visitor.click("Temperature", 0.4);
  const temperature = (await visitor.address()).match(/temperature=(0\.\d+)/)[1];
  assert.equal(
    await visitor.levels(5),
    run`sample ${model("mario")} --count 5 --features 3 --temperature ${temperature}`,
  );
  await visitor.click("Width 1000");
  const wide = await visitor.levels(1);
  assert.equal(levelsOf(wide)[0][0].length, 1000);
  assert.equal(scoresOf("mario", wide).usable.hits, 1);
});

test("levels can be filtered and sorted", async () => {
  const visitor = await visit(linkTo("game=cave&source=corpus"));
  await visitor.click("Filter and sort");
  await visitor.click("Count 2");
  await visitor.choose("Range", "path cost");
  await visitor.click("To", 0.25);
  await visitor.choose("Sort", "path cost");
  await visitor.click("Highest first");
  const most = Number((await visitor.address()).match(/most=(\d+)/)[1]);
  const other = await reopen(visitor, /2 treasures/);
  const rows = runWith(await other.levels(400))`check --game cave - --csv`
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","));
  const costs = rows.map((row) => Number(row[2]));
  assert.deepEqual(
    costs,
    costs.toSorted((a, b) => b - a),
  );
  assert.ok(costs[0] <= most && costs[0] > most - 4);
  assert.ok(rows.every((row) => row[3] === "2"));
  assert.deepEqual(await cardsOn(other), await cardsOn(visitor));

  await visitor.page.goto(linkTo("source=rumi-tuned-any&show=unplayable"));
  assert.equal(scoresOf("mario", await visitor.levels(10)).playable.hits, 0);
});

test("stars survive a reload, and travel in a shared link", async () => {
  const visitor = await visit();
  const third = levelsOf(await visitor.levels(3))[2];
  await visitor.click("Star 2");
  await visitor.reload();
  await visitor.choose("Source", "Starred levels");
  assert.deepEqual(levelsOf(await visitor.levels(9)), [third]);
  await visitor.click("Share");
  await visitor.sees(/Link copied/);
  assert.deepEqual(levelsOf(await (await visit(await visitor.clipboard())).levels(9)), [third]);
});

test("many levels export as text, PNG and Tiled JSON", async () => {
  const visitor = await visit();
  await visitor.type("Levels to export", "4");
  await visitor.choose("Export", "Copy as text");
  assert.equal(await visitor.clipboard(), await visitor.levels(4));
  const files = await visitor.saved(4, async () => {
    for (const how of ["Level text", "PNG", "Tiled map"]) await visitor.choose("Export", how);
  });
  assert.equal(files["mario.lvl"].toString(), await visitor.levels(4));
  assert.equal(files["mario.png"].readUInt32BE(20), (4 * 15 - 1) * 16);
  const map = JSON.parse(Object.entries(files).find(([name]) => name.endsWith(".json"))[1]);
  assert.equal(files[map.tilesets[0].image].readUInt32BE(16), map.tilesets[0].imagewidth);
});
