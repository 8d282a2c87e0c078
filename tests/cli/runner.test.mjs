import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertRefused, attempt, inScratch, model, run, scratch } from "../support/cli.mjs";

const PROGRAM = path.resolve("build/native/tilewright");
const lstm = (negatives) => ({ model: "lstm", negatives, steps: 1 });

function describe(name, rest) {
  const common = { format: "tilewright-experiment", version: 1, title: "Tiny", method: "For the test." };
  const tiny = { games: ["cave"], seeds: [1], corpusPerClass: 4, samples: 5, arms: [lstm("none")] };
  fs.mkdirSync(path.dirname(inScratch(name)), { recursive: true });
  fs.writeFileSync(inScratch(name), JSON.stringify({ ...common, ...tiny, ...rest }));
}

const launch = (program, words, env = {}) =>
  spawnSync(program, words, { cwd: scratch, encoding: "utf8", env: { ...process.env, ...env } });

test("arms with one id each get a row's name and a model file of their own", () => {
  describe("two.json", { arms: [lstm("none"), lstm("own")] });
  const { stdout, stderr } = attempt`experiment two.json --models two --jobs 1`;
  assert.match(stdout, /lstm, negatives none[^]*lstm, negatives own/);
  assert.match(stderr, /2 jobs, 1 at a time[^]*lstm-own\.onnx \(lstm, negatives own, seed 1\)/);
  const recipeOf = (name) => JSON.parse(run`card ${`two/cave/${name}.onnx`}`).recipe;
  assert.deepEqual(["lstm", "lstm-own"].map(recipeOf), ["none", "own"]);
});

test("a changed program reuses no job", () => {
  describe("code.json", {});
  run`experiment code.json`;
  fs.mkdirSync(inScratch("other/bin"), { recursive: true });
  fs.symlinkSync(path.resolve("build/share"), inScratch("other/share"));
  const other = inScratch("other/bin/tilewright-train");
  fs.copyFileSync(`${PROGRAM}-train`, other);
  assert.match(launch(other, ["experiment", "code.json", "--list"]).stdout, /^0 done/);
  fs.appendFileSync(other, "changed");
  assertRefused(launch(other, ["experiment", "code.json", "--merge"]), /not reused[^]*1 of 1 job/);
});

test("games and models are found from the description's folder, and games with one name are refused", () => {
  run`new study/one/lair --from cave`;
  run`new study/two/lair --from cave`;
  describe("study/found.json", { games: ["one/lair"] });
  assert.match(run`experiment study/found.json --list`, /^0 to-do lair-/);
  describe("study/typo.json", { games: ["caves"] });
  assertRefused(attempt`experiment study/typo.json`, /typo\.json: games\[0\]: .*did you mean 'cave'/);
  describe("study/twins.json", { games: ["one/lair", "two/lair"] });
  assertRefused(attempt`experiment study/twins.json`, /twins\.json: .*one\/lair.*two\/lair.* both called 'lair'/);

  fs.mkdirSync(inScratch("study/out/hills"), { recursive: true });
  fs.copyFileSync(model("hills"), inScratch("study/out/hills/agent-a-1.onnx"));
  const levels = { "out/hills/agent-a-1.onnx": 1 };
  const arms = [{ model: "agent", name: "a", steps: 1, levels }];
  describe("study/agent.json", { games: ["hills"], arms, tests: [{ label: "T", levels }] });
  assert.match(run`experiment study/agent.json --list`, /^0 to-do hills-/);
  assertRefused(attempt`experiment study/agent.json --models study/out`, /agent-a-1\.onnx: is also an input/);
});

test("no output replaces the description, and a refusal comes before any work", () => {
  describe("kept.json", {});
  const before = fs.readFileSync(inScratch("kept.json"));
  assertRefused(attempt`experiment kept.json --out kept.json`, /is also an input/);
  assertRefused(attempt`experiment kept.json --work kept.json`, /is a file; name a folder/);
  assertRefused(attempt`experiment kept.json --models kept.json`, /is a file; name a folder/);
  assertRefused(attempt`experiment kept.json --out both --work both`, /both the results file and a folder/);
  assert.deepEqual(fs.readFileSync(inScratch("kept.json")), before);
  assert.deepEqual(fs.globSync(inScratch("kept*")), [inScratch("kept.json")]);
});

test("more jobs than a Slurm array may have run as shards, on the cores that are allowed", () => {
  const seeds = Array.from({ length: 1000 }, (_, i) => i);
  describe("sweep.json", { seeds, arms: [lstm("none"), lstm("own"), lstm("corpus")] });
  const shard = (k) => ["experiment", "sweep.json", "--shard", `${k}/1001`];
  assert.match(launch(PROGRAM, shard(999), { SLURM_CPUS_PER_TASK: "1" }).stderr, /2 jobs, 1 at a time/);
  const [, allowed] = fs.readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:\s*(\d+)/);
  assert.match(launch("taskset", ["-c", allowed, PROGRAM, ...shard(1000)]).stderr, /2 jobs, 1 at a time/);
  assertRefused(attempt`experiment sweep.json --merge`, /are not done: 0-998,1001-1999,2002-2999\n/);
});

test("results of version 1 are scored again from their levels", () => {
  const older = path.resolve("tests/fixtures/version-1/generators.json");
  const { stdout, stderr } = attempt`experiment ${older} --restate --out renewed.json`;
  assert.match(stderr, /Scored 1 of 4 older runs again/);
  assert.match(stdout, /Cave, spread +0\.8[^]*Positives only.*not measured \(spread of all samples/);
  const [then, now] = [older, inScratch("renewed.json")].map((file) => JSON.parse(fs.readFileSync(file)));
  const withoutScores = ({ arms }) =>
    arms.map(({ runs }) => runs.map((one) => ({ ...one, scores: one.scores.usable })));
  assert.deepEqual(withoutScores(now), withoutScores(then));
  assert.deepEqual([then.version, now.version], [1, 2]);
  assertRefused(attempt`experiment renewed.json --restate --out renewed.json`, /is also an input/);
});
