import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { crc32, gzipSync } from "node:zlib";
import { assertRefused, inScratch, run, scratch } from "../support/cli.mjs";
import { linkFor } from "../support/site.mjs";
import { PROGRAM } from "../support/serving.mjs";

const CAVE = "XXXXX\nX{-}X\nXXXXX\n;\n";

/** Runs a shell line, in which `tw` is the program under a cap on its memory and one on its processor time. */
const capped = (line, { megabytes = 1000, seconds = 1 } = {}) =>
  spawnSync("bash", ["-c", `tw() (ulimit -v ${megabytes * 1000} -t ${seconds}; exec "$0" "$@"); ${line}`, PROGRAM], {
    cwd: scratch,
    encoding: "utf8",
  });

function file(name, content) {
  fs.mkdirSync(inScratch(name).replace(/[^/]*$/, ""), { recursive: true });
  fs.writeFileSync(inScratch(name), content);
}

function sparse(name, head = "") {
  file(name, head);
  fs.truncateSync(inScratch(name), 4e9);
}

test("a level past a limit is refused within a second and 1 GB", () => {
  file("bomb.lvl.gz", gzipSync(Buffer.alloc(70 << 20), { level: 1 }));
  sparse("huge.lvl.gz", Buffer.from([0x1f, 0x8b]));
  sparse("huge.tmj", '{"layers": ');
  file("vast.tmj", '{"width": 16384, "height": 16384, "tilesets": [], "layers": [{"type": "tilelayer", "data": []}]}');
  for (const [line, cause] of [
    ["yes XXXX | tw check --game cave -", /limit of 512 rows/],
    [`echo ${"X".repeat(4097)} | tw check --game cave -`, /by 4096 columns/],
    ["tw check --game cave /dev/zero", /longer than the limit of 16 MB/],
    ["tw check --game cave bomb.lvl.gz", /unpacks to more than the limit/],
    ["tw check --game cave huge.lvl.gz", /limit of 64 MB/],
    ["tw check --game cave huge.tmj", /limit of 8 MB/],
    ["tw check --game cave vast.tmj", /must list the map's 16384 x 16384 cells/],
    [`yes '${CAVE}' | tw score --game cave -`, /limit of 500,000 levels/],
    [`yes '${`${"X".repeat(4000)}\n`.repeat(20)};' | tw render --game cave - --out no.png`, /100,000,000 tiles/],
    [`yes '${CAVE}' | head -n 500000 | tw export --game cave - --out no.json`, /limit of 128 megapixels/],
  ]) {
    assertRefused(capped(line), cause);
  }
});

test("a document, model, picture or link past a limit is refused within a second and 1 GB", () => {
  sparse("huge/game.json");
  sparse("huge.onnx");
  file("deep/game.json", "[".repeat(1 << 20));
  file("objects/game.json", `[${"{},".repeat(1 << 20)}{}]`);
  file("keys/game.json", JSON.stringify(Object.fromEntries(Array.from({ length: 50000 }, (_, i) => [`k${i}`, 0]))));
  file("long/game.json", `[${"0,".repeat(4_000_000)}0]`);
  run`new poster --from tower`;
  const png = fs.readFileSync(inScratch("poster/sprites.png"));
  png.writeUInt32BE(60000, 16);
  png.writeUInt32BE(60000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  file("poster/sprites.png", png);
  const show = linkFor(`source=linked&linked=${gzipSync(Buffer.alloc(5 << 20)).toString("base64url")}`);
  const lesson = { format: "tilewright-lesson", version: 1, title: "", summary: "", steps: [{ say: "", show }] };
  file("lessons/bomb.json", JSON.stringify(lesson));
  for (const [line, cause] of [
    ["tw check --game huge -", /limit of 8 MB/],
    ["tw check --game deep -", /deeper than the limit of 32/],
    ["tw check --game objects -", /more objects than the limit/],
    ["tw check --game keys -", /more than 1000 keys/],
    ["tw check --game long -", /than the limit of 2,000,000/],
    ["tw sample huge.onnx", /limit of 64 MB/],
    ["tw render --game poster poster/example.lvl --out no.png", /limit of 1 megapixel/],
    ["tw site --add lessons --out no", /unpacks to more than the limit of 4,194,304 bytes/],
  ]) {
    assertRefused(capped(line), cause);
  }
});

test("check streams a million levels in a memory far smaller than they are", () => {
  const level = run`sample mario/lstm`.trim();
  const line = `yes -- '${level}' | head -n ${1e6 * level.split("\n").length} | tw check --game mario - | tail -n 1`;
  assert.equal(capped(line, { megabytes: 100, seconds: 60 }).stdout, "1,000,000 of 1,000,000 playable\n");
});
