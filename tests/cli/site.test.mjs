import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { crc32 } from "node:zlib";
import { assertRefused, attempt, inScratch, run } from "../support/cli.mjs";
import { writeFirstRelease } from "../support/first_release.mjs";

const filesOf = (site) =>
  fs
    .readdirSync(site, { recursive: true })
    .filter((name) => fs.statSync(path.join(site, name)).isFile())
    .sort();
const releaseOf = (site) => fs.globSync("release-*/", { cwd: site })[0];
const site = inScratch("site");

function assertListsItself(folder) {
  const manifest = `${releaseOf(folder)}/manifest.json`;
  const { files } = JSON.parse(fs.readFileSync(path.join(folder, manifest)));
  assert.deepEqual([manifest, ...files.map((file) => file.path)].sort(), filesOf(folder));
  for (const file of files) {
    const content = fs.readFileSync(path.join(folder, file.path));
    assert.deepEqual([file.bytes, parseInt(file.hash, 16)], [content.length, crc32(content)], file.path);
  }
}

function assertKeeps(folder, name, refusal) {
  const file = path.join(folder, name);
  fs.writeFileSync(file, "my notes");
  assertRefused(attempt`site --out ${folder}`, refusal);
  assert.equal(fs.readFileSync(file, "utf8"), "my notes");
  fs.rmSync(file);
}

before(() => {
  fs.mkdirSync(inScratch("extra"));
  fs.writeFileSync(inScratch("extra/new.lvl"), "XXXX\nX{}X\nXXXX\n");
  run`site --add extra --out site`;
});

test("a site lists every file that it has", () => {
  assertListsItself("build/site");
  assertListsItself(site);
  assert.equal(filesOf(site).filter((name) => name.includes("/added/")).length, 1);
});

test("a site is replaced only if it holds nothing but what was written, unchanged", () => {
  const strangers = ["release-notes.md", "onnxruntime-notes", ".htaccess", "models/mario/mine.onnx"];
  for (const name of [...strangers, `${releaseOf(site)}/added/mine.bin`]) {
    assertKeeps(site, name, new RegExp(`holds ${name}, which is no part`));
  }
  assertKeeps(site, "index.html", /index\.html: has been changed/);
  run`site --out site`;
  assertListsItself(site);
});

test("another program's files are not a site, whatever their names", () => {
  fs.mkdirSync(inScratch("other"));
  fs.writeFileSync(inScratch("other/offline.js"), "// mine");
  assertKeeps(inScratch("other"), "index.html", /which is no part/);
});

test("a site of the first release is replaced, but not a file that was put into it", () => {
  const old = inScratch("old");
  writeFirstRelease(old);
  assertKeeps(old, "release-notes.md", /holds release-notes\.md/);
  assertKeeps(old, `${releaseOf(old)}/notes.txt`, /notes\.txt, which is no part/);
  run`site --out old`;
  assertListsItself(old);
});
