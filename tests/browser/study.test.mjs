import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { run } from "../support/cli.mjs";
import { linkTo, reopen, site, visit } from "../support/studio.mjs";

const RESULTS = fs.realpathSync("assets/results/negatives.json");

test("sources are compared live, a plot opens its levels, and the table exports", async () => {
  const visitor = await visit(linkTo("game=cave"));
  await visitor.click("Compare");
  await visitor.click("Evaluate 10000");
  await visitor.sees(/[\d,]{3,} of 10,000…/);
  await visitor.click("Cancel");
  assert.match(await visitor.address(), /samples=10000&counts=(\d+_)?\d{1,4}_/);

  await visitor.click("Evaluate 100");
  await visitor.choose("Across", "linearity");
  await visitor.settle();
  const { "comparison.csv": csv } = await visitor.saved(1, () => visitor.click("Export CSV"));
  assert.match(
    csv.toString(),
    /^source,.*usable\/hits,usable\/count,.*,status\nPlanner,\d+,100,.*\n"Rumi-GAN, tuned",.*\nTraining corpus,100,100,/,
  );
  await visitor.click("Plot 0");
  const [chosen] = (await visitor.text()).match(/Planner: \d+ levels? in the chosen square/);
  await reopen(visitor, new RegExp(chosen), /Across: linearity/, /Spread [01]\.\d+/);
});

test("the GAN tables stand beside the paper's; a cell opens its levels, and a slider replays its training", async () => {
  const visitor = await visit();
  await visitor.click("Experiments");
  await visitor.sees(/Table 3[^]*Mario, playable\n[\d.]+%\npaper 67\.8%\n[\d,]+ of 1,500; [\d.]+–[\d.]+%/);
  const { "results.csv": csv } = await visitor.saved(1, () => visitor.click("Export CSV"));
  assert.equal(csv.toString().trim().split("\n").length, 61);
  await visitor.click("Paper recipe");
  await visitor.click("Table 3: Mario, playable: CGAN");
  await visitor.sees(/Mario: CGAN, paper[^]*The levels that were scored/);
  await visitor.click("Replay its training", 0.01);
  const other = await reopen(visitor, /After 0 steps/);
  await other.click("Level 0");
  await other.sees(/Not playable/);
  await visitor.click("Sample from it");
  assert.match(await visitor.address(), /source=cgan-paper-any\./);
});

test("someone's own results travel inside a link, and markup in them stays text", async () => {
  const visitor = await visit(run`link ${RESULTS} --site ${site.url}`.trim());
  await visitor.sees(/Positives only\n[\d.]+%/);
  const own = JSON.parse(fs.readFileSync(RESULTS));
  own.title = "<img src=x> %s ##";
  await visitor.open({ "mine.json": JSON.stringify(own) });
  await visitor.sees(/<img src=x> %s ##/);
  assert.equal(await visitor.page.locator("img").count(), 0);
  await visitor.click("Share");
  await visitor.sees(/Link copied/);
  assert.ok((await visitor.clipboard()).length < 2000);
  await (await visit(await visitor.clipboard())).sees(/<img src=x> %s ##/);
});

test("large results stay out of the address, and are offered as a file", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.open({ "mine.json": fs.readFileSync("assets/results/gan.json") });
  await visitor.sees(/Table 3/);
  const other = await visit(await visitor.address());
  await other.sees(/Open that file/);
  await visitor.click("Share");
  await visitor.sees(/A link cannot hold the results/);
});

test("a teacher's lesson opens from a file, in large type, and travels in a link", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  await visitor.open(await visitor.saved(1, () => visitor.click("Save a template")));
  await visitor.sees(/My lesson · 1 of 2/);
  const usual = await visitor.box("Next");
  await visitor.click("Large type");
  assert.equal((await visitor.box("Next")).height, 1.5 * usual.height);
  await visitor.press("PageDown");
  await visitor.click("Share");
  await visitor.sees(/Link copied/);
  const other = await visit(await visitor.clipboard());
  await other.sees(/My lesson · 2 of 2[^]*3 treasures/);
  await other.click("Back");
  await other.sees(/1 of 2/);
});
