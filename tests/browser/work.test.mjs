import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { inScratch, levelsOf, run, runWith } from "../support/cli.mjs";
import { levelOn, linkTo, site, visit } from "../support/studio.mjs";

const CAVES = ["XXXXX\nX{-}X\nXXXXX\n", "XXXXXX\nX{--}X\nXXXXXX\n", "XXXXXXX\nX{---}X\nXXXXXXX\n"];
const rowsOf = (level) => level.trim().split("\n");

async function withOldStars(settings) {
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.page.evaluate(
    (levels) => localStorage.setItem("tilewright.v1.cave.starred", levels),
    CAVES.join(";\n") + ";\n",
  );
  await visitor.page.goto(linkTo(settings));
  await visitor.reload();
  return visitor;
}

test("stars of release 0.1 carry over once; a double click removes one, and that can be undone", async () => {
  const visitor = await withOldStars("game=cave&source=starred&show=all");
  assert.deepEqual(levelsOf(await visitor.levels(9)), CAVES.map(rowsOf));
  await visitor.page.mouse.dblclick(...(await visitor.point("Star 0")), { delay: 100 });
  await visitor.settle();
  assert.deepEqual(levelsOf(await visitor.levels(9)), CAVES.slice(1).map(rowsOf));
  await visitor.click("Undo that");
  assert.deepEqual(levelsOf(await visitor.levels(9)), CAVES.map(rowsOf));
  await visitor.click("Star 1");
  await visitor.reload();
  assert.equal(levelsOf(await visitor.levels(9)).length, 2);
});

test("My work shows in another tab but not on another site, and one file restores it", async () => {
  const visitor = await withOldStars("page=work");
  const tab = await visitor.context.newPage();
  await tab.goto(linkTo("page=level&draw=0"));
  await tab.evaluate(() => tilewright.settled());
  const star = await tab.evaluate(() => tilewright.controls().Star);
  await tab.mouse.click(star.x + 5, star.y + 5);
  await visitor.page.bringToFront();
  await visitor.sees(/Cave: 3 starred levels[^]*Mario: 1 starred level/);
  const saved = await visitor.saved(1, () => visitor.click("Save all to a file"));

  site.intercept = (request) => void (request.url = request.url.replace("/other/", new URL(site.url).pathname));
  await visitor.page.goto(new URL("/other/#page=work", site.url).href);
  await visitor.settle();
  await visitor.sees(/Cave: 3 starred levels/);
  assert.doesNotMatch(await visitor.text(), /Mario: 1 starred/);
  await visitor.open(saved);
  await visitor.sees(/Cave: 3 starred levels[^]*Mario: 1 starred level/);
});

test("a dropped game has its sprites, outlasts a reload, and travels with a level's link", async () => {
  run`new tall --from tower`;
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.drop(inScratch("tall"));
  await visitor.sees(/kept in My work/);
  const level = await levelOn(visitor);
  await visitor.reload();
  const picture = async ({ page }) => {
    const { x, y, width, height } = await page.evaluate(() =>
      tilewright.settled().then(() => tilewright.controls()["Level canvas"]),
    );
    return page.screenshot({ clip: { x, y, width, height: Math.min(height, 300) } });
  };
  const mine = await picture(visitor);
  await visitor.click("Share");
  await visitor.sees(/Link copied\. It opens this view/);
  assert.ok(mine.equals(await picture(await visit(await visitor.clipboard()))));

  const fromCommand = async () =>
    picture(await visit(runWith(level.join("\n"))`link - --game tall --site ${site.url}`.trim()));
  const withArt = await fromCommand();
  fs.rmSync(inScratch("tall/sprites.png"));
  const plain = await fromCommand();
  assert.ok(!plain.equals(withArt) && !plain.equals(mine));
});

test("the clipboard is written within the click, and a refusal shows the link instead of claiming it", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.page.evaluate(() => {
    navigator.clipboard.writeText = () => ((window.during = window.event?.type), Promise.reject(new Error("denied")));
  });
  await visitor.click("Share");
  assert.equal(await visitor.page.evaluate(() => window.during), "mouseup");
  assert.equal(await visitor.page.inputValue("dialog textarea"), await visitor.address());
  assert.doesNotMatch(await visitor.text(), /Link copied/);
});
