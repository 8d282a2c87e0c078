import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import {
  assertRefused,
  attempt,
  attemptWith,
  inScratch,
  levelsOf,
  needsReference,
  reference,
  run,
} from "../support/cli.mjs";

const bytesOf = (name) => fs.readFileSync(inScratch(name));
const corpusOf = (game) => levelsOf(gunzipSync(bytesOf(`${game}/corpus.lvl.gz`)).toString()).map(String);
const stepsOf = (model) => JSON.parse(run`card ${model}`).steps;

function sampleInto(name, count, seed) {
  const levels = run`sample cave/lstm --count ${count} --seed ${seed}`;
  fs.writeFileSync(inScratch(name), levels);
  return levelsOf(levels).map(String);
}

test("make uses every file, remembers its settings, and keeps what it replaces", () => {
  run`new kept --from cave`;
  const files = [sampleInto("first.lvl", 30, 1), sampleInto("second.lvl", 30, 2)];
  const { stderr } = attempt`make kept --levels first.lvl second.lvl --per-class 10 --steps 3 --seed 9`;
  assert.match(
    stderr,
    /Holding out 12 of 60[^]*Left out: 18 past the limit[^]*From: first\.lvl \(15\), second\.lvl \(15\)/,
  );
  for (const levels of files) assert.equal(corpusOf("kept").filter((level) => levels.includes(level)).length, 15);
  const [model, corpus] = [bytesOf("kept/lstm.onnx"), corpusOf("kept")];

  assert.match(attempt`make kept`.stderr, /lstm\.onnx is up to date/);
  assert.ok(!fs.existsSync(inScratch("kept/replaced.work")));

  assert.match(attempt`make kept --steps 2`.stderr, /Replacing .*lstm\.onnx.* kept in kept\/replaced\.work\/1/);
  assert.equal(stepsOf("kept/lstm.onnx"), 2);
  assert.deepEqual(corpusOf("kept"), corpus);
  assert.deepEqual(bytesOf("kept/replaced.work/1/lstm.onnx"), model);
  assert.doesNotMatch(attempt`site --add kept --out kept-site`.stderr, /replaced/);

  fs.rmSync(inScratch("second.lvl"));
  assertRefused(attempt`make kept`, /came from second\.lvl.*--example/);
  run`make kept --example`;
  assert.deepEqual(corpusOf("kept/replaced.work/2"), corpus);

  fs.rmSync(inScratch("kept/make.json"));
  assert.match(attempt`make kept --per-class 10`.stderr, /--steps 2 --seed 9[^]*is up to date/);
});

test("too few levels are added to only when asked, never swapped, and make says so", () => {
  run`new few --from cave`;
  const own = sampleInto("few.lvl", 9, 1);
  const { stderr } = attemptWith(bytesOf("few.lvl"))`make few --levels - --per-class 5 --steps 1 --synthetic`;
  assert.match(stderr, /Against its corpus, 9 segments of your levels and 6 synthetic levels/);
  assert.equal(corpusOf("few").filter((level) => own.includes(level)).length, 9);
  assertRefused(attempt`make few`, /came from standard input/);
  run`new alone --from cave`;
  run`make alone --levels few.lvl --per-class 5 --steps 1`;
  assert.deepEqual(corpusOf("alone").sort(), own.toSorted());
});

test("the VGLC's Mario levels are a corpus by themselves", needsReference, () => {
  run`new classic --from mario`;
  const levels = fs.globSync(reference("vglc/mario-*.txt"));
  const { stderr, status } =
    attempt`make classic --levels ${levels} --legend ${reference("vglc/smb.json")} --place-marks --steps 1`;
  assert.equal(status, 0, stderr);
  assert.match(stderr, /on \d+ segments of your levels/);
});
