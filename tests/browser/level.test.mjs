import assert from "node:assert/strict";
import { test } from "node:test";
import { levelsOf, runWith } from "../support/cli.mjs";
import { PHONE } from "../support/site.mjs";
import { levelOn, linkTo, reopen, site, visit } from "../support/studio.mjs";

const linkToLevel = (game, rows) => runWith(rows.join("\n"))`link - --game ${game} --site ${site.url}`.trim();
const CORRIDOR = ["XXXXXXX", "X{---}X", "XXXXXXX"];
const HURDLE = [...Array(5).fill("------------"), "-----X------", "-{---X----}-", "XXXXXXXXXXXX"];

test("painting updates the verdict; undo, repair and a reload all keep the work", async () => {
  const visitor = await visit(linkToLevel("cave", CORRIDOR));
  await visitor.sees(/moves through 4 tiles/);
  await visitor.click("Paint rock");
  await visitor.click("Level canvas", 0.5, 0.5);
  await visitor.sees(/Not playable[^]*hatched area/);
  assert.match(await visitor.announced(), /Not playable\. No chain of moves/);
  await visitor.press("ControlOrMeta+z");
  assert.deepEqual(await levelOn(visitor), CORRIDOR);
  await visitor.click("Redo");
  await visitor.click("Zoom", 0.3);
  await visitor.reload();
  assert.equal((await levelOn(visitor))[1], "X{-X-}X");
  await visitor.click("Repair");
  assert.deepEqual(await levelOn(await reopen(visitor, /Repair changed 1 tile, outlined/)), CORRIDOR);

  await visitor.page.goto(linkTo("game=cave&source=edited&show=all"));
  await visitor.reload();
  assert.deepEqual(levelsOf(await visitor.levels(5)), [CORRIDOR, CORRIDOR.with(1, "X{-X-}X")]);
});

test("a marked part is redrawn and the rest is kept", async () => {
  const visitor = await visit();
  await visitor.click("Level 1");
  await visitor.sees(/nearest training level differs in \d+ tiles/);
  const before = await levelOn(visitor);
  await visitor.click("Mark columns");
  await visitor.page.mouse.move(...(await visitor.point("Level canvas", 8.5 / 32)));
  await visitor.page.mouse.down();
  await visitor.page.mouse.move(...(await visitor.point("Level canvas", 23.5 / 32)));
  await visitor.frames(3);
  await visitor.page.mouse.up();
  await visitor.click("Redraw");
  const after = await levelOn(visitor);
  const kept = (rows) => rows.map((row) => row.slice(0, 8) + row.slice(24));
  assert.deepEqual(kept(after), kept(before));
  assert.notDeepEqual(after, before);
  await visitor.sees(/^Playable$|\nPlayable\n/);
  await visitor.click("See many");
  assert.deepEqual(kept((await (await reopen(visitor)).levels(1)).split("\n").slice(0, 14)), kept(before));
});

test("a GAN's level follows its sliders, and walks to another draw", async () => {
  const visitor = await visit(linkTo("game=cave&source=rumi-tuned-any&show=all"));
  const [first, second] = (await visitor.levels(2)).split(";\n").map((level) => level.trim().split("\n"));
  await visitor.click("Level 0");
  await visitor.click("Walk", 0.999);
  assert.deepEqual(await levelOn(visitor), second);
  await visitor.click("Walk", 0.001);
  assert.deepEqual(await levelOn(visitor), first);
  for (const slider of ["z1", "z2", "z3"]) await visitor.click(slider, 0.99);
  const moved = await levelOn(visitor);
  assert.notDeepEqual(moved, first);
  assert.deepEqual(await levelOn(await reopen(visitor, /z3\n(2\.9\d|3\.00)/)), moved);
});

test("a level can be won by keyboard", async () => {
  const visitor = await visit(linkToLevel("mario", HURDLE));
  await visitor.click("Play");
  await visitor.page.keyboard.down("ArrowRight");
  await visitor.sees(/\n1\.\d\d s/);
  assert.doesNotMatch(await visitor.text(), /Finished/);
  await visitor.page.keyboard.down("Space");
  await visitor.frames(14);
  await visitor.page.keyboard.up("Space");
  await visitor.page.keyboard.up("ArrowRight");
  // The jump may carry past the flag, so walk both ways.
  for (const key of ["ArrowRight", "ArrowLeft"]) await visitor.page.keyboard.press(key, { delay: 1200 });
  await visitor.sees(/Finished in/);
  const [result] = (await visitor.text()).match(/Finished in [\d.]+ s/);
  const other = await reopen(visitor, new RegExp(result));
  await other.click("Show me");
  await other.sees(/A way through\nFinished in/);
  await other.press("Escape");
  await other.sees(/Playable/);
});

test("on a phone, a finger scrolls, paints and plays", async () => {
  const visitor = await visit(linkTo(""), PHONE);
  await visitor.settle();
  assert.equal(await visitor.page.evaluate(() => document.querySelector("canvas").width), 780);
  const device = await visitor.context.newCDPSession(visitor.page);
  const finger = async (type, ...points) => {
    await device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await visitor.frames(3);
  };
  await finger("touchStart", [200, 700]);
  for (const y of [600, 450, 300]) await finger("touchMove", [200, y]);
  await finger("touchEnd");
  assert.match(await visitor.address(), /#[^&]*&source=[^&]*&top=[1-9]\d*$/);

  await visitor.page.goto(linkToLevel("cave", CORRIDOR));
  await visitor.click("Controls");
  await visitor.click("Paint treasure");
  await visitor.click("Level canvas");
  await visitor.sees(/Not playable/);
  await visitor.click("Undo");
  await visitor.click("Play");
  await finger("touchStart", await visitor.point("Right"));
  await visitor.sees(/Finished in/);
  await finger("touchEnd");
});

test("the keyboard alone opens a level and paints on it", async () => {
  const visitor = await visit(linkTo("game=cave"));
  await visitor.tabTo("Level 0");
  assert.match(await visitor.announced(), /Level 0: usable, 1 treasure/);
  await visitor.press("Space");
  await visitor.tabTo("Paint treasure");
  await visitor.press("Space");
  await visitor.tabTo("Level canvas");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "Space"]) await visitor.press(key);
  assert.equal((await levelOn(visitor))[1][2], "2");
});

test("the browser keeps its shortcuts", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", (event) => window.keys.push(event), { capture: true });
  });
  for (const key of ["Control+f", "Control+Equal", "F6", "Tab"]) await visitor.press(key);
  assert.deepEqual(
    await visitor.page.evaluate(() =>
      window.keys.filter((key) => key.defaultPrevented && key.key !== "Control").map(({ key }) => key),
    ),
    ["Tab"],
  );
});
