import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { crc32, gunzipSync } from "node:zlib";
import { assertRefused, attempt, inScratch, levelsOf, model, run, scoresOf, share } from "../support/cli.mjs";

for (const [game, leastUsable] of [
  ["mario", 0.99],
  ["cave", 0.97],
]) {
  test(`the shipped ${game} planner meets every target at once`, () => {
    const scores = scoresOf(game, run`sample ${model(game)} --raw --count 3000 --seed 2027`);
    const met = {
      usable: share(scores.usable) >= leastUsable,
      distinct: share(scores.distinct) >= 0.99,
      copies: share(scores.copies) <= 0.01,
      spread: scores.spread >= 0.85,
      patternKl: scores.patternKl <= 0.05,
      pathRatio: scores.pathRatio >= 0.9,
      size: fs.statSync(model(game)).size <= 500_000,
    };
    assert.deepEqual(
      Object.keys(met).filter((target) => !met[target]),
      [],
      JSON.stringify(scores),
    );
  });

  test(`the ${game} models were trained on the shipped corpus, which the shipped example makes`, () => {
    const shipped = gunzipSync(fs.readFileSync(`assets/games/${game}/corpus.lvl.gz`));
    for (const id of ["lstm", "rumi-tuned-any"]) {
      assert.equal(parseInt(JSON.parse(run`card ${model(game, id)}`).corpusHash, 16), crc32(shipped));
    }
    run`corpus --game ${game} --per-class 50 --seed 1 --out ${game}`;
    for (const count of [1, 2, 3])
      assert.ok(shipped.includes(fs.readFileSync(inScratch(`${game}/playable-${count}.lvl`))));
  });

  test(`a kept part of a ${game} level stays, and the rest changes`, () => {
    fs.writeFileSync(inScratch("one.lvl"), run`sample ${model(game)} --seed 5 --features 2`);
    const [original] = levelsOf(fs.readFileSync(inScratch("one.lvl"), "utf8"));
    const redrawn = run`sample ${model(game)} --keep one.lvl --redraw 1-8 --count 20 --features 2`;
    const kept = (level) => level.map((row) => row[0] + row.slice(9));
    for (const level of levelsOf(redrawn)) assert.deepEqual(kept(level), kept(original));
    const scores = scoresOf(game, redrawn);
    assert.equal(scores.usable.hits, 20);
    assert.ok(scores.distinct.hits >= 10);
  });
}

test("without --raw any model gives only usable levels, and says how many samples that took", () => {
  const gan = model("mario", "rumi-tuned-any");
  const { stdout, stderr } = attempt`sample ${gan} --count 30 --features 2 --seed 3`;
  assert.equal(scoresOf("mario", stdout).usable.hits, 30);
  const taken = stderr.match(/30 usable levels from ([\d,]+) samples/)[1].replace(",", "");
  assert.equal(scoresOf("mario", run`sample ${gan} --count ${taken} --features 2 --seed 3 --raw`).usable.hits, 30);
});

test("a request that cannot be met ends with a message", () => {
  assertRefused(attempt`sample ${model("mario")} --features 15`, /gave up after 5,000 samples/);
  assertRefused(attempt`sample ${model("mario", "rumi-tuned-any")} --width 100`, /use lstm/);
});

test("a lower temperature gives tamer levels", () => {
  const spreadAt = (temperature) =>
    scoresOf("cave", run`sample ${model("cave")} --raw --count 300 --temperature ${temperature}`).spread;
  assert.equal(spreadAt(0), 0);
  assert.ok(spreadAt(0.5) < spreadAt(1));
});

test("Mario levels of any width are usable from end to end", () => {
  for (const width of [12, 20, 31, 33, 47, 200, 1000]) {
    const levels = run`sample ${model("mario")} --width ${width} --count 3`;
    assert.equal(scoresOf("mario", levels).usable.hits, 3);
    for (const rows of levelsOf(levels)) {
      const columnOf = (symbol) => Math.max(...rows.map((row) => row.indexOf(symbol)));
      assert.equal(rows[0].length, width);
      assert.ok(columnOf("{") <= 6 && columnOf("}") >= width - 7, rows.join("\n"));
    }
  }
});

test("a wide cave's goal is at its far end", () => {
  for (const rows of levelsOf(run`sample ${model("cave")} --width 60 --count 8`)) {
    assert.ok(
      rows.some((row) => row.indexOf("}") >= 54),
      rows.join("\n"),
    );
  }
});

test("a wide level's features are spread along it", () => {
  const [rows] = levelsOf(run`sample ${model("mario")} --width 1000 --features 60`);
  for (let first = 0; first < 1000; first += 200) {
    const pipes =
      rows
        .map((row) => row.slice(first, first + 200))
        .join("")
        .split("<").length - 1;
    assert.ok(pipes >= 8 && pipes <= 16, `${pipes} pipes from column ${first}`);
  }
});
