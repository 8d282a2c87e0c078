import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { assertRefused, attempt, inScratch, levelsOf, model, run, runWith, scoresOf, share } from "../support/cli.mjs";

const unpack = (packed) => gunzipSync(Buffer.from(packed, "base64url")).toString();
const read = (file) => JSON.parse(fs.readFileSync(file), (key, value) => (key === "coreSeconds" ? undefined : value));

function describe(name, rest) {
  const common = { format: "tilewright-experiment", version: 1, title: "Small", method: "For the test.", seeds: [1] };
  fs.writeFileSync(inScratch(name), JSON.stringify({ ...common, ...rest }));
}

test("jobs that are run one at a time merge to the results of a whole run, which repeats no job", () => {
  const arms = [{ label: "=1+1", model: ["vanilla", "cgan"], recipe: "tuned", features: 2, steps: 3 }];
  const published = { cave: { "cgan-2": { playable: 31.9 } } };
  describe("small.json", { games: ["cave"], corpusPerClass: 40, samples: 50, arms, published });
  assert.match(run`experiment small.json --out whole.json --format csv`, /\ncave,"'=1\+1, cgan-tuned-2",3,1,/);
  const models = () => fs.globSync(inScratch("whole.json.work/*/*.onnx")).map((file) => fs.statSync(file).mtimeMs);
  const trained = models();
  assert.match(run`experiment small.json --out whole.json --format markdown`, /\| playable, 2 \|.*paper 31\.9% \|/);
  assert.equal(trained.length, 2);
  assert.deepEqual(models(), trained);

  run`experiment small.json --job 1`;
  assert.match(run`experiment small.json --list`, /^0 to-do .*vanilla.*\n1 done .*cgan.*\n$/);
  assertRefused(attempt`experiment small.json --merge`, /1 of 2 jobs are not done: 0/);
  assertRefused(attempt`experiment small.json --job 2`, /from 0 to 1/);
  assertRefused(attempt`experiment small.json --shard 2/2`, /not K\/N/);
  run`experiment small.json --shard 0/2`;
  run`experiment small.json --merge --models models`;
  const results = read(inScratch("small-results.json"));
  assert.deepEqual(results, read(inScratch("whole.json")));

  const [{ levels, stages, scores }] = results.arms[1].runs;
  assert.deepEqual(
    stages.map(({ step }) => step),
    [0, 1, 2, 3],
  );
  const again = run`sample models/cave/cgan-tuned-2.onnx --raw --count 50 --seed 2000`;
  assert.equal(again.replace(/^META \{"type":"corpus".*\n/m, ""), unpack(levels));
  assert.deepEqual(scoresOf("cave", unpack(levels)).playable, scores.playable);
});

test("agents are tested on levels that they never practised on, beside two baselines", () => {
  const levels = { procedural: 1, "lstm-paper": 1 };
  const arms = [{ model: "agent", name: "mix", steps: 4000, levels }];
  describe("agents.json", {
    games: ["hills"],
    corpusPerClass: 5,
    samples: 6,
    arms,
    tests: [{ label: "Both", levels }],
  });
  assert.match(
    run`experiment agents.json --models models`,
    /Table 2[^]*mix[^]*Hold right and jump[^]*Approximate A\* search/,
  );
  const results = read(inScratch("agents-results.json"));
  const unseen = unpack(results.tests[0].levels);
  const practised = fs
    .globSync(inScratch("agents-results.json.work/*/corpus-5-seed1/*"))
    .map((file) => fs.readFileSync(file))
    .join("");
  assert.equal(levelsOf(practised).length, 20);
  assert.equal(levelsOf(unseen).filter((rows) => !practised.includes(rows.join("\n"))).length, 6);
  const episodes = JSON.parse(runWith(unseen)`agent models/hills/agent-mix-1.onnx - --json`);
  assert.deepEqual(
    episodes.map(({ finishTicks }) => finishTicks),
    results.arms[0].runs[0].ticks[0],
  );
  assert.deepEqual(
    episodes.map(({ searchTicks }) => searchTicks),
    results.arms[2].runs[0].ticks[0],
  );

  describe("no.json", { games: ["hills"], corpusPerClass: 5, samples: 6, arms });
  assertRefused(attempt`experiment no.json`, /no\.json: arms\[0\]: is an agent, so the experiment needs "tests"/);
});

test("the built-in experiments have the papers' grids", () => {
  const jobs = (name) => run`experiment ${name} --list`.trim().split("\n");
  assert.equal(jobs("gan").length, 2 * 24 + 12);
  assert.equal(jobs("agents").filter((job) => /^\d+ to-do hills.*steps500000/.test(job)).length, 24);
});

test("the shipped GANs are the ones that were scored, and all models fit in 20 MB", () => {
  const { arms } = read("assets/results/gan.json");
  const shipped = arms.filter(({ recipe, features }) => recipe === "tuned" || features === undefined);
  assert.equal(shipped.length, 30);
  for (const { game, label, runs } of shipped) {
    const now = levelsOf(run`sample ${model(game, label)} --raw --count 20 --seed 2000`);
    const then = levelsOf(unpack(runs[0].levels));
    // Another processor may break a near tie the other way.
    assert.ok(now.filter((rows, i) => rows.join() === then[i].join()).length >= 18, `${game} ${label}`);
  }
  assert.ok(fs.globSync("assets/models/**/*.onnx").reduce((sum, file) => sum + fs.statSync(file).size, 0) < 20e6);
});

test("our LSTM writes Hills", () => {
  const scores = scoresOf("hills", run`sample ${model("hills")} --raw --count 300 --seed 31`);
  assert.ok([scores.playable, scores.wellFormed, scores.distinct].every((rate) => share(rate) >= 0.98));
});
