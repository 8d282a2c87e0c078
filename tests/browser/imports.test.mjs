import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { inScratch, levelsOf, run, runWith } from "../support/cli.mjs";
import { whileServing } from "../support/serving.mjs";
import { levelOn, linkTo, visit } from "../support/studio.mjs";

const MARKUP = `=1+1 </script><img src=x onerror="window.ran=1"> %s%n ##{{release}}`;
const literally = (words) => new RegExp(RegExp.escape(words).replaceAll("\\x20", "\\s"));

test("a dropped folder's levels are read with its legend, and get marks only when asked", async () => {
  fs.mkdirSync(inScratch("dropped"));
  fs.writeFileSync(inScratch("dropped/a.txt"), "--?-----\r\n-----E--\r\nXXXXXXXX");
  const tiles = { "?": ["solid", "question block"], E: ["enemy"], X: ["solid"], "<": ["solid"] };
  fs.writeFileSync(inScratch("dropped/legend.json"), JSON.stringify({ tiles }));
  const visitor = await visit(linkTo("page=lessons&game=cave"));
  await visitor.drop(inScratch("dropped"));
  await visitor.sees(/'\?'\sas\squestion\sblock[^]*no\sstart\sor\sno\sgoal/);
  await visitor.click("Place them");
  await visitor.sees(/Playable/);
  const placed = run`check --game mario dropped --legend dropped/legend.json --place-marks --path`;
  assert.deepEqual(await levelOn(visitor), levelsOf(placed)[0]);

  const caves = run`sample cave/lstm --count 3`;
  runWith(caves)`export --game cave - --out map.json`;
  await visitor.open({ "map.json": fs.readFileSync(inScratch("map.json")) });
  await visitor.sees(/map\.json/);
  assert.deepEqual(levelsOf(await visitor.levels(9)), levelsOf(caves));
});

test("a site of one's own starts at its game, and markup in it stays text", async () => {
  run`new mine --from tower`;
  const game = fs.readFileSync(inScratch("mine/game.json"), "utf8");
  fs.writeFileSync(inScratch("mine/game.json"), game.replace('"title": "mine"', `"title": ${JSON.stringify(MARKUP)}`));
  run`make mine --per-class 20 --steps 150`;
  fs.renameSync(inScratch("mine/lstm.onnx"), inScratch("mine/=2+2.onnx"));
  const steps = [{ say: `say ${MARKUP}`, show: "page=compare&game=mine&samples=100" }];
  const lesson = { format: "tilewright-lesson", version: 1, title: `lesson ${MARKUP}`, summary: MARKUP, steps };
  fs.writeFileSync(inScratch("mine/lesson.json"), JSON.stringify(lesson));
  const results = JSON.parse(fs.readFileSync("assets/results/negatives.json"));
  Object.assign(results, { title: "Marked up" }).arms[0].label = MARKUP;
  fs.writeFileSync(inScratch("mine/results.json"), JSON.stringify(results));
  run`site --add mine --out public`;
  assert.doesNotMatch(fs.readFileSync(inScratch("public/index.html"), "utf8"), /onerror/);

  await whileServing("public", async (url) => {
    const visitor = await visit(url);
    assert.equal(await visitor.levels(1), run`sample ${"mine/=2+2.onnx"}`);
    await visitor.sees(literally(MARKUP));
    await visitor.click("Learn");
    await visitor.sees(literally(`lesson ${MARKUP}`));
    await visitor.open({ "lesson.json": JSON.stringify(lesson) });
    await visitor.sees(literally(`say ${MARKUP}`));
    await visitor.settle();
    const [compared] = Object.values(await visitor.saved(1, () => visitor.click("Export CSV")));
    assert.match(compared.toString(), /\n'=2\+2\.onnx,/);
    await visitor.open({ "results.json": JSON.stringify(results) });
    await visitor.sees(/Marked up/);
    await visitor.sees(literally(`steps\n${MARKUP}`));
    const [table] = Object.values(await visitor.saved(1, () => visitor.click("Export CSV")));
    assert.ok(table.includes(`"'${MARKUP.replaceAll('"', '""')}"`));
    assert.deepEqual(await visitor.page.evaluate(() => [globalThis.ran, document.images.length]), [undefined, 0]);
  });
});
