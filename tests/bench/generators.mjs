import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { inScratch, run, start } from "../support/cli.mjs";
import { alone, time, verdict } from "./figures.mjs";
import { both, measure } from "./process.mjs";

const { games } = JSON.parse(fs.readFileSync("assets/contents.json"));

// The requests of the PCG Benchmark.
const REQUESTS = {
  maze: { "longest-path": [35, 97] },
  dungeon: { "to-key": [11, 18], "to-door": [11, 18] },
  crates: { crates: [1, 5] },
};

async function variedRow([game, ranges]) {
  const spread = (row, [least, most], i) => least + (Math.floor((row * 37) / 8 ** i) % (most - least + 1));
  const rows = Array.from({ length: 100 }, (_, row) => Object.values(ranges).map((range, i) => spread(row, range, i)));
  fs.writeFileSync(inScratch("asks.csv"), [Object.keys(ranges), ...rows].join("\n"));
  const { seconds } = await measure(start`sample ${game + "/lstm"} --asks asks.csv --varied --seed 77`);
  return alone(`${game}: 100 varied levels on request`, time(seconds), verdict("2 s", seconds < 2));
}

/** Tied values share their mean rank. */
const ranks = (values) =>
  values.map(
    (value) => values.filter((other) => other < value).length + values.filter((other) => other === value).length / 2,
  );

function rankCorrelation(...pair) {
  const [a, b] = pair.map((values) => ranks(values).map((rank) => rank - values.length / 2));
  const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

function difficultyRow(raw) {
  const asked = Array.from({ length: 500 }, (_, i) => (i % 10) / 10);
  fs.writeFileSync(inScratch("asks.csv"), ["difficulty", ...asked].join("\n"));
  fs.writeFileSync(inScratch("asked.lvl"), run`sample meadow/lstm --asks asks.csv --seed 77 ${raw ? ["--raw"] : []}`);
  const failed = JSON.parse(execFileSync("build/native/bench-solver", ["fail", "meadow", inScratch("asked.lvl")]));
  const correlation = rankCorrelation(asked, failed);
  return alone(
    `meadow: asked difficulty against fresh runs${raw ? ", raw" : ""}`,
    correlation.toFixed(2),
    raw ? undefined : verdict("0.8", correlation >= 0.8),
  );
}

export async function generatorRows() {
  const rows = [];
  for (const game of games)
    rows.push(
      alone(`${game}: sample 1,000`, both(await measure(start`sample ${game + "/lstm"} --seed 77 --count 1000`))),
    );
  for (const request of Object.entries(REQUESTS)) rows.push(await variedRow(request));
  return [...rows, difficultyRow(false), difficultyRow(true)];
}
