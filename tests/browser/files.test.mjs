import assert from "node:assert/strict";
import fs from "node:fs";
import { before, test } from "node:test";
import { inScratch, levelsOf, model, run } from "../support/cli.mjs";
import { levelOn, linkTo, reopen, site, visit } from "../support/studio.mjs";

// A game of someone's own, with a model: Cave under another name and with no art.
before(() => {
  fs.mkdirSync(inScratch("own"));
  const game = fs
    .readFileSync("assets/games/cave/game.json", "utf8")
    .replace('"cave"', '"burrow"')
    .replace('"Cave"', '"<b>Burrow"');
  fs.writeFileSync(inScratch("own/game.json"), game);
  fs.copyFileSync("assets/games/cave/example.lvl", inScratch("own/example.lvl"));
  run`corpus --game own --per-class 20 --out corpus`;
  run`train --game own --corpus corpus --model lstm --steps 3 --out own/mine.onnx`;
});

test("levels can be pasted and dropped, and a bad file changes nothing", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  const cave = run`sample ${model("cave")} --features 2`;
  await visitor.page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    `My cave\r\n${cave.replaceAll("\n", "\r\n")}`,
  );
  await visitor.press("ControlOrMeta+v");
  await visitor.sees(/2 treasures/);
  assert.deepEqual(await levelOn(await reopen(visitor, /Playable/)), levelsOf(cave)[0]);

  const many = run`sample ${model("mario")} --count 300`;
  fs.writeFileSync(inScratch("many.lvl"), many);
  await visitor.drop(inScratch("many.lvl"));
  await visitor.sees(/many\.lvl is open/);
  assert.equal(await visitor.levels(999), many);

  await visitor.open({ "bad.lvl": "---\n-?-\n" });
  await visitor.sees(/bad\.lvl:2:2: '\?' is not one of this game's tiles/);
  await visitor.click("Dismiss");
  await visitor.click("Share");
  await visitor.sees(/A link cannot hold the levels of many\.lvl/);
  const reader = await visit(linkTo("page=lessons"));
  await reader.open(await visitor.saved(1, () => visitor.click("Save the file")));
  await reader.sees(/tilewright-view\.json is open/);
  assert.equal(await reader.levels(999), many);
});

test("a game and a model of one's own open, and their link asks for the file", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.open({ "game.json": fs.readFileSync(inScratch("own/game.json")) });
  await visitor.sees(/<b>Burrow/);
  const files = { "mine.onnx": fs.readFileSync(inScratch("own/mine.onnx")) };
  await visitor.open(files);
  await visitor.choose("Show", "Every sample");
  const expected = run`sample own/mine.onnx --raw --count 3`;
  assert.equal(await visitor.levels(3), expected);
  const other = await reopen(visitor, /does not have the game 'burrow'/);
  await other.open(files);
  await other.sees(/mine\.onnx is open/);
  assert.equal(await other.levels(3), expected);
});

test("a model that learned from another corpus is not measured against this one", async () => {
  run`train --game cave --corpus corpus --model lstm --steps 3 --out other.onnx`;
  const visitor = await visit(linkTo("game=cave"));
  await visitor.sees(/Spread [01]/);
  await visitor.open({ "other.onnx": fs.readFileSync(inScratch("other.onnx")) });
  await visitor.choose("Show", "Every sample");
  await visitor.sees(/Spread is not measured/);
  assert.equal((await visitor.page.evaluate(() => tilewright.scores(20))).spread, null);
  await visitor.click("Level 0");
  await visitor.settle();
  assert.doesNotMatch(await visitor.text(), /nearest training level/);
});

test("a site built with --add includes those files", async () => {
  fs.copyFileSync("assets/results/gan.json", inScratch("own/more.json"));
  run`site --add own --out site`;
  site.folder = inScratch("site");
  const visitor = await visit(linkTo("game=burrow&show=all"));
  assert.equal(await visitor.levels(3), run`sample own/mine.onnx --raw --count 3`);
  await visitor.click("Experiments");
  await visitor.sees(/GANs with negative examples\n[^]*What negatives are worth\nGANs with negative examples/);
});
