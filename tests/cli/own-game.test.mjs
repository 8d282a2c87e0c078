import assert from "node:assert/strict";
import fs from "node:fs";
import { before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { assertRefused, attempt, inScratch, levelsOf, needsReference, reference, run } from "../support/cli.mjs";
import { whileServing } from "../support/serving.mjs";

const BRIEFLY = "--per-class 20 --steps 3".split(" ");
const CLIMB = "My Climb";
const textOf = (name) => fs.readFileSync(inScratch(name), "utf8");
const edit = (name, from, to) => fs.writeFileSync(inScratch(name), textOf(name).replace(from, to));
const corpusOf = (game) => gunzipSync(fs.readFileSync(inScratch(`${game}/corpus.lvl.gz`))).toString();

before(() => {
  run`new ${CLIMB} --from tower`;
  run`make ${CLIMB} ${BRIEFLY}`;
});

test("new writes a commented game that plays like its source, and overwrites nothing", () => {
  for (const game of ["mario", "cave"]) {
    const folder = `games/${game}`;
    run`new ${folder} --from ${game}`;
    assert.match(textOf(`${folder}/game.json`), new RegExp(`// The name.*\n  "name": "my-${game}"`));
    assert.equal(levelsOf(run`sample ${`${game}/lstm`} --game ${folder}`).length, 1);
    assertRefused(attempt`new ${folder} --from tower`, /already exists/);
  }
  assertRefused(attempt`sample cave/lstm --game games/mario`, /is a model for another game/);
});

test("the tutorial's game is the one that ships", () => {
  const tutorial = fs.readFileSync("docs/tutorial.md", "utf8");
  const block = (language) => tutorial.match(new RegExp("```" + language + "\n([^`]*)```"))[1];
  fs.mkdirSync(inScratch("taught"));
  fs.writeFileSync(inScratch("taught/game.json"), block("jsonc"));
  assert.equal(block("text"), textOf(`${CLIMB}/example.lvl`));
  run`sample ${`${CLIMB}/lstm.onnx`} --game taught --raw`;
});

test("make leaves a corpus, a model and a site, and does not train twice", async () => {
  assert.match(run`check --game ${CLIMB} ${`${CLIMB}/corpus.lvl.gz`}`, /60 of 60 playable/);
  const { stdout, stderr } = attempt`make ${CLIMB} ${BRIEFLY} --json`;
  assert.match(stderr, /lstm\.onnx is up to date/);
  assert.deepEqual(JSON.parse(stdout), JSON.parse(run`card ${`${CLIMB}/lstm.onnx`}`).scores);

  await whileServing(CLIMB, async (url) => {
    const [manifest] = fs.globSync("release-*/manifest.json", { cwd: inScratch(`${CLIMB}/site`) });
    const files = (await (await fetch(url + manifest)).json()).files.map(({ path }) => path);
    assert.equal(files.filter((file) => file.includes("/added/")).length, 4);
    for (const file of files) assert.equal((await fetch(url + file, { method: "HEAD" })).status, 200, file);
    assert.equal((await fetch(`${url}..%2fgame.json`)).status, 404);
    assertRefused(attempt`serve --port ${new URL(url).port}`, /is in use/);
  });
});

test("make learns from a folder of levels, and places no mark unasked", () => {
  run`new caves --from cave`;
  fs.mkdirSync(inScratch("drawn"));
  const drawn = run`sample cave/lstm --count 60`;
  fs.writeFileSync(
    inScratch("drawn/all.txt"),
    drawn.replaceAll(/^(?!META).*$/gm, (row) => row.replace(/[{}]/g, "-")),
  );
  assertRefused(attempt`make caves --levels drawn`, /60 of 60 levels have no start.*--place-marks/);
  assert.ok(!fs.existsSync(inScratch("caves/lstm.onnx")));
  run`make caves --levels drawn --place-marks --per-class 10 --steps 3`;
  const terrain = (levels) => levelsOf(levels).map((rows) => rows.join("").replace(/[{}]/g, "-"));
  assert.equal(terrain(corpusOf("caves")).filter((level) => terrain(drawn).includes(level)).length, 30);
});

test("a mistake in a game stops make before it replaces anything", () => {
  fs.cpSync(inScratch(CLIMB), inScratch("broken"), { recursive: true });
  edit("broken/game.json", '"wall":', '"wal":');
  assertRefused(attempt`make broken`, /game\.json: unknown key 'wal'; did you mean 'wall'/);
  edit("broken/game.json", '"wal":', '"wall":');
  fs.writeFileSync(inScratch("broken/site/CNAME"), "mine");
  assertRefused(attempt`make broken`, /holds CNAME/);
  fs.truncateSync(inScratch("broken/sprites.png"), 100);
  assertRefused(attempt`make broken`, /sprites\.png: is cut off/);
  assert.equal(corpusOf("broken"), corpusOf(CLIMB));
});

test("site refuses a model from before its game was changed", () => {
  run`new changed --from ${CLIMB}`;
  edit("changed/game.json", '"name": "changed"', '"name": "my-climb"');
  edit("changed/game.json", "[-3, 1]", "[-3, 1], [-3, 2]");
  fs.copyFileSync(inScratch(`${CLIMB}/lstm.onnx`), inScratch("changed/lstm.onnx"));
  assertRefused(attempt`site --add changed --out changed-site`, /lstm\.onnx: is for another game/);
  assert.ok(!fs.existsSync(inScratch("changed-site")));
});

test("the VGLC's levels are read with their legends", needsReference, () => {
  const levels = fs.globSync(reference("vglc/mario-*.txt"));
  assertRefused(attempt`check --game mario ${levels}`, /mario-.-.\.txt:\d+:\d+: '.' is not one.*legend/);
  const { stdout, stderr } = attempt`check --game mario ${levels} --legend ${reference("vglc/smb.json")} --place-marks`;
  assert.match(stderr, /'\?' as question block[^]*they were placed in 6/);
  assert.match(stdout, /level 0: playable[^]* of 6 playable/);
});
