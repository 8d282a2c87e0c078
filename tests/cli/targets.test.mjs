import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertRefused, attempt, inScratch, levelsOf, run, runWith } from "../support/cli.mjs";

const measuresOf = (game, levels) =>
  JSON.parse(runWith(levels)`check --game ${game} - --json`).map(({ playable, measures }) => {
    assert.ok(playable);
    return measures;
  });

test("a model's levels meet every target", () => {
  const all = measuresOf("mario", run`sample mario/lstm --ask pipes=3 path=40..45 --count 20`);
  assert.equal(all.length, 20);
  assert.ok(all.every(({ pipes, path }) => pipes === 3 && path >= 40 && path <= 45));
  assert.equal(run`sample mario/lstm --ask pipes=2 --count 5`, run`sample mario/lstm --features 2 --count 5`);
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
    /--ask: found no level with path exactly 500 .*nearest has path=\d+/,
  );
  fs.writeFileSync(inScratch("keys.csv"), "keys\n1\n3\n");
  assertRefused(attempt`sample dungeon/search --asks keys.csv`, /keys.csv:3: found no level .*nearest has keys=1/);
});

test("options that contradict each other are refused", () => {
  fs.writeFileSync(inScratch("paths.csv"), "path\n40\n");
  assertRefused(attempt`sample mario/lstm --ask pipes=2 --features 1`, /pipes is also given with --features/);
  assertRefused(attempt`sample mario/lstm --ask path=41 --asks paths.csv`, /paths.csv:2: path is also given/);
  assertRefused(attempt`sample mario/lstm --ask path=41 --raw`, /which --raw does not do/);
  assertRefused(attempt`sample maze/search --width 20`, /are for models/);
  assertRefused(attempt`sample mario/search`, /Mario has no "search"/);
});
