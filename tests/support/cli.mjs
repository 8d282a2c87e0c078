/** Runs the built command line in a scratch folder. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const PROGRAM = path.resolve("build/native/tilewright");

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tilewright "));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

export const inScratch = (name) => path.join(scratch, name);
export const model = (game, id = "lstm") => path.resolve(`assets/models/${game}/${id}.onnx`);

/** Reference data, which lies beside the checkout or nowhere. */
export const reference = (name) => path.resolve("../shared/data", name);
export const needsReference = { skip: !fs.existsSync(reference("README.md")) && "no reference data" };

// A template's fixed parts are split at spaces; what is put into it stays one argument.
const toArguments = (parts, values) =>
  parts.flatMap((part, i) => [...part.split(/\s+/).filter(Boolean), ...[values[i] ?? []].flat().map(String)]);

export const attemptWith =
  (input) =>
  (parts, ...values) =>
    spawnSync(PROGRAM, toArguments(parts, values), { cwd: scratch, input, encoding: "utf8", maxBuffer: 1 << 30 });
export const attempt = attemptWith("");

/** Gives standard output, and fails unless the exit code is 0. */
export const runWith =
  (input) =>
  (parts, ...values) => {
    const { status, stdout, stderr } = attemptWith(input)(parts, ...values);
    assert.equal(status, 0, stderr);
    return stdout;
  };
export const run = runWith("");

export const start = (parts, ...values) =>
  spawn(PROGRAM, toArguments(parts, values), { cwd: scratch, stdio: "ignore" });

export function assertRefused({ status, stderr }, pattern) {
  assert.match(stderr, pattern);
  assert.equal(status, 2);
}

/** Level text as a list of levels, each a list of rows. */
export const levelsOf = (text) =>
  text
    .split(";\n")
    .filter(Boolean)
    .map((level) => level.split("\n").filter((row) => row && !row.startsWith("META")));

export const scoresOf = (game, levels) => JSON.parse(runWith(levels)`score --game ${game} - --json`);
export const share = ({ hits, count }) => hits / count;
