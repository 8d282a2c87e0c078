import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { inScratch } from "../support/cli.mjs";

/** Runs ./run in a bare checkout, with shell scripts in place of some programs. */
function runAmong(programs, ...args) {
  const root = fs.mkdtempSync(inScratch("checkout"));
  for (const file of ["run", "tools/setup.sh", "environment.yml"]) fs.cpSync(file, `${root}/${file}`);
  fs.mkdirSync(`${root}/bin`);
  for (const [name, script] of Object.entries({ micromamba: "exit 1", ...programs })) {
    fs.writeFileSync(`${root}/bin/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return spawnSync(`${root}/run`, args, { env: { PATH: `${root}/bin:/usr/bin:/bin` }, encoding: "utf8" });
}

test("where a command cannot work, ./run says what does before it installs anything", () => {
  for (const [system, ...args] of [
    ["Linux aarch64"],
    ["Linux aarch64", "site"],
    ["Darwin arm64", "cli", "--help"],
    ["Darwin arm64", "site", "--add", "mine"],
  ]) {
    const { status, stderr } = runAmong({ uname: `echo ${system}` }, ...args);
    assert.match(stderr, new RegExp(`^./run: this command cannot work on ${system}.\n  Linux x86-64`));
    assert.equal(status, 1);
  }
  assert.match(runAmong({ uname: "echo Darwin arm64" }, "site").stderr, /untested[^]*Installing the site tools/);
});

test("./run locks a file that is open for writing, as NFS requires", () => {
  const { stderr } = runAmong({ flock: 'printf x >&"$1" && echo writable >&2; exit 1' }, "cli", "--help");
  assert.equal(stderr, "writable\n");
});
