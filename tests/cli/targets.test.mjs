import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertRefused, attempt, inScratch, levelsOf, run, runWith, scoresOf, share } from "../support/cli.mjs";

const measuresOf = (game, levels) =>
  JSON.parse(runWith(levels)`check --game ${game} - --json`).map(({ playable, measures }) => {
    assert.ok(playable);
    return measures;
  });

test("a model's levels meet every target", () => {
  const all = measuresOf("mario", run`sample mario/lstm --ask pipes=3 path=40..45 --count 20`);
  assert.equal(all.length, 20);
  assert.ok(all.every(({ pipes, path }) => pipes === 3 && path >= 40 && path <= 45));
  const [asked, counted] = [
    ["--ask", "pipes=2"],
    ["--features", 2],
  ].map((words) => levelsOf(run`sample mario/lstm ${words} --count 5`));
  assert.deepEqual(asked, counted);
});

test("a file's requests are answered in order, by a model and by search", () => {
  fs.writeFileSync(inScratch("asks.csv"), "features,path\n3,\n1,40..\n1,40..\n2,\n");
  for (const source of ["mario/lstm", "dungeon/search"]) {
    const levels = run`sample ${source} --asks asks.csv --count 2`;
    const all = measuresOf(source.split("/")[0], levels);
    assert.deepEqual(
      all.map(({ pipes, monsters }) => pipes ?? monsters),
      [3, 3, 1, 1, 1, 1, 2, 2],
    );
    assert.ok(all.slice(2, 6).every(({ path }) => path >= 40));
    assert.equal(new Set(levelsOf(levels).map(String)).size, 8);
  }
});

test("a searched level does not depend on how many follow it", () => {
  const [few, many] = [3, 9].map((count) => levelsOf(run`sample crates/search --seed 4 --count ${count}`));
  assert.deepEqual(few, many.slice(0, 3));
  assert.notDeepEqual(few, levelsOf(run`sample crates/search --seed 5 --count 3`));
});

test("a request that cannot be met names its place and the nearest level", () => {
  assertRefused(
    attempt`sample mario/lstm --ask path=500`,
    /--ask: found no level with path from 496 to 504 .*nearest has path=\d+/,
  );
  fs.writeFileSync(inScratch("keys.csv"), "keys\n1\n3\n");
  assertRefused(attempt`sample dungeon/search --asks keys.csv`, /keys.csv:3: found no level .*nearest has keys=1/);
});

test("raw samples carry their requests, and are scored by them", () => {
  const scores = scoresOf("dungeon", run`sample dungeon/lstm --ask random --raw --count 300 --seed 5`);
  assert.ok(
    share(scores.usable) > 0.85 && scores.spread > 0.85 && scores.solutionSpread > 0.85,
    JSON.stringify(scores),
  );
  const missed = scoresOf("dungeon", run`sample dungeon/lstm --ask to-key=70 --raw --count 20`);
  assert.deepEqual([missed.usable.hits, missed.reasons["off target: to-key"]], [0, 20]);
});

test("varied mazes differ in 79 tiles, which plain ones do not", () => {
  const nearest = (text) => {
    const levels = levelsOf(text).map((rows) => [...rows.join("")]);
    const apart = (a, b) => a.filter((tile, i) => (tile === "X") !== (b[i] === "X")).length;
    return Math.min(...levels.flatMap((a, i) => levels.slice(0, i).map((b) => apart(a, b))));
  };
  assert.ok(nearest(run`sample maze/lstm --count 60`) < 79);
  assert.ok(nearest(run`sample maze/lstm --count 60 --varied`) >= 79);
});

test("a level of any game can be continued, and a climb grows upwards", () => {
  for (const game of ["mario", "cave", "meadow", "maze", "dungeon", "crates", "ladders", "hills"]) {
    const first = run`sample ${game + "/lstm"} --seed 3`;
    fs.writeFileSync(inScratch("first.lvl"), first);
    const longer = run`sample ${game + "/lstm"} --continue first.lvl`;
    const [[before], [after]] = [first, longer].map(levelsOf);
    const terrain = (rows) => rows.map((row) => row.slice(0, 2).replace(/[k}]/g, "-"));
    assert.equal(after[0].length, 2 * before[0].length, game);
    if (game !== "crates") assert.deepEqual(terrain(after), terrain(before), game);
    measuresOf(game, longer);
  }
  const tall = run`sample maze/lstm --height 40`;
  assert.equal(levelsOf(tall)[0].length, 40);
  measuresOf("maze", tall);
});

test("a long level follows a curve", () => {
  const pitsByHalf = (curve) => {
    const grounds = levelsOf(run`sample meadow/lstm --width 240 --count 12 --curve ${curve}`).map((rows) =>
      rows.at(-1),
    );
    return [0, 120].map(
      (from) => grounds.flatMap((row) => [...row.slice(from, from + 120)]).filter((tile) => tile === "-").length,
    );
  };
  const [rising, falling] = ["difficulty=0,0.9", "difficulty=0.9,0"].map(pitsByHalf);
  assert.ok(rising[0] < rising[1] && falling[0] > falling[1], `${rising} ${falling}`);
});

test("options that contradict each other are refused", () => {
  fs.writeFileSync(inScratch("paths.csv"), "path\n40\n");
  assertRefused(attempt`sample mario/lstm --ask pipes=2 --features 1`, /pipes is also given with --features/);
  assertRefused(attempt`sample mario/lstm --ask path=41 --asks paths.csv`, /paths.csv:2: path is also given/);
  assertRefused(attempt`sample mario/lstm --varied --raw`, /give one/);
  assertRefused(attempt`sample mario/lstm --varied --count 1001`, /at most 1,000/);
  assertRefused(attempt`sample mario/lstm --height 28`, /makes levels of 14 rows/);
  assertRefused(attempt`sample hills/lstm --ask random`, /a planner has/);
  assertRefused(attempt`sample maze/search --width 20`, /makes whole levels of 14 columns/);
  assertRefused(attempt`sample mario/search`, /Mario has no "search"/);
});
