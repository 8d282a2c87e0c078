import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { inScratch, scratch } from "../support/cli.mjs";

test("an installed program can be moved, and takes its libraries and data from where it is", () => {
  execFileSync(".tools/native/bin/cmake", ["--install", "build/native", "--prefix", inScratch("installed")]);
  fs.renameSync(inScratch("installed"), inScratch("moved"));
  const share = fs.realpathSync(inScratch("moved/share"));
  const leadOutside = fs
    .readdirSync(share, { recursive: true })
    .filter((name) => !fs.realpathSync(`${share}/${name}`).startsWith(share));
  assert.deepEqual(leadOutside, []);
  const shell = (line) =>
    execFileSync("bash", ["-ec", line], {
      cwd: scratch,
      env: { PATH: `${inScratch("moved/bin")}:/usr/bin:/bin` },
      encoding: "utf8",
      stdio: "pipe",
    });
  assert.doesNotMatch(shell("ldd moved/bin/*"), /\.tools|not found/);
  assert.match(shell("tilewright sample cave/lstm --count 3 | tilewright check --game cave -"), /3 of 3 playable/);
  shell("tilewright new mine --from tower; tilewright make mine --per-class 10 --steps 2");
  assert.ok(fs.existsSync(inScratch("mine/site/index.html")));
});
