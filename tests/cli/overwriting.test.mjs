import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { before, test } from "node:test";
import { assertRefused, attempt, inScratch, run, scratch } from "../support/cli.mjs";
import { PROGRAM } from "../support/serving.mjs";

const CAVE = "XXXXX\nX{2}X\nX---X\nXXXXX\n";
const shell = (line) =>
  spawnSync("bash", ["-c", `tw() { "$0" "$@"; }; ${line}`, PROGRAM], { cwd: scratch, encoding: "utf8" });
const textOf = (name) => fs.readFileSync(inScratch(name), "latin1");
const everything = () =>
  fs
    .readdirSync(scratch, { recursive: true })
    .map((name) => [name, fs.statSync(inScratch(name)).isFile() && textOf(name)]);

before(() => {
  fs.writeFileSync(inScratch("level"), CAVE);
  fs.symlinkSync("level", inScratch("soft"));
  fs.linkSync(inScratch("level"), inScratch("hard"));
  run`export --game cave level --out maps/map.tmj`;
  run`corpus --game cave --per-class 2 --out corpus`;
  run`new climb --from tower`;
  run`new caves --from cave`;
  shell("gzip < corpus/playable-1.lvl > caves/corpus.lvl.gz; ln -s corpus/playable-1.lvl model.onnx");
});

test("an output that is an input is refused, however it is spelled, and nothing is written", () => {
  const untouched = everything();
  for (const line of [
    "render --game cave level --out level",
    "render --game cave level --out ./maps/../level",
    "render --game cave level --out not-yet/../level",
    "render --game cave level --out soft",
    "render --game cave soft --out hard",
    "render --game cave - --out level < level",
    "render --game climb climb/example.lvl --out climb/sprites.png",
    "export --game cave maps --out maps/map.tmj",
    "export --game caves level --out caves/game.json",
    "corpus --game cave --example corpus --per-class 100000 --out corpus",
    "train --game cave --corpus corpus --model lstm --steps 1000000 --out model.onnx",
    "make caves --levels caves/corpus.lvl.gz --steps 1000000",
    "repair --game cave level >> level",
  ]) {
    assertRefused(shell(`tw ${line}`), /is (also|both) an input/);
  }
  assert.deepEqual(everything(), untouched);
});

test("a name that promises another format, an empty value and - are refused", () => {
  assertRefused(attempt`render --game cave level --out f.pdf`, /cannot write \.pdf; name a \.png file/);
  assertRefused(attempt`export --game cave level --out f.tmx`, /name a \.json or \.tmj file/);
  assertRefused(attempt`train --game cave --corpus corpus --model lstm --out f.pt`, /name a \.onnx file/);
  assertRefused(attempt`render --game cave level --out -`, /not the name of a file/);
  assertRefused(attempt`sample cave/lstm --seed ${""}`, /--seed: the value is empty/);
  assertRefused(attempt`check --game cave level --legend ${""}`, /--legend: the value is empty/);
  run`render --game cave level --out F.PNG`;
});

test("output that cannot be printed is a failure", () => {
  for (const line of ["--help", "--version", "check --game cave level", "make caves --per-class 2 --steps 1 --json"]) {
    const { status, stderr } = shell(`tw ${line} > /dev/full`);
    assert.match(stderr, /standard output could not be written/);
    assert.equal(status, 1);
  }
});

test("a file that the program did not write, or that was edited since, is kept when its name is needed", () => {
  const quiet = ({ stderr }) => assert.doesNotMatch(stderr, /Replacing/);
  quiet(attempt`corpus --game cave --per-class 3 --out corpus`);
  fs.writeFileSync(inScratch("corpus/playable-2.lvl"), CAVE);
  assert.match(attempt`corpus --game cave --per-class 2 --out corpus`.stderr, /Replacing playable-2\.lvl; /);
  assert.deepEqual(fs.readdirSync(inScratch("corpus/replaced.work/1")), ["playable-2.lvl"]);
  assert.equal(textOf("corpus/replaced.work/1/playable-2.lvl"), CAVE);

  fs.writeFileSync(inScratch("map-tileset.png"), "mine");
  run`export --game cave level --out map.json`;
  assert.equal(textOf("replaced.work/1/map-tileset.png"), "mine");
  quiet(attempt`export --game cave corpus --out map.json`);
});
