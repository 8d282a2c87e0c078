/** Assembles build/site from the WebAssembly build and assets/. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { crc32, gunzipSync, gzipSync } from "node:zlib";
import * as ort from "onnxruntime-web";
import { loadGenerator } from "../web/worker/generator.mjs";

const FIRST_SAMPLES = 96;
const RUNTIME_FOLDER = `onnxruntime-${ort.env.versions.web}`;

const read = (/** @type {string} */ file) => fs.readFileSync(file);
const filesIn = (/** @type {string} */ folder, /** @type {string} */ pattern) =>
  fs
    .globSync(pattern, { cwd: folder })
    .sort()
    .map((name) => path.join(folder, name));

const contentHash = (/** @type {Buffer | string} */ content) => crc32(content).toString(16).padStart(8, "0");

/** Browsers run a module only if it is sent as JavaScript, and many hosts, nginx among them, do not know .mjs. */
const asJs = (/** @type {string} */ text) => text.replace(/\.mjs(?=["`]|$)/g, ".js");

/** Types are for the checker, and are a third of what a visitor would download of our scripts. */
const withoutJsDoc = (/** @type {string} */ script) => script.replace(/\/\*\*\s[^]*?\*\//g, "");

/** @type {Map<string, Buffer | string>} The files of this release, by their path inside its folder. */
const release = new Map();
/** @type {Map<string, Buffer | string>} By their path in the site. */
const site = new Map();

/** @type {(name: string, content: Buffer | string) => {path: string, bytes: number}} */
function include(name, content) {
  release.set(name, content);
  return { path: name, bytes: Buffer.byteLength(content) };
}

/**
 * For a file whose name changes with its content. It lies beside the release, so browsers keep it for the next one.
 * @type {typeof include}
 */
function includeLasting(name, content) {
  site.set(name, content);
  return { path: `../${name}`, bytes: Buffer.byteLength(content) };
}

const { default: createSampler } = await import(pathToFileURL("build/wasm/sampler.mjs").href);
/** @type {import("../web/worker/generator.mjs").SamplerModule} */
const sampler = await createSampler({ wasmBinary: read("build/wasm/sampler.wasm") });

/** @param {Buffer} onnx */
function cardOf(onnx) {
  const model = new sampler.Sampler(onnx);
  const card = { ...JSON.parse(model.card()), extents: model.extents() };
  model.delete();
  return card;
}

/**
 * The front page's first levels, sampled here by the page's own code so that it can show them at once.
 * @param {Buffer} onnx
 * @param {number} count
 */
async function firstSamples(onnx, count) {
  ort.env.wasm.numThreads = 1;
  const generator = await loadGenerator(ort, sampler, onnx);
  return generator.run(JSON.stringify({ seed: 1, first: 0, count }));
}

/** @param {string} game */
async function describeModels(game) {
  const models = [];
  const files = filesIn(`assets/models/${game}`, "{,retired/}*.{onnx,json}").map((file) => ({
    file,
    onnx: read(file),
  }));
  const [rules, examples] = ["game.json", "example.lvl"].map((name) => `assets/games/${game}/${name}`);
  const search = sampler.searchDocument(
    read(rules).toString(),
    fs.existsSync(examples) ? read(examples).toString() : "",
  );
  if (search) files.push({ file: "search.json", onnx: Buffer.from(search) });
  for (const { file, onnx } of files) {
    const { id, family, recipe, features, seed, corpusHash, pairs, scores, extents } = cardOf(onnx);
    const planner = family === "planner";
    const hash = contentHash(onnx);
    const retired = path.basename(path.dirname(file)) === "retired";
    const name = `models/${game}/${id}.${hash}`;
    const first =
      id === "lstm" && !retired ? include(`${name}.lvl`, await firstSamples(onnx, FIRST_SAMPLES)) : undefined;
    models.push({
      id,
      family,
      recipe,
      features,
      seed,
      hash,
      retired,
      file: includeLasting(name + path.extname(file), onnx),
      extents: planner ? extents : undefined,
      spreads: planner ? [scores.spread, scores.solutionSpread] : undefined,
      firstSamples: first,
      corpus: first && JSON.stringify({ hash: corpusHash, pairs }),
    });
  }
  return models;
}

/** Such a game's examples are whole levels. */
const hasSearch = (/** @type {{family: string}[]} */ models) => models.some(({ family }) => family === "search");

/** @param {string} game */
async function describeGame(game) {
  const folder = `assets/games/${game}`;
  const models = await describeModels(game);
  const hasCorpus = fs.existsSync(`${folder}/corpus.lvl.gz`);
  const firstSamples = models.find((model) => model.firstSamples)?.firstSamples;
  const levels = firstSamples
    ? release.get(firstSamples.path)
    : hasCorpus
      ? gunzipSync(read(`${folder}/corpus.lvl.gz`))
      : read(`${folder}/example.lvl`);
  return {
    game: read(`${folder}/game.json`).toString(),
    art: read(`${folder}/art.json`).toString().replace(/\n\s*/g, ""),
    picture: String(levels).split(/^(?:;|META)/m)[0],
    // Not named .gz, which some hosts would unpack on the way.
    corpus: hasCorpus ? include(`corpora/${game}.bin`, read(`${folder}/corpus.lvl.gz`)) : undefined,
    examples:
      !hasSearch(models) && hasCorpus ? undefined : include(`examples/${game}.lvl`, read(`${folder}/example.lvl`)),
    models,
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

/** Gives the size of its WebAssembly, which is packed here because a host need not compress it. */
function includeRuntime() {
  const own = (/** @type {string} */ name) => read(`node_modules/onnxruntime-web/dist/${name}`);
  includeLasting(`${RUNTIME_FOLDER}/ort.wasm.bundle.min.js`, own("ort.wasm.bundle.min.mjs"));
  return includeLasting(
    `${RUNTIME_FOLDER}/ort-wasm.bin`,
    gzipSync(own("ort-wasm-simd-threaded.wasm"), { level: 9, memLevel: 9 }),
  ).bytes;
}

/** index.html, with `{{release}}` left to fill in. */
function page() {
  const watchdog = read("web/platform/watchdog.js").toString();
  return asJs(read("index.html").toString())
    .replace("{{appBytes}}", String(release.get("app.wasm")?.length))
    .replace("{{watchdogHash}}", `sha256-${createHash("sha256").update(watchdog).digest("base64")}`)
    .replace("{{watchdog}}", () => watchdog);
}

/** @type {{games: string[], results: string[], lessons: string[]}} */
const contents = JSON.parse(read("assets/contents.json").toString());
const games = [];
for (const game of contents.games) games.push(await describeGame(game));
const catalog = {
  runtime: `../${RUNTIME_FOLDER}/`,
  runtimeBytes: includeRuntime(),
  games,
  results: contents.results.map((name) => describeDocument("results", name)),
  lessons: contents.lessons.map((name) => describeDocument("lessons", name)),
  added: [], // for `tilewright site` to fill
};
include("catalog.json", JSON.stringify(catalog));
for (const file of filesIn("build/wasm", "{{app,sampler}.wasm,*.ttf}")) include(path.basename(file), read(file));
for (const [from, pattern] of Object.entries({ "build/wasm": "{app,sampler}.mjs", web: "*/*.mjs" })) {
  for (const file of filesIn(from, pattern))
    include(asJs(path.relative(from, file)), asJs(withoutJsDoc(read(file).toString())));
}
site.set("index.html", page());
site.set("offline.js", read("web/platform/offline.js"));
site.set("NOTICES.txt", notices());

const digest = createHash("sha256");
for (const [name, content] of [...site, ...release]) digest.update(name).update(content);
const folder = `release-${digest.digest("hex").slice(0, 12)}`;
site.set("index.html", page().replaceAll("{{release}}", folder));
for (const [name, content] of release) site.set(`${folder}/${name}`, content);

// What the offline copy saves, and what `tilewright site` may replace.
const files = [...site].map(([name, content]) => ({
  path: name,
  bytes: Buffer.byteLength(content),
  hash: contentHash(content),
}));
site.set(`${folder}/manifest.json`, JSON.stringify({ format: "tilewright-site", version: 1, files }));

// Built beside its place and moved in, so that an interrupted run leaves the last site whole.
const out = "build/site";
fs.rmSync(`${out}.part`, { recursive: true, force: true });
for (const [name, content] of site) {
  fs.mkdirSync(path.dirname(path.join(`${out}.part`, name)), { recursive: true });
  fs.writeFileSync(path.join(`${out}.part`, name), content);
}
fs.rmSync(out, { recursive: true, force: true });
fs.renameSync(`${out}.part`, out);
console.error(`Wrote the site to ${out}`);
