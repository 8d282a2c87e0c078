/** A long random walk. Usage: ./run walk [--actions N] [--seed S] [--at-once K] [--no-pixels] */
import { parseArgs } from "node:util";
import { launch, serve } from "../support/site.mjs";
import { Walker } from "./walker.mjs";

const ACTIONS_A_VISITOR = 500;

const { values } = parseArgs({
  allowNegative: true,
  options: {
    actions: { type: "string", default: "20000" },
    seed: { type: "string", default: "1" },
    "at-once": { type: "string", default: "2" },
    pixels: { type: "boolean", default: true },
  },
});
const site = await serve();
const seeds = Array.from({ length: Math.ceil(values.actions / ACTIONS_A_VISITOR) }, (_, i) => Number(values.seed) + i);
const totals = {};

async function walkInTurn() {
  const browser = await launch();
  for (let seed; (seed = seeds.shift()) !== undefined;) {
    const device = seed % 2 === 1 ? "desktop" : "phone";
    const walker = new Walker(browser, site.url, { seed, device, pixels: values.pixels });
    try {
      await walker.walk(Math.min(ACTIONS_A_VISITOR, values.actions));
      console.log(`seed ${seed}, ${device}: ${JSON.stringify(walker.counts)}`);
    } catch (error) {
      console.error(`FAILED: ${error.message}`);
      process.exitCode = 1;
    }
    for (const [name, count] of Object.entries(walker.counts)) totals[name] = (totals[name] ?? 0) + count;
  }
  await browser.close();
}

await Promise.all(Array.from({ length: Number(values["at-once"]) }, walkInTurn));
site.close();
console.log(`in all: ${JSON.stringify(totals)}`);
