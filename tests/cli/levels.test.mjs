import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  assertRefused,
  attempt,
  attemptWith,
  inScratch,
  levelsOf,
  model,
  needsReference,
  reference,
  run,
  runWith,
  scoresOf,
  share,
} from "../support/cli.mjs";

const BLOCKED = "XXXXXXX\nX{-X-}X\nXXXXXXX\n";

test("check reports each level, and an unplayable one is an answer", () => {
  const csv = runWith(`XXXXX\nX{-}X\nXX2XX\n;\n${BLOCKED};\nXXX\n`)`check --game cave - --csv`;
  assert.deepEqual(
    csv
      .trim()
      .split("\n")
      .map((row) => row.split(",", 5).join()),
    ["index,playable,path_cost,features,reason", "0,1,2,1,", "1,0,,0,blocked", "2,0,,0,no start"],
  );
  assert.match(runWith("XXXX\nX{}X\nXXXX")`check --game cave - --path`, /XXXX\nMETA .*"data": \[\[1, 1, 1, 2\]\]\}\n$/);
});

test("check has JSON, and places a missing start and goal only when asked to", () => {
  const bare = attemptWith("XXXX\nX--X\nXXXX\n");
  const { stdout, stderr } = bare`check --game cave - --json`;
  assert.partialDeepStrictEqual(JSON.parse(stdout), [
    { index: 0, playable: false, pathCost: null, features: 0, outcome: "no start", file: "standard input" },
  ]);
  assert.match(stderr, /1 level had no start .*--place-marks/);
  assert.match(bare`check --game cave - --place-marks --path`.stdout, /^XXXX\nX\{\}X\nXXXX\nMETA/);
});

test("a folder is read in natural order, what is skipped is said, and each verdict names its file", () => {
  fs.mkdirSync(inScratch("d/more"), { recursive: true });
  const contents = {
    "lvl-10.txt": BLOCKED,
    "lvl-2.txt": `${BLOCKED};\n${BLOCKED}`,
    'lvl-1, "a".txt': BLOCKED,
    "README.txt": `For example:\n${BLOCKED}`,
    "notes.txt": "These are my levels.\n",
    "legend.json": '{"tiles": {}}',
  };
  for (const [name, content] of Object.entries(contents)) fs.writeFileSync(inScratch(`d/${name}`), content);
  runWith(BLOCKED)`export --game cave - --out d/map.json`;
  const { stdout, stderr } = attempt`check --game cave d --json`;
  assert.deepEqual(
    JSON.parse(stdout).map(({ file }) => file),
    ['d/lvl-1, "a".txt', "d/lvl-2.txt", "d/lvl-2.txt", "d/lvl-10.txt", "d/map.json"],
  );
  assert.match(stderr, /skipped legend\.json, map-tileset\.png, more\/, notes\.txt, README\.txt/);
  assert.match(
    run`check --game cave d`,
    /^level 2: .* \(level 1 of d\/lvl-2\.txt\): .*\nlevel 3: .* \(d\/lvl-10\.txt\): /m,
  );
  assert.match(run`check --game cave d --csv`, /^0,0,,0,blocked,"d\/lvl-1, ""a""\.txt",/m);
  for (const levels of [run`check --game cave d --path`, run`repair --game cave d`])
    assert.match(levels, /^META \{"type": "source", "file": "d\/map\.json"\}$/m);
});

test("bad input exits with 2, names its cause and leaves output alone", () => {
  fs.writeFileSync(inScratch("ragged.lvl"), "XXXX\nX{}\n");
  fs.writeFileSync(inScratch("kept.png"), "mine");
  fs.writeFileSync(inScratch("cut.onnx"), fs.readFileSync(model("cave")).subarray(0, 5000));
  assertRefused(attempt`render --game cave ragged.lvl --out kept.png`, /ragged\.lvl:2:4: this row has 3 tiles/);
  assert.equal(fs.readFileSync(inScratch("kept.png"), "utf8"), "mine");
  assertRefused(attempt`check --game cave missing.lvl`, /missing\.lvl: cannot be read/);
  assertRefused(attempt`check --game marioo ragged.lvl`, /did you mean 'mario'/);
  assertRefused(attempt`smaple`, /did you mean 'sample'/);
  assertRefused(attempt`sample cut.onnx`, /cut\.onnx: is cut off/);
  assertRefused(attempt`sample ${model("cave")} --count -1`, /--count/);
  assertRefused(attempt`sample ${model("cave")} --seed -1`, /--seed/);
});

test("a failed write is an error", () => {
  const { status, stderr } = attemptWith(BLOCKED)`render --game cave - --out /dev/full`;
  assert.match(stderr, /could not be written/);
  assert.equal(status, 1);
});

test("every command's help has an example", () => {
  const commands = attempt`nothing`.stderr.match(/\((.*)\)/)[1].split(", ");
  assert.ok(commands.includes("make"));
  for (const command of commands) {
    assert.match(run`${command} --help`, new RegExp(`Example:[^]*tilewright\\s+${command}`));
  }
});

test("render writes a PNG of the right size, and export a map beside its tileset", () => {
  runWith(BLOCKED)`render --game cave - --scale 2 --path --out pictures/a.png`;
  const png = fs.readFileSync(inScratch("pictures/a.png"));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 7 * 32, 3 * 32]);
  runWith(BLOCKED)`export --game cave - --out pictures/map.json`;
  const map = JSON.parse(fs.readFileSync(inScratch("pictures/map.json")));
  assert.deepEqual([map.width, map.height], [7, 3]);
  assert.ok(fs.existsSync(inScratch(`pictures/${map.tilesets[0].image}`)));
  assert.equal(run`check --game cave pictures/map.json --path`, BLOCKED);
});

test("repair shows what it changed", () => {
  const mended = runWith(BLOCKED)`repair --game cave -`;
  assert.deepEqual(levelsOf(mended), [["XXXXXXX", "X{---}X", "XXXXXXX"]]);
  assert.match(mended, /"data": \[\[1, 3\]\], "was": "X", "now": "-"/);
});

test("repair mends at least 99% of the paper's unplayable levels", needsReference, () => {
  for (const game of ["mario", "cave"]) {
    const mended = run`repair --game ${game} ${[1, 2, 3].map((count) => reference(`paper-unplayable/${game}-${count}.lvl`))}`;
    assert.ok(share(scoresOf(game, mended).usable) >= 0.99);
  }
});

test("Sturgeon's files are read as they are", needsReference, () => {
  assert.match(
    run`check --game mario ${reference("examples/sturgeon-output.lvl")} ${reference("examples/with-path.lvl")}`,
    /2 of 2 playable/,
  );
});
