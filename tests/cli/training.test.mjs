import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { assertRefused, attempt, inScratch, levelsOf, needsReference, reference, run, start } from "../support/cli.mjs";

const bytesOf = (name) => fs.readFileSync(inScratch(name));

async function killOnceWritten(child, file) {
  const exited = once(child, "exit");
  while (!fs.existsSync(inScratch(file)) && child.exitCode === null) await setTimeout(5);
  child.kill("SIGKILL");
  assert.equal((await exited)[1], "SIGKILL");
}

before(() => {
  run`corpus --game cave --per-class 100 --seed 2 --out cave`;
  run`corpus --game hills --per-class 5 --out hills`;
});

for (const [family, steps, game = "cave"] of [
  ["rumi", 24],
  ["lstm", 40],
  ["agent", 8000, "hills"],
]) {
  test(`a killed and resumed ${family} run gives the same model as an unbroken one`, async () => {
    const settings = `--game ${game} --corpus ${game} --model ${family} --steps ${steps}`.split(" ");
    run`train ${settings} --out whole.onnx`;
    await killOnceWritten(start`train ${settings} --checkpoint-every 0.1 --out broken.onnx`, "broken.onnx.checkpoint");

    assertRefused(attempt`train ${settings} --seed 9 --out broken.onnx`, /checkpoint of another run/);
    fs.writeFileSync(inScratch("cut.onnx.checkpoint"), bytesOf("broken.onnx.checkpoint").subarray(0, -1));
    assertRefused(attempt`train ${settings} --out cut.onnx`, /cut off or damaged/);

    assert.match(attempt`train ${settings} --out broken.onnx`.stderr, /Resuming from step/);
    assert.ok(bytesOf("broken.onnx").equals(bytesOf("whole.onnx")));
    assert.ok(!fs.existsSync(inScratch("broken.onnx.checkpoint")));
  });
}

test("an LSTM learns, and its card says how", () => {
  run`train --game cave --corpus cave --model lstm --negatives corpus --steps 250 --seed 4 --out learned.onnx`;
  const card = JSON.parse(run`card learned.onnx`);
  assert.deepEqual([card.id, card.game, card.recipe, card.seed, card.steps], ["lstm", "cave", "corpus", 4, 250]);
  assert.ok(card.scores.patternKl < 0.1 && card.scores.playable.hits > 300, JSON.stringify(card.scores));
});

test("a class's GAN is asked for its own count", () => {
  run`train --game cave --corpus cave --model cgan --features 2 --steps 2 --out cgan.onnx`;
  assert.equal(JSON.parse(run`card cgan.onnx`).id, "cgan-tuned-2");
  assert.match(run`sample cgan.onnx --raw`, /"features": 2/);
});

test("what cannot be trained is refused", () => {
  assertRefused(attempt`train --game hills --corpus hills --model rumi --out no.onnx`, /Hills corpus has none/);
  assertRefused(attempt`train --game cave --corpus cave --model agent --out no.onnx`, /Cave has no gravity/);
  assertRefused(attempt`train --game cave --corpus cave --model lstm --device cuda --out no.onnx`, /CUDA build/);
});

test("a mislabelled corpus is refused", () => {
  fs.cpSync(inScratch("cave"), inScratch("mixed"), { recursive: true });
  fs.appendFileSync(inScratch("mixed/playable-1.lvl"), bytesOf("cave/unplayable-1.lvl"));
  assertRefused(
    attempt`train --game cave --corpus mixed --model lstm --out no.onnx`,
    /playable-1\.lvl: level 100 does not belong/,
  );
});

test("an impossible corpus leaves the last one alone", () => {
  const before = bytesOf("cave/playable-1.lvl");
  fs.writeFileSync(inScratch("bare.lvl"), "XXXXX\nX{-}X\nXXXXX\n");
  assertRefused(attempt`corpus --game cave --example bare.lvl --out cave`, /bare\.lvl: .*it has no treasure/);
  assert.ok(bytesOf("cave/playable-1.lvl").equals(before));
});

test("a model trains on a corpus from Mario 1-1", needsReference, () => {
  run`corpus --game mario --example ${reference("examples/mario-1-1.lvl")} --per-class 40 --out one-one`;
  run`train --game mario --corpus one-one --model rumi --steps 3 --out one-one.onnx`;
  assert.equal(levelsOf(run`sample one-one.onnx --raw --count 5`).length, 5);
});
