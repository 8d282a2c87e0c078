import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { levelsOf, runWith, scoresOf, share } from "../support/cli.mjs";
import { levelOn, linkTo, visit } from "../support/studio.mjs";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const asset = (path) => JSON.parse(fs.readFileSync(`assets/${path}.json`));
const unpacked = (packed) => gunzipSync(Buffer.from(packed, "base64url")).toString();
const scores = (visitor, count) => visitor.page.evaluate((n) => tilewright.scores(n), count);
const race = (visitor) => visitor.page.evaluate(() => tilewright.race());
const numbersAfter = (text, pattern) => [...text.matchAll(pattern)].map((match) => Number(match[1]));

/** The percentages of a table's row, on the screen. */
function row(text, title, label) {
  const table = text.slice(text.indexOf(`\n${title}\n`));
  const after = table.slice(table.indexOf("\n", table.search(new RegExp(`\\n${label}\\n[+\\-−]?\\d`)) + 1));
  return numbersAfter(after, /\n([\d.]+)%(?=\n)/g).slice(0, 3);
}

const stageOfGan = (number) => asset("results/gan").arms[1].runs[0].stages[number];
const tilesAtStage = (number) =>
  levelsOf(unpacked(stageOfGan(number).levels))
    .flat()
    .join("");

/** For each step, a check of all that it says about a verdict or a number. It is given the words on the screen. */
const CLAIMS = {
  playable: [
    (text) => assert.match(text, /\nPlayable\n[^]*The shortest way/),
    async (text, visitor) => {
      assert.match(text, /Not playable[^]*hatched area/);
      await visitor.click("Paint brick");
      await visitor.click("Level canvas", 11.5 / 24, 8.5 / 10);
      await visitor.sees(/\nPlayable\n/);
    },
    (text) => assert.match(text, /Not playable[^]*2 goals/),
    async (text, visitor) => {
      assert.match(text, /Not playable/);
      const withoutTreasure = (await levelOn(visitor)).join("\n").replace("2", "-");
      assert.equal(scoresOf("cave", withoutTreasure).playable.hits, 1);
      await visitor.click("Repair");
      await visitor.sees(/\nPlayable\n[^]*Repair changed 1 tile,/);
    },
    async (text, visitor) => {
      assert.match(text, /Not playable/);
      await visitor.click("Play");
      await visitor.click("Show me");
      assert.ok((await race(visitor))[0].finishTicks > 0);
    },
  ],
  gan: [
    (text) => assert.match(text, /#0\nusable/),
    (text) => {
      assert.match(text, /After 0 steps/);
      assert.equal(new Set(levelsOf(unpacked(stageOfGan(0).levels)).map(String)).size, 1);
    },
    (text) => {
      assert.match(text, /After 120 steps/);
      for (const added of [/[SQ]/, /[<>[\]]/])
        assert.deepEqual([added.test(tilesAtStage(0)), added.test(tilesAtStage(2))], [false, true]);
    },
    (text) => {
      assert.match(text, /After 3,000 steps/);
      assert.ok(share(scoresOf("mario", unpacked(stageOfGan(7).levels)).intact) > 0.5);
    },
    (text) => assert.match(text, /All 32/),
  ],
  negatives: [
    async (text, visitor) => assert.equal(scoresOf("cave", await visitor.levels(6)).playable.hits, 0),
    (text) => {
      const rows = text.slice(text.indexOf("Cave, playable, against vanilla"), text.indexOf("\nMario, playable\n"));
      assert.deepEqual([rows.match(/no clear difference/g).length, rows.match(/clearly/g).length], [3, 1]);
    },
    (text) => {
      const [none, fixed, own] = ["Positives only", "The corpus's negatives", "Its own failures"].map(
        (label) => row(text, "Cave", label)[0],
      );
      assert.ok(own > Math.max(none, fixed) + 10, `${[none, fixed, own]}`);
      const seconds = numbersAfter(text.slice(text.indexOf("\nCave\n")), /(\d+) core-seconds/g).slice(0, 3);
      assert.ok(Math.max(...seconds) < 1.5 * Math.min(...seconds), `${seconds}`);
    },
    async (text, visitor) => {
      assert.ok(share((await scores(visitor, 500)).usable) > 0.97);
      assert.ok(numbersAfter(text, /\n#(\d+)\n/g)[2] > 50);
    },
  ],
  collapse: [
    async (text, visitor) => {
      const { usable, spread } = await scores(visitor, 500);
      assert.ok(share(usable) > 0.99 && Math.abs(spread - 1) < 0.1);
      assert.match(text, /Usable\n[\d.]+%[^]*Spread [01]\.\d+/);
    },
    async (text, visitor) => {
      const { usable, distinct } = await scores(visitor, 500);
      assert.deepEqual([usable.hits, distinct.hits], [500, 1]);
    },
    async (text, visitor) => {
      await visitor.click("Plot 0");
      await visitor.sees(/Planner: 500 levels in the chosen square/);
      assert.ok(numbersAfter(text, /Spread ([\d.]+)/g)[1] > 0.9);
    },
    (text) => {
      const [[usable, ofCorpus], [spread, usual]] = [/Usable\n([\d.]+)%/g, /Spread ([\d.]+)/g].map((each) =>
        numbersAfter(text, each),
      );
      assert.ok(usable < ofCorpus - 5 && spread > usual, `${[usable, ofCorpus, spread, usual]}`);
    },
  ],
  agents: [
    (text) => assert.match(text, /Playable\n100\.0%|#0\nusable/),
    async (text, visitor) => {
      const verdicts = runWith(await visitor.levels(8))`check --game hills - --csv`;
      assert.match(verdicts, /,(blocked|no start|no goal|several \w+),|,(false|0),/);
    },
    (text) => {
      const { arms } = asset("results/agents");
      const inHills = arms.filter(({ game }) => game === "hills");
      assert.ok(inHills.every(({ runs }) => runs.every(({ ticks }) => ticks[0].every((each) => each > 0))));
      for (const label of ["Even mix", "Hold right and jump"])
        assert.equal(row(text, "Levels finished", label)[0], 100);
    },
    async (text, visitor) => {
      const finished = (await race(visitor)).map(({ finishTicks }) => finishTicks > 0);
      assert.deepEqual([finished.length, finished[0], finished[3]], [4, true, false]);
      const level = unpacked(asset("lessons/agents").steps[3].show.match(/level=([\w-]+)/)[1]).trim();
      assert.ok(
        asset("results/agents").tests.some(({ levels }) => unpacked(levels).includes(level)),
        "it is a test level",
      );
    },
    (text) => {
      const [procedural, mix, lstm] = ["Procedural", "Even mix", "The paper's LSTM"].map((label) =>
        row(text, "Levels finished", label),
      );
      const nearBest = (agent) =>
        [0, 1].map((kind) => agent[kind] > Math.max(procedural[kind], mix[kind], lstm[kind]) - 5);
      assert.deepEqual([procedural, mix, lstm].map(nearBest), [
        [true, false],
        [true, true],
        [false, true],
      ]);
    },
  ],
};

for (const name of asset("contents").lessons) {
  test(`every step of the lesson "${name}" has its subject on a projector in large type, and is true`, async () => {
    const { title, steps } = asset(`lessons/${name}`);
    assert.equal(CLAIMS[name].length, steps.length);
    const visitor = await visit(linkTo("page=lessons&presenting=1"), PROJECTOR);
    await visitor.click(title);
    for (const [number, { say, point, show }] of steps.entries()) {
      await visitor.sees(new RegExp(`${number + 1} of ${steps.length}`));
      // A race goes on moving.
      await (show.includes("racers=") ? race(visitor).then(() => visitor.frames(10)) : visitor.settle());
      const text = await visitor.text();
      assert.ok(text.includes(say), say);
      const subjects = await visitor.page.evaluate(() => tilewright.subjects());
      assert.deepEqual(Object.keys(subjects).sort(), [point].flat().sort(), say);
      for (const [subject, { x, y, width, height, inView }] of Object.entries(subjects)) {
        assert.ok(
          inView && x >= 0 && y >= 0 && x + width <= 1280 && y + height <= 720,
          `${subject}, in step ${number + 1}`,
        );
      }
      await CLAIMS[name][number](text, visitor);
      await visitor.press("PageDown");
    }
    await visitor.sees(/For teachers/);
  });
}
