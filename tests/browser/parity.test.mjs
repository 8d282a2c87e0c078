import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { linkTo, site, visit } from "../support/studio.mjs";

const canTrain = (game) => fs.readFileSync(`assets/games/${game}/game.json`, "utf8").includes('"classes"');

// tests/native/onnx_test.cpp sets the exams.
test("ONNX Runtime Web gives LibTorch's outputs for the same noise, in every game and family", async () => {
  const visitor = await visit(linkTo("page=lessons"));
  const [folder] = fs.globSync("onnxruntime-*", { cwd: "build/site" });
  const runtime = await visitor.page.evaluateHandle(async (url) => {
    const { loadRuntime } = await import(new URL("../worker/runtime.js", document.querySelector("script[src]").src));
    const packed = await (await fetch(`${url}/ort-wasm.bin`)).blob();
    return loadRuntime({ script: `${url}/ort.wasm.bundle.min.js`, packed });
  }, site.url + folder);
  site.intercept = ({ url }, response) =>
    url.startsWith("/parity/") && response.end(fs.readFileSync(`build/native${url}`));
  for (const game of fs.readdirSync("assets/games").filter(canTrain)) {
    const exams = fs.globSync(`parity/${game}/*.json`, { cwd: "build/native" });
    assert.equal(exams.length, 9, game);
    for (const exam of exams) {
      const largestError = await runtime.evaluate(async (ort, url) => {
        const { batch, inputs, outputs } = await (await fetch(url)).json();
        const session = await ort.InferenceSession.create(url.replace(/json$/, "onnx"));
        const tensorOf = ([name, values]) => [name, new ort.Tensor("float32", values, [batch, values.length / batch])];
        const answers = await session.run(Object.fromEntries(Object.entries(inputs).map(tensorOf)));
        await session.release();
        const errorsOf = ([name, values]) => values.map((value, i) => Math.abs(value - answers[name].data[i]));
        return Math.max(...Object.entries(outputs).flatMap(errorsOf));
      }, `/${exam}`);
      assert.ok(largestError <= 1e-5, `${exam}: ${largestError}`);
    }
  }
});
