import assert from "node:assert/strict";
import { test } from "node:test";
import { runWith } from "../support/cli.mjs";
import { PHONE } from "../support/site.mjs";
import { linkTo, reopen, visit } from "../support/studio.mjs";

const linkToLevel = (game, level) => linkTo(runWith(level)`link - --game ${game}`.trim().replace(/^[^&]*&/, ""));

test("the picker has a line for each game and the rules of the current one, and works by keyboard", async () => {
  const visitor = await visit();
  await visitor.click("Game");
  await visitor.sees(/Meadow\nStomp beetles[^]*Ladders\nClimb[^]*The rules of Mario[^]*stricter than play/);
  await visitor.tabTo("Dungeon");
  await visitor.press("Enter");
  await visitor.sees(/Dungeon\n[^]*\d monsters/);
  await visitor.click("Level 0");
  await visitor.sees(/to key \d+ · to door \d+[^]*Door: solid until you hold the key/);
});

test("Crates is played by keys, with undo, a link to the position, and Show me", async () => {
  const visitor = await visit(linkToLevel("crates", "#######\n#@ $ .#\n#######\n"));
  await visitor.click("Play");
  for (const key of ["ArrowRight", "ArrowUp", "d"]) await visitor.press(key);
  await reopen(visitor, /2 moves/);
  await visitor.page.bringToFront();
  await visitor.press("u");
  await visitor.sees(/1 move\n/);
  await visitor.click("Show me");
  await visitor.sees(/Solved in 3 moves/);
  await visitor.click("My turn");
  for (const key of ["ArrowRight", "ArrowRight"]) await visitor.press(key);
  await visitor.sees(/You won in 3 moves/);
  await visitor.press("r");
  await visitor.sees(/0 moves/);
});

test("Ladders is played by touch, digging included", async () => {
  const visitor = await visit(linkToLevel("ladders", "M..\nBbB\nB.G\n"), PHONE);
  await visitor.click("Play");
  await visitor.click("Down right");
  await visitor.sees(/2 moves · 0 of 1 piece of gold/);
  await visitor.click("Right");
  await visitor.sees(/You won in 3 moves/);
});

test("in Meadow coins are counted, a key opens the gate, and spikes kill", async () => {
  const visitor = await visit(linkToLevel("meadow", "-----G---\n^-{okG-o}\nXXXXXXXXX\n"));
  const hold = async (key, until) => {
    await visitor.page.keyboard.down(key);
    await visitor.sees(until);
    await visitor.page.keyboard.up(key);
  };
  await visitor.click("Play");
  await hold("ArrowLeft", /Killed · 0 of 2 coins/);
  await visitor.press("r");
  await hold("ArrowRight", /Finished in [\d.]+ s · 2 of 2 coins · key/);
  assert.match(await visitor.address(), /runs=/);
});
