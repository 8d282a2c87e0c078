/** Where a walk can start, and the files that it opens. */
import fs from "node:fs";
import { gzipSync } from "node:zlib";

const HILL = "------------\n------------\n-{---oo----}\noooooXXooooo\n";

export const STARTS = [
  "seed=1",
  "game=cave&show=all",
  "page=level&draw=2",
  "page=level&game=cave&source=rumi-tuned-any&draw=1",
  `page=level&game=hills&racers=agent-mix-1_run-and-jump&level=${gzipSync(HILL).toString("base64url")}`,
  "page=compare&game=cave&samples=100",
  "page=results&results=negatives",
  "lesson=playable",
  "page=work",
  "game=dungeon&ask=to-key:12..14",
  "page=map&game=dungeon",
];

const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });
const asset = (path) => fs.readFileSync(`assets/${path}`);
const lesson = {
  format: "tilewright-lesson",
  version: 1,
  title: "洞窟 → ✓",
  summary: "",
  steps: [
    { say: "A cave.", show: "game=cave", point: "levels" },
    { say: "One of them.", show: "page=level&game=cave&draw=0", point: "level" },
  ],
};

export const FILES = [
  [file("caves.lvl", "XXXXX\nX{-}X\nXXXXX\n;\nXXXXXX\nX{-2}X\nXXXXXX\n")],
  ["game.json", "sprites.png", "example.lvl"].map((name) => file(name, asset(`games/tower/${name}`))),
  [file("mine.onnx", Buffer.concat([asset("models/cave/lstm.onnx"), Buffer.from("\x32\x01x")]))],
  [file("results.json", asset("results/negatives.json"))],
  [file("lesson.json", JSON.stringify(lesson))],
  [file("notes.lvl", "-?-\n---\n")],
];
