import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  assertRefused,
  attempt,
  attemptWith,
  inScratch,
  needsReference,
  reference,
  run,
  runWith,
  scoresOf,
} from "../support/cli.mjs";

test("--features is for the levels that do not say what was asked", () => {
  const levels = run`sample mario/lstm --count 3` + "XXX\n{-}\nXXX\n;\n";
  const { stdout, stderr } = attemptWith(levels)`score --game mario - --features 1 --json`;
  assert.equal(JSON.parse(stdout).correct.hits, 3);
  assert.match(stderr, /does not apply to 2 levels/);
});

test("each reason names its pair and the first file that has it", () => {
  fs.mkdirSync(inScratch("mine"));
  fs.writeFileSync(inScratch("mine/bricks.lvl"), "------\n--<>--\n{-[]-}\nXXSSXX\n");
  fs.writeFileSync(inScratch("mine/cut.lvl"), "------\n--<---\n{-[--}\nXXXXXX\n");
  const report = run`score --game mario mine`;
  assert.match(report, /^1 of 2 levels is sound/);
  assert.match(report, /broken: pipe top, left \(<\) followed by sky \(-\) .*cut\.lvl/);
  assert.match(report, /other style: pipe, left \(\[\) above brick \(S\) .*bricks\.lvl/);
});

test("a model is measured against no corpus but its own", () => {
  run`corpus --game cave --per-class 4 --out few`;
  run`corpus --game cave --per-class 4 --seed 2 --out others`;
  run`train --game cave --corpus few --model lstm --negatives none --steps 1 --out few.onnx`;
  const levels = run`sample few.onnx --raw --count 20`;
  const alone = JSON.parse(runWith(levels)`score --game cave - --model few.onnx --json`);
  assert.deepEqual([alone.copies, alone.spread, alone.patternKl, alone.pathRatio], [null, null, null, null]);
  assert.deepEqual(scoresOf("cave", levels), alone);
  const whole = JSON.parse(runWith(levels)`score --game cave - --model few.onnx --corpus few --json`);
  assert.ok(whole.patternKl > 0);
  assert.deepEqual(alone.reasons, whole.reasons);
  assertRefused(attemptWith(levels)`score --game cave - --model few.onnx --corpus others`, /is not the corpus that/);

  fs.writeFileSync(inScratch("own.lvl"), run`sample cave/lstm --count 20`);
  assert.ok(JSON.parse(run`score --game cave own.lvl --model cave/lstm --json`).spread > 0.8);
  assertRefused(attempt`score --game cave own.lvl --model mario/lstm`, /another game/);
});

test("a wide level's path ratio is that of a level of the game's size", () => {
  const { pathRatio } = scoresOf("mario", run`sample mario/lstm --count 10 --width 200`);
  assert.ok(Math.abs(pathRatio - 1) < 0.1, String(pathRatio));
});

test("the VGLC's Mario levels are sound, in another style", needsReference, () => {
  const files = fs.globSync(reference("vglc/mario-*.txt"));
  const report = run`score --game mario ${files} --legend ${reference("vglc/smb.json")} --place-marks`;
  assert.match(report, /^6 of 6 levels are sound[^]*other style: ground \(X\) above sky/);
});
