import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertRefused, attempt, inScratch, model, run, runWith } from "../support/cli.mjs";

test("check gives measures and a solution, or a reason", () => {
  const levels = "k-{e}\n;\n{-}k-\n";
  const [won, lost] = JSON.parse(runWith(levels)`check --game dungeon - --json`);
  assert.deepEqual([won.measures["to-key"], won.measures["to-door"], won.measures.monsters], [2, 4, 1]);
  assert.equal(won.solution.map(([, column]) => column).join(""), "2101234");
  assert.deepEqual([lost.solution, lost.measures.path, lost.reason], [null, null, "the key is behind its own door"]);
  const [heading, row] = runWith(levels)`check --game dungeon - --csv`.split("\n").map((line) => line.split(","));
  assert.equal(row[heading.indexOf("to-door")], "4");
  assert.match(runWith(levels)`check --game dungeon -`, /level 1: unplayable.*: the key is behind its own door/);
});

test("a level that the budget does not decide is unknown, and a folder's .xsb files are read", () => {
  fs.mkdirSync(inScratch("sokoban"));
  fs.writeFileSync(inScratch("sokoban/a.xsb"), "; 1\n ######\n##    #\n#@$ $ #\n#  .. #\n#######\n");
  assert.match(run`check --game crates sokoban --budget 1`, /level 0: unknown[^]*0 of 1 playable, and 1 unknown/);
  assert.match(run`check --game crates sokoban`, /1 of 1 playable\n/);
});

test("games with no corpus can be repaired, scored, drawn and read in words", () => {
  const mended = runWith("$---.\n--@--\n")`repair --game crates -`;
  assert.equal(JSON.parse(runWith(mended)`score --game crates - --json`).playable.hits, 1);
  runWith(mended)`render --game crates - --path --out crates.png`;
  assert.match(run`rules --game ladders`, /To win, collect every piece of gold[^]*\ndigs +in the solution/);
});

test("a game folder of version 1 makes the same corpus, and takes the released model", () => {
  fs.cpSync("tests/fixtures/version-1/cave", inScratch("old"), { recursive: true });
  fs.copyFileSync("assets/games/cave/example.lvl", inScratch("old/example.lvl"));
  const made = ["./old", "cave"].map((game, i) => {
    run`corpus --game ${game} --per-class 20 --out ${`corpus-${i}`}`;
    return fs.readFileSync(inScratch(`corpus-${i}/unplayable-2.lvl`), "utf8");
  });
  assert.equal(made[0], made[1]);
  assert.equal(run`sample ${model("cave")} --game ./old`, run`sample ${model("cave")} --game cave`);
  assertRefused(attempt`sample ${model("cave")} --game maze`, /another game/);
});
