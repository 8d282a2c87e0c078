/** Debian's nginx with the settings that it is installed with, but for its paths, its user and its port. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inScratch, model, run } from "../support/cli.mjs";
import { launch, linkFor, serve, Visitor } from "../support/site.mjs";

const PACKAGE = path.resolve(".tools/nginx");

const browser = await launch();
after(() => browser.close());

/** @returns The site's address, and a function that stops the server. */
async function startNginx(t) {
  const vacant = await serve();
  vacant.close();
  const { host } = new URL(vacant.url);
  const home = fs.mkdtempSync(inScratch("nginx"));
  fs.cpSync(`${PACKAGE}/etc/nginx`, home, { recursive: true });
  fs.mkdirSync(`${home}/html`);
  fs.symlinkSync(path.resolve("build/site"), `${home}/html/tilewright`);
  const read = (name) => fs.readFileSync(`${home}/${name}`, "utf8");
  const server = read("sites-available/default")
    .replace(/^\s*listen 80 /m, `listen ${host} `)
    .replace(/^\s*listen \[::\].*/m, "")
    .replace("/var/www/html", "html");
  assert.deepEqual(server.match(/^\s*listen [^ ;]+/gm), [`listen ${host}`]);
  const scratchFolders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
  const settings = read("nginx.conf")
    .replace(/^user .*/m, "daemon off; master_process off;")
    .replace("include /etc/nginx/sites-enabled/*;", () => scratchFolders.join("") + server)
    .replaceAll(/\/(etc\/nginx|var\/log\/nginx|run)\//g, "");
  fs.writeFileSync(`${home}/nginx.conf`, settings);

  const nginx = spawn(`${PACKAGE}/usr/sbin/nginx`, ["-p", `${home}/`, "-c", "nginx.conf"], { stdio: "inherit" });
  const ended = once(nginx, "exit");
  const stop = () => (nginx.kill(), ended);
  t.after(stop);
  // It writes this file once it listens.
  while (!fs.existsSync(`${home}/nginx.pid`)) {
    assert.equal(nginx.exitCode, null);
    await sleep(20);
  }
  return { url: `http://${host}/tilewright`, stop };
}

test("the site starts, samples, and saves a copy that outlives the server", async (t) => {
  const { url, stop } = await startNginx(t);
  const visitor = await Visitor.arrive(browser, url + linkFor("seed=8"), { serviceWorkers: "allow" });
  assert.equal(await visitor.levels(2), run`sample ${model("mario")} --count 2 --seed 8`);
  assert.equal((await visitor.page.evaluate(() => tilewright.offline.save())).status, "saved");
  await stop();
  await visitor.page.goto(`${url}/${linkFor("game=cave&seed=8")}`);
  await visitor.reload();
  assert.equal(await visitor.levels(2), run`sample ${model("cave")} --count 2 --seed 8`);
  await visitor.leave();
});

test("a first visit transfers under 5 MB, although this host compresses only HTML", async (t) => {
  const { url } = await startNginx(t);
  const visitor = await Visitor.enter(browser);
  const sizes = [];
  visitor.context.on("requestfinished", (request) => sizes.push(request.sizes()));
  await visitor.page.goto(url);
  await visitor.levels(96);
  await visitor.settle();
  const bytes = (await Promise.all(sizes)).reduce((sum, { responseBodySize }) => sum + responseBodySize, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 1e6 && bytes < 5e6, `${bytes} bytes`);
  await visitor.leave();
});
