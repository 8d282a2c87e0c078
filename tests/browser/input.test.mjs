import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE } from "../support/site.mjs";
import { levelOn, linkTo, reopen, visit } from "../support/studio.mjs";

const linkToLevel = (game, rows, more = "") =>
  linkTo(`page=level&game=${game}&level=${gzipSync(rows.join("\n")).toString("base64url")}${more}`);
const CORRIDOR = ["XXXXXXX", "X{---}X", "XXXXXXX"];
const FLAT = ["------------", "------------", "-{---------}", "oooooooooooo"];

async function swipe(visitor, from, by, holdFrames = 0) {
  const device = await visitor.context.newCDPSession(visitor.page);
  const finger = async (type, ...touchPoints) => {
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await visitor.frames(2);
  };
  await finger("touchStart", { x: from[0], y: from[1] });
  await visitor.frames(holdFrames);
  for (const share of [0.4, 1, 1])
    await finger("touchMove", { x: from[0] + by[0] * share, y: from[1] + by[1] * share });
  await finger("touchEnd");
  await visitor.settle();
}

test("a double click on a card opens it and does nothing more, whatever brush was picked before", async () => {
  const visitor = await visit(linkTo("page=level&game=cave&draw=0"));
  await visitor.click("Paint treasure");
  await visitor.sees(/Painting treasure/);
  await visitor.click("Gallery");
  const second = (await visitor.levels(2)).split(";\n")[1].split("\n").slice(0, 14);
  // Where Play will be.
  await visitor.page.mouse.dblclick(...(await visitor.point("Level 1", 0.1, 0.02)), { delay: 150 });
  await visitor.sees(/The shortest way/);
  await visitor.click("Level canvas");
  assert.deepEqual(await levelOn(visitor), second);
});

test("Cmd+Z undoes once, though a Mac sends no keyup, and does not reach the browser", async () => {
  const visitor = await visit(linkToLevel("cave", CORRIDOR), { userAgent: "Mozilla/5.0 (Macintosh)" });
  await visitor.click("Paint rock");
  for (const column of [2.5, 3.5]) await visitor.click("Level canvas", column / 7);
  await visitor.page.evaluate(() => addEventListener("keydown", (event) => (window.last = event), { capture: true }));
  for (const key of ["Meta", "z"]) await visitor.page.keyboard.down(key);
  await visitor.frames(45);
  assert.ok(await visitor.page.evaluate(() => window.last.defaultPrevented));
  await visitor.page.keyboard.up("Meta");
  assert.equal((await levelOn(visitor))[1], "X{X--}X");
});

test("a finger scrolls from a slider and over a level with a brush on, and paints after holding", async () => {
  const visitor = await visit(linkTo("controls=1"), PHONE);
  await swipe(visitor, await visitor.point("Source"), [0, -130]);
  const [x, y] = await visitor.point("Temperature", 0.2);
  await swipe(visitor, [x, y], [3, 60]);
  assert.doesNotMatch(await visitor.address(), /temperature/);
  assert.ok((await visitor.point("Temperature"))[1] > y + 30);
  await swipe(visitor, await visitor.point("Temperature", 0.2), [40, 0]);
  assert.match(await visitor.address(), /temperature=0\.\d/);

  await visitor.page.goto(linkTo("page=level&game=hills&source=corpus&draw=0&controls=1"));
  await visitor.click("Paint earth");
  const [before, address] = [await visitor.box("Level canvas"), await visitor.address()];
  await swipe(visitor, [150, 240], [0, 60]);
  assert.ok((await visitor.box("Level canvas")).y > before.y + 30);
  assert.equal(await visitor.address(), address);
  await swipe(visitor, [100, 240], [60, 0], 30);
  assert.notEqual(await visitor.address(), address);
});

test("the keyboard lands on Play, Space then jumps, and Escape in a menu closes only the menu", async () => {
  const visitor = await visit(linkTo("game=cave"));
  await visitor.tabTo("Level 0");
  await visitor.press("Space");
  assert.match(await visitor.announced(), /^Play\. /);
  await visitor.press("Space");
  await visitor.sees(/The clock starts when you move/);
  for (let presses = 0; presses < 2; presses++) await visitor.page.keyboard.press("Space", { delay: 60 });
  assert.match(await visitor.page.evaluate(() => location.hash), /page=level/);
  assert.match(await visitor.announced(), /^Scene\. Playing/);

  await visitor.page.goto(linkToLevel("hills", FLAT, "&racers=search&pausedAt=0"));
  await visitor.click("Add");
  await visitor.press("Escape");
  assert.match(await visitor.address(), /racers=search/);
  await visitor.press("Escape");
  assert.doesNotMatch(await visitor.address(), /racers/);
});

test("Page Down and Home scroll, and a resize keeps the gallery at its link's place", async () => {
  const visitor = await visit(linkTo("game=cave"));
  await visitor.settle();
  for (let pages = 0; pages < 3; pages++) await visitor.press("PageDown");
  const top = (await visitor.address()).match(/top=(\d+)/)[1];
  await visitor.page.setViewportSize({ width: 1300, height: 600 });
  await visitor.settle();
  const other = await reopen(visitor);
  for (const each of [visitor, other]) {
    await each.settle();
    assert.ok(Math.abs((await each.box(`Level ${top}`)).y - 57) < 12);
  }
  await visitor.page.bringToFront();
  await visitor.press("Home");
  assert.doesNotMatch(await visitor.address(), /top=/);
});

test("a bad seed is refused in words, and a filter shows while its controls are closed", async () => {
  const visitor = await visit(linkTo("game=cave&source=corpus&count=2&sort=density"));
  await visitor.sees(/With 2 treasures · By density, lowest first[^]*#\d+ · density 0\.\d\d/);
  await visitor.choose("Source", "Planner");
  await visitor.type("Seed", "-5");
  await visitor.sees(/Seed: “-5” is not a whole number from 0 to 4,294,967,295/);
});

test("the Level view stands still at every height, so one click paints one tile", async () => {
  const visitor = await visit(linkTo("page=level&draw=0"));
  const boxes = () => visitor.page.evaluate(() => JSON.stringify(tilewright.controls()));
  for (const [width, height] of [
    [1360, 850],
    [1280, 815],
    [1280, 790],
    [1360, 880],
  ]) {
    await visitor.page.setViewportSize({ width, height });
    await visitor.settle();
    const resting = await boxes();
    for (let frames = 0; frames < 2; frames++) {
      await visitor.page.evaluate(() => (dispatchEvent(new Event("pointercancel")), tilewright.settled()));
      assert.equal(await boxes(), resting);
    }
  }
  const before = (await levelOn(visitor)).join("");
  await visitor.click("Paint brick");
  await visitor.page.mouse.click(...(await visitor.point("Level canvas", 0.97, 0.1)), { delay: 200 });
  assert.equal([...(await levelOn(visitor)).join("")].filter((tile, i) => tile !== before[i]).length, 1);
});

test("on a phone on its side, the top bar is one row and the scene has most of the height", async () => {
  const visitor = await visit(linkTo("page=level&draw=0&playing=1"), {
    ...PHONE,
    viewport: { width: 667, height: 375 },
  });
  assert.ok((await visitor.box("Scene")).height > 250);
  assert.equal((await visitor.box("Share")).y, (await visitor.box("Gallery")).y);
  assert.ok((await visitor.box("Right")).inView);
});

test("a level of 512 rows is drawn in textures that any WebGL takes", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.page.evaluate(() => {
    const { texImage2D } = WebGL2RenderingContext.prototype;
    window.sides = [];
    WebGL2RenderingContext.prototype.texImage2D = function (...given) {
      window.sides.push(given[3], given[4]);
      return texImage2D.apply(this, given);
    };
  });
  await visitor.page.goto(linkToLevel("mario", [...Array(510).fill("----"), "{--}", "XXXX"]));
  await visitor.settle();
  const sides = await visitor.page.evaluate(() => window.sides);
  assert.ok(sides.includes(64) && Math.max(...sides) <= 2048, `${sides}`);
});

test("words in any script are drawn as they are, and wrap", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  const picture = async (say) => {
    const steps = [{ say, show: "page=lessons" }];
    await visitor.open({
      "l.json": JSON.stringify({ format: "tilewright-lesson", version: 1, title: "T", summary: "", steps }),
    });
    await visitor.settle();
    return visitor.page.screenshot({ clip: { x: 0, y: 72, width: 300, height: 24 } });
  };
  const unknown = await picture("? ? ?");
  assert.ok(!unknown.equals(await picture("≥ → ✓")));
  const oneLine = (await visitor.box("Save a template")).y;
  await picture("迷路".repeat(200));
  assert.ok((await visitor.box("Save a template")).y > oneLine + 40);
});
