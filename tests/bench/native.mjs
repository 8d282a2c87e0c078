import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { inScratch, model, run, start } from "../support/cli.mjs";
import { alone, megabytes, time, verdict, versus } from "./figures.mjs";
import { both, measure } from "./process.mjs";

// Seconds a level, the fastest of those measured on 2 cores of an AMD EPYC. Sturgeon is not ours to ship.
const STURGEON = {
  mario: { judge: 5.2e-3, playable: 5, unplayable: 3 },
  cave: { judge: 0.5e-3, playable: 0.6, unplayable: 0.6 },
};

// The best of users' reports.
const ML_AGENTS_STEP = 1 / 200;

export const PAPER_SHAPED = inScratch("paper.onnx");
export const timeCore = () => JSON.parse(execFileSync("build/native/bench", [PAPER_SHAPED]));

async function trainingRows(core) {
  const gan = await measure(
    start`train --game mario --corpus mario --model rumi --recipe paper --steps 2 --out gan.onnx`,
  );
  const corpus = await measure(start`corpus --game hills --per-class 500 --seed 77 --out hills`);
  const decisions = 200_000;
  const agent = await measure(
    start`train --game hills --corpus hills --model agent --steps ${decisions} --out agent.onnx`,
  );
  const perSecond = (seconds) => `${Math.round(1 / seconds).toLocaleString("en")} a second`;
  return [
    alone("mario: memory to train, paper recipe", megabytes(gan.peak), verdict("1.5 GB", gan.peak < 1.5e9)),
    alone("hills: corpus of 2,000", both(corpus)),
    alone("hills: sample 1,000", both(await measure(start`sample ${model("hills")} --seed 77 --count 1000`))),
    alone(
      "hills: decisions with camera, one core",
      perSecond(core.decision),
      verdict("50,000", core.decision < 1 / 50e3),
    ),
    versus("hills: train an agent, a decision", agent.seconds / decisions, "ML-Agents", ML_AGENTS_STEP, 10),
    alone("hills: memory to train an agent", megabytes(agent.peak), verdict("2 GB", agent.peak < 2e9)),
    alone(
      "hills: an agent plays 500",
      both(await measure(start`agent ${model("hills", "agent-mix-1")} hills/playable-3.lvl`)),
    ),
  ];
}

export async function nativeRows(core) {
  const rows = [];
  for (const [game, peer] of Object.entries(STURGEON)) {
    rows.push(
      versus(
        `${game}: judge a playable level`,
        core[game].playable.judge,
        "Sturgeon",
        peer.judge,
        game === "mario" && 1000,
      ),
    );
    for (const kind of ["playable", "unplayable"]) {
      rows.push(versus(`${game}: make one ${kind} level`, core[game][kind].make, "Sturgeon", peer[kind], 500));
      rows.push(
        alone(
          `${game}: ${kind} levels finished in the simulation`,
          core[game][kind].finishedInSimulation.split(";")[0] + ")",
        ),
      );
    }
    const corpus = await measure(start`corpus --game ${game} --seed 77 --out ${game}`);
    rows.push(
      alone(
        `${game}: corpus of 18,000`,
        both(corpus),
        verdict("60 s, 500 MB", corpus.seconds < 60 && corpus.peak < 500e6),
      ),
    );
    rows.push(
      alone(`${game}: repair 3,000`, both(await measure(start`repair --game ${game} ${`${game}/unplayable-2.lvl`}`))),
    );
    for (const [family, { ours, theirs }] of Object.entries(core[game].paperStep)) {
      rows.push(versus(`${game}: a step of ${family}, paper recipe`, ours, "fp32 at 32 x 32", theirs, 3));
    }
  }
  rows.push(...(await trainingRows(core)));

  const paper = await measure(start`sample ${PAPER_SHAPED} --raw --count 10000`);
  for (const count of [10, 10_000, 100_000]) {
    const ours = await measure(start`sample ${model("mario")} --seed 77 --count ${count}`);
    const what = `mario: sample ${count.toLocaleString("en")} (${megabytes(ours.peak)})`;
    rows.push(
      count === 10_000 ? versus(what, ours.seconds, "paper-shaped", paper.seconds) : alone(what, time(ours.seconds)),
    );
  }
  rows.push(
    alone("mario: sample 1,000 columns", both(await measure(start`sample ${model("mario")} --seed 77 --width 1000`))),
  );
  fs.writeFileSync(inScratch("many.lvl"), run`sample ${model("mario")} --seed 77 --count 3000`);
  rows.push(alone("mario: score 3,000", both(await measure(start`score --game mario many.lvl`))));
  rows.push(alone("mario: check 3,000", both(await measure(start`check --game mario many.lvl`))));
  rows.push(
    alone("mario: check 1,002,000", both(await measure(start`check --game mario ${Array(334).fill("many.lvl")}`))),
  );
  return rows;
}
