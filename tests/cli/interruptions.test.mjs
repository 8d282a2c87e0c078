import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { inScratch, run, scratch, start } from "../support/cli.mjs";
import { PROGRAM } from "../support/serving.mjs";

// TILEWRIGHT_KILLS=20 is the thorough run.
const KILLS = Number(process.env.TILEWRIGHT_KILLS ?? 2);
const CORPUS = `corpus --game cave --per-class ${200 * KILLS} --seed 2`.split(" ");
const TRAIN = `train --game cave --corpus small --model lstm --steps ${15 * KILLS} --checkpoint-every 0`.split(" ");

/** Every visible file under a folder, by name. */
const contentsOf = (folder) =>
  new Map(
    fs
      .globSync("**", { cwd: inScratch(folder) })
      .filter((name) => fs.statSync(inScratch(`${folder}/${name}`)).isFile())
      .map((name) => [name, fs.readFileSync(inScratch(`${folder}/${name}`))]),
  );

function timed(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** Kills a command KILLS times, each within `longest` milliseconds. One that finishes first is not counted. */
async function killOften(command, longest, inspect, finished = () => {}) {
  for (let kills = 0, runs = 0; kills < KILLS; runs++) {
    assert.ok(runs < 20 * KILLS, "the command keeps finishing before it is killed");
    const child = start`${command}`;
    const exited = once(child, "exit");
    await Promise.race([exited, setTimeout(random() * longest)]);
    child.kill("SIGKILL");
    const [code, signal] = await exited;
    assert.ok(signal === "SIGKILL" || code === 0, `what the last kill left was refused, with exit code ${code}`);
    inspect();
    if (signal) kills++;
    else finished();
  }
}

before(() => run`corpus --game cave --per-class 30 --out small`);

test("a killed corpus leaves each file as it was or as it should be", async () => {
  const longest = timed(() => run`${CORPUS} --out whole`);
  const [old, whole] = [contentsOf("small"), contentsOf("whole")];
  const reset = () => fs.cpSync(inScratch("small"), inScratch("killed"), { recursive: true });
  reset();
  const inspect = () => {
    assert.deepEqual([...contentsOf("killed").keys()].sort(), [...whole.keys()].sort());
    for (const [name, bytes] of contentsOf("killed"))
      assert.ok(bytes.equals(old.get(name)) || bytes.equals(whole.get(name)), name);
  };
  await killOften([...CORPUS, "--out", "killed"], longest, inspect, reset);
});

test("training that is killed again and again ends with the model of an unbroken run", async () => {
  const longest = timed(() => run`${TRAIN} --out whole.onnx`);
  const whole = fs.readFileSync(inScratch("whole.onnx"));
  const inspect = () =>
    assert.ok(!fs.existsSync(inScratch("killed.onnx")) || fs.readFileSync(inScratch("killed.onnx")).equals(whole));
  await killOften([...TRAIN, "--out", "killed.onnx"], longest / 2, inspect);
  run`${TRAIN} --out killed.onnx`;
  assert.ok(fs.readFileSync(inScratch("killed.onnx")).equals(whole));
});

test("a killed experiment keeps its finished jobs, and ends with the results of an unbroken one", async () => {
  const description = {
    format: "tilewright-experiment",
    version: 1,
    title: "Small",
    method: "For the test.",
    games: ["cave"],
    seeds: Array.from({ length: 1 + KILLS }, (_, i) => i + 1),
    corpusPerClass: 30,
    samples: 30,
    arms: [{ label: "LSTM", model: "lstm", negatives: "none", steps: { cave: 5 } }],
  };
  fs.writeFileSync(inScratch("small.json"), JSON.stringify(description));
  const longest = timed(() => run`experiment small.json --out whole.json`);
  const resultsOf = (name) =>
    JSON.parse(fs.readFileSync(inScratch(name)), (key, value) => (/seconds/i.test(key) ? 0 : value));
  const jobs = new Map();
  const inspect = () => {
    for (const name of fs.globSync("killed.json.work/*/*.json", { cwd: scratch })) {
      resultsOf(name);
      if (!jobs.has(name)) jobs.set(name, fs.statSync(inScratch(name)).mtimeMs);
    }
    for (const [name, written] of jobs) assert.equal(fs.statSync(inScratch(name)).mtimeMs, written);
  };
  const reset = () => {
    assert.deepEqual(resultsOf("killed.json"), resultsOf("whole.json"));
    fs.rmSync(inScratch("killed.json.work"), { recursive: true });
    jobs.clear();
  };
  await killOften(["experiment", "small.json", "--out", "killed.json"], longest / 2, inspect, reset);
  run`experiment small.json --out killed.json`;
  inspect();
  assert.ok(jobs.size > KILLS);
  reset();
});

test("a write that runs out of room leaves what was there, and nothing else", () => {
  fs.cpSync(inScratch("small"), inScratch("full/corpus"), { recursive: true });
  for (const name of ["map.json", "map-tileset.png", "model.onnx"]) fs.writeFileSync(inScratch(`full/${name}`), "mine");
  run`site --out full/site`;
  const listing = () => fs.readdirSync(inScratch("full"), { recursive: true }).sort();
  const [names, contents] = [listing(), contentsOf("full")];
  for (const command of [
    "corpus --game cave --per-class 600 --out full/corpus",
    "train --game cave --corpus small --model lstm --steps 1 --out full/model.onnx",
    "export --game cave small --out full/map.json",
    "site --add small --out full/site",
  ]) {
    const line = `ulimit -f 100; exec "$0" ${command}`;
    const { status, stderr } = spawnSync("bash", ["-c", line, PROGRAM], { cwd: scratch, encoding: "utf8" });
    assert.match(stderr, /could not be written: File too large/);
    assert.equal(status, 1);
  }
  assert.deepEqual(listing(), names);
  for (const [name, bytes] of contentsOf("full")) assert.ok(bytes.equals(contents.get(name)), name);
});
