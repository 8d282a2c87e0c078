import assert from "node:assert/strict";
import { test } from "node:test";
import { model, run, runWith } from "../support/cli.mjs";
import { linkTo, reopen, visit } from "../support/studio.mjs";

test("a link's targets give the command line's levels, and a switched-on target joins the link", async () => {
  const visitor = await visit(linkTo("game=dungeon&seed=4&ask=to-key:12..14&controls=1"));
  assert.equal(await visitor.levels(3), run`sample ${model("dungeon")} --count 3 --seed 4 --ask to-key=12..14`);
  await visitor.click("Aim for monsters");
  const [, monsters] = (await visitor.address()).match(/ask=monsters:(\d+),to-key:12\.\.14/);
  const checked = runWith(await visitor.levels(3))`check --game dungeon - --json`;
  assert.deepEqual(
    [...checked.matchAll(/"monsters": ?(\d+)/g)].map((match) => match[1]),
    [monsters, monsters, monsters],
  );
});

test("the map fills, crosses out what it cannot reach, and opens from its link", async () => {
  const visitor = await visit(linkTo("seed=4"));
  await visitor.click("Map");
  await visitor.sees(/crossed-out cell/);
  await reopen(visitor, /crossed-out cell/);
});

test("an endless run scores as the player goes, and Escape leaves it", async () => {
  const visitor = await visit(linkTo("game=meadow&seed=5"));
  await visitor.click("Play endless");
  await visitor.sees(/Restart/);
  await visitor.page.keyboard.down("ArrowRight");
  await visitor.sees(/Score [1-9]/);
  await visitor.page.keyboard.up("ArrowRight");
  await visitor.press("Escape");
  await visitor.sees(/#0\nusable/);
});
