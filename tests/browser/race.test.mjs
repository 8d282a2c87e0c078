import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { levelsOf, model, runWith } from "../support/cli.mjs";
import { linkFor } from "../support/site.mjs";
import { linkTo, reopen, visit } from "../support/studio.mjs";

const { arms, tests } = JSON.parse(fs.readFileSync("assets/results/agents.json"));
const settingsFor = (rows) => `page=level&game=hills&level=${gzipSync(rows.join("\n")).toString("base64url")}`;
const race = (visitor) => visitor.page.evaluate(() => tilewright.race());

test("in the browser, the best agent finishes unseen levels nearly as fast as the search, as it does natively", async () => {
  const unseen = gunzipSync(Buffer.from(tests[0].levels, "base64url")).toString();
  const native = JSON.parse(runWith(unseen)`agent ${model("hills", "agent-procedural-1")} - --json`);
  const visitor = await visit(linkTo("page=lessons"), { viewport: { width: 300, height: 100 } });
  const links = levelsOf(unseen).map((rows, i) =>
    linkFor(`${settingsFor(rows)}&racers=agent-procedural-1&episode=${i}`),
  );
  const runs = await visitor.page.evaluate(async (fragments) => {
    const all = [];
    for (const fragment of fragments) {
      await new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        location.hash = fragment;
      });
      all.push(...(await tilewright.race()));
    }
    return all;
  }, links);
  for (const episodes of [native, runs]) {
    const ratios = episodes.map(({ finishTicks }, i) => (finishTicks || 1500) / native[i].searchTicks);
    assert.ok(episodes.filter(({ finishTicks }) => finishTicks > 0).length >= 99);
    assert.ok(ratios.reduce((sum, ratio) => sum + ratio) / 100 <= 1.2);
  }
  // A draw that falls on the border between two actions may go either way.
  const same = runs.filter(({ actions }, i) => actions === native[i].actions);
  assert.ok(same.length >= 97);
  assert.deepEqual(
    same.map(({ stateHash }) => stateHash),
    same.map((each) => native[runs.indexOf(each)].stateHash),
  );
});

test("a cell of the agents' tables opens an episode, which shows what the agent sees and wants", async () => {
  const visitor = await visit(linkTo("page=results&results=agents"));
  await visitor.click("Levels finished: Even mix: Procedural");
  await visitor.click("Run 1");
  await visitor.click("Episode 3");
  await visitor.sees(/Trained on mix, seed 2[^]*\d+% right, jump/);
  await visitor.click("Seconds", 0.999);
  const seconds = (arms[1].runs[1].ticks[0][3] / 50).toFixed(2);
  await visitor.sees(new RegExp(`Finished in ${seconds} s`));
  const other = await visit(await visitor.address());
  assert.deepEqual(await race(other), await race(visitor));
});

test("agents race on an edited level, and the visitor can race them", async () => {
  const visitor = await visit(linkTo(settingsFor([...Array(5).fill("------------"), "-{---------}", "oooooooooooo"])));
  await visitor.click("Paint earth");
  await visitor.click("Level canvas", 0.55, 0.8);
  await reopen(visitor, /Playable/);
  await visitor.click("Race agents");
  await visitor.choose("Add", "Approximate A* search");
  assert.equal((await race(visitor)).length, 4);
  await visitor.open({ "mine.onnx": fs.readFileSync(model("hills", "agent-mix75-2")) });
  await visitor.sees(/1\. Trained on mix75, seed 2/);
  await visitor.click("Race them");
  await visitor.sees(/The race starts when you move/);
  await visitor.page.keyboard.down("ArrowRight");
  await visitor.sees(/You: 1\.\d+ s/);
  await visitor.page.keyboard.down("Space");
  await visitor.sees(/Trained on procedural, seed 1\nFinished in[^]*Player\nFinished in/);
  await visitor.sees(/(Winner: .*|A tie of \d), in [\d.]+ s/);
  assert.deepEqual(await race(await reopen(visitor, /Player\nFinished in/)), await race(visitor));
});
