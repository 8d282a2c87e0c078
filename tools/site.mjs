/** Assembles build/site from the WebAssembly build and assets/. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { crc32 } from "node:zlib";
import * as ort from "onnxruntime-web";
import { loadGenerator } from "../web/worker/generator.mjs";

const FIRST_DRAWS = 96;
const RUNTIME_FILES = ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"];

const read = (/** @type {string} */ file) => fs.readFileSync(file);
const filesIn = (/** @type {string} */ folder, /** @type {string} */ pattern) =>
  fs
    .globSync(pattern, { cwd: folder })
    .sort()
    .map((name) => path.join(folder, name));

/** @type {Map<string, Buffer>} The files of this release, by their path inside its folder. */
const release = new Map();

/** @type {(name: string, content: Buffer | string) => {path: string, bytes: number}} */
function include(name, content) {
  release.set(name, Buffer.from(content));
  return { path: name, bytes: Buffer.byteLength(content) };
}

/**
 * The front page's first levels, drawn here by the page's own code so that it can show them at once.
 * @param {Buffer} onnx
 */
async function firstDraws(onnx) {
  ort.env.wasm.numThreads = 1;
  const { default: createSampler } = await import(pathToFileURL("build/wasm/sampler.mjs").href);
  const generator = await loadGenerator(
    ort,
    await createSampler({ wasmBinary: read("build/wasm/sampler.wasm") }),
    onnx,
  );
  return generator.draw("", 0, FIRST_DRAWS);
}

/** @param {string} game */
async function describeModels(game) {
  const models = [];
  for (const file of filesIn(`assets/models/${game}`, "{,retired/}*.onnx")) {
    const onnx = read(file);
    const id = path.basename(file).split(".")[0];
    const hash = crc32(onnx).toString(16).padStart(8, "0");
    const retired = path.basename(path.dirname(file)) === "retired";
    const name = `models/${game}/${id}.${hash}`;
    const first = id === "lstm" && !retired ? include(`${name}.lvl`, await firstDraws(onnx)) : undefined;
    models.push({ id, hash, retired, file: include(`${name}.onnx`, onnx), firstDraws: first });
  }
  return models;
}

/** @param {string} game */
async function describeGame(game) {
  const folder = `assets/games/${game}`;
  return {
    game: read(`${folder}/game.json`).toString(),
    art: read(`${folder}/art.json`).toString().replace(/\n\s*/g, ""),
    // Not named .gz, which some hosts would unpack on the way.
    corpus: include(`corpora/${game}.bin`, read(`${folder}/corpus.lvl.gz`)),
    models: await describeModels(game),
  };
}

/** @type {(kind: string, name: string) => object} */
function describeDocument(kind, name) {
  const content = read(`assets/${kind}/${name}.json`);
  const { title, summary = "" } = JSON.parse(content.toString());
  return { name, title, summary, file: include(`${kind}/${name}.json`, content) };
}

/** The licences of all that the site redistributes. */
function notices() {
  const [emscripten] = filesIn(".tools/site/lib", "emscripten-*");
  const licences = [
    ".tools/src/sdl2/LICENSE.txt",
    ".tools/src/imgui/LICENSE.txt",
    ".tools/src/zlib/LICENSE",
    `${emscripten}/LICENSE`,
  ];
  return ["LICENSE", "NOTICE.md", ...licences].map(read).join(`\n\n${"-".repeat(80)}\n\n`);
}

const runtime = `onnxruntime-${ort.env.versions.web}`;
const runtimeFiles = new Map(
  RUNTIME_FILES.map((name) => [`${runtime}/${name}`, read(`node_modules/onnxruntime-web/dist/${name}`)]),
);
/** @type {{games: string[], results: string[], lessons: string[]}} */
const contents = JSON.parse(read("assets/contents.json").toString());
const games = [];
for (const game of contents.games) games.push(await describeGame(game));
const catalog = {
  runtime: `../${runtime}/`,
  runtimeBytes: runtimeFiles.get(`${runtime}/${RUNTIME_FILES[1]}`)?.length,
  games,
  results: contents.results.map((name) => describeDocument("results", name)),
  lessons: contents.lessons.map((name) => describeDocument("lessons", name)),
  added: [], // for `tilewright site` to fill
};
include("catalog.json", JSON.stringify(catalog));
for (const file of filesIn("build/wasm", "{{app,sampler}.{mjs,wasm},*.ttf}")) include(path.basename(file), read(file));
for (const file of filesIn("web", "*/*.mjs")) include(path.relative("web", file), read(file));

const digest = createHash("sha256").update(read("index.html"));
for (const [name, content] of release) digest.update(name).update(content);
const folder = `release-${digest.digest("hex").slice(0, 12)}`;
const files = new Map([
  ...runtimeFiles,
  ...[...release].map(([name, content]) => /** @type {const} */ ([`${folder}/${name}`, content])),
]);
const offline = JSON.stringify({ name: folder, files: [...files.keys()] });
const page = read("index.html")
  .toString()
  .replace("{{appBytes}}", String(release.get("app.wasm")?.length));
files.set(
  "offline.js",
  Buffer.from(read("web/platform/offline.js").toString().replace('"{/* release */}"', JSON.stringify(offline))),
);
files.set("index.html", Buffer.from(page.replaceAll("{{release}}", folder)));
files.set("NOTICES.txt", Buffer.from(notices()));

// Built beside its place and moved in, so that an interrupted run leaves the last site whole.
const out = "build/site";
fs.rmSync(`${out}.part`, { recursive: true, force: true });
for (const [name, content] of files) {
  fs.mkdirSync(path.dirname(path.join(`${out}.part`, name)), { recursive: true });
  fs.writeFileSync(path.join(`${out}.part`, name), content);
}
fs.rmSync(out, { recursive: true, force: true });
fs.renameSync(`${out}.part`, out);
console.error(`Wrote the site to ${out}`);
