import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { inScratch, needsReference, reference, run, start } from "../support/cli.mjs";
import { alone, megabytes, time, verdict, versus } from "./figures.mjs";
import { both, measure } from "./process.mjs";

// Its stated seconds a level. The benchmark is not ours to ship.
const PCG_BENCHMARK = [
  { game: "maze", problem: "binary-v0", symbols: "X-", seconds: 1.6e-3, ratio: 300 },
  { game: "dungeon", problem: "zelda-v0", symbols: "X-{k}e", seconds: 2.5e-3, ratio: 300 },
  { game: "crates", problem: "sokoban-v0", symbols: "#-@$.", seconds: 14e-3, ratio: 100 },
];

const inProcess = (...words) => JSON.parse(execFileSync("build/native/bench-solver", words));
const examples = (game) => path.resolve(`assets/games/${game}/example.lvl`);

function benchmarkRow({ game, problem, symbols, seconds, ratio }) {
  const levels = JSON.parse(fs.readFileSync(reference(`benchmark/${problem}.json`))).map(({ level }) => {
    const rows = level.join("\n").replace(/\d/g, (digit) => symbols[digit]);
    // Its mazes have no start and goal, so ours would have nothing to solve.
    return game === "maze" ? rows.replace("-", "{").replace(/-(?=[^-]*$)/, "}") : rows;
  });
  const file = inScratch(`${game}.lvl`);
  fs.writeFileSync(file, levels.join("\n;\n"));
  return versus(
    `${game}: analyse a benchmark level`,
    inProcess("analyse", game, file),
    "PCG Benchmark",
    seconds,
    ratio,
  );
}

async function boxobanRows() {
  const file = reference("boxoban/unfiltered-test.txt");
  const plain = inProcess("plain", file);
  const ours = await measure(start`check --game crates ${file}`);
  const moves = JSON.parse(run`check --game crates ${file} --json`).map(({ pathCost }) => pathCost);
  assert.deepEqual(moves, plain.moves);
  return [
    versus("crates: check Boxoban's 1,000", ours.seconds, "breadth-first", plain.seconds, 10),
    alone("crates: memory for those", megabytes(ours.peak), verdict("200 MB", ours.peak < 200e6)),
  ];
}

/** Rooms with many crates, of which no budget finds the fewest moves. */
async function hopelessRow() {
  const room = (side, crates) => {
    const rows = Array.from({ length: side }, () => Array(side).fill("-"));
    for (let i = 0; i < crates; i++) {
      rows[1 + 2 * Math.floor(i / 4)][1 + 2 * (i % 4)] = "$";
      rows[side - 1 - Math.floor(i / 4)][side - 1 - (i % 4)] = ".";
    }
    rows[0][0] = "@";
    return rows.map((row) => row.join("")).join("\n");
  };
  const worst = { seconds: 0, peak: 0 };
  for (const [side, crates] of [
    [12, 6],
    [16, 16],
    [200, 300],
  ]) {
    fs.writeFileSync(inScratch("hard.xsb"), room(side, crates));
    assert.match(run`check --game crates hard.xsb`, /1 unknown/);
    const { seconds, peak } = await measure(start`check --game crates hard.xsb`);
    Object.assign(worst, { seconds: Math.max(worst.seconds, seconds), peak: Math.max(worst.peak, peak) });
  }
  return alone(
    "crates: give up on a level, at worst",
    both(worst),
    verdict("1 s, 200 MB", worst.seconds < 1 && worst.peak < 200e6),
  );
}

async function searchRows() {
  const rows = [];
  for (const { game } of PCG_BENCHMARK) {
    const search = await measure(start`sample ${game + "/search"} --seed 77 --count 1000`);
    rows.push(alone(`${game}: search for 1,000`, both(search)));
  }
  return rows;
}

export async function solverRows() {
  const { levels, playable, unplayable } = inProcess("agreement", "meadow");
  return [
    ...(needsReference.skip ? [] : [...PCG_BENCHMARK.map(benchmarkRow), ...(await boxobanRows())]),
    await hopelessRow(),
    ...(await searchRows()),
    ...["ladders", "meadow"].map((game) =>
      alone(`${game}: analyse an example`, time(inProcess("analyse", game, examples(game)))),
    ),
    alone(
      "meadow: playable levels finished in play",
      `${playable} of ${levels}`,
      verdict("99%", playable >= 0.99 * levels),
    ),
    alone(
      "meadow: unplayable levels finished in play",
      `${unplayable} of ${levels}`,
      verdict("at most 5%", unplayable <= 0.05 * levels),
    ),
  ];
}
