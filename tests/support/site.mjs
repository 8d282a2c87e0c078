/** Serves a built site on loopback and drives it in Chromium, with real clicks and keys. */
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { crc32 } from "node:zlib";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const DESKTOP = { viewport: { width: 1360, height: 850 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

// Under a sub-path, as on GitHub Pages.
const BASE = "/some/sub-path/";

/** `site.intercept(request, response)` may answer a request itself, by returning true. */
export async function serve(folder = "build/site") {
  const site = { folder, intercept: undefined, requests: [] };
  const server = createServer(async (request, response) => {
    site.requests.push(request.url);
    if (await site.intercept?.(request, response)) return;
    if (!request.url.startsWith(BASE)) return void response.writeHead(404).end();
    request.url = request.url.slice(BASE.length - 1);
    sirv(site.folder, { dev: true })(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${server.address().port}${BASE}`;
  site.close = () => server.close().closeAllConnections();
  return site;
}

/** The fragment of a link with these settings. */
export const linkFor = (settings) => `#v1-${crc32(settings).toString(16).padStart(8, "0")}&${settings}`;

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });

/** One visitor: a new browser context with one page. */
export class Visitor {
  errors = [];

  /** Waits for the page to start. */
  static async arrive(browser, url, options = {}) {
    const visitor = await Visitor.enter(browser, options);
    await visitor.page.goto(url);
    await visitor.page.evaluate(() => tilewright.ready);
    return visitor;
  }

  /** On a blank page. */
  static async enter(browser, options = {}) {
    const visitor = new Visitor();
    visitor.touch = options.hasTouch;
    visitor.context = await browser.newContext({
      ...DESKTOP,
      serviceWorkers: "block",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    visitor.page = await visitor.context.newPage();
    visitor.page.on("pageerror", (error) => visitor.errors.push(error.stack));
    return visitor;
  }

  async leave() {
    await this.context.close();
    assert.deepEqual(this.errors, []);
  }

  settle = () => this.page.evaluate(() => tilewright.settled());
  text = () => this.page.evaluate(() => tilewright.text());
  levels = (count) => this.page.evaluate((n) => tilewright.levels(n), count);
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
  announced = () => this.page.textContent("#announcer");

  async address() {
    await this.settle();
    return this.page.evaluate(() => location.href);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  async sees(pattern) {
    try {
      await this.page.waitForFunction((source) => new RegExp(source).test(tilewright.text()), pattern.source, {
        timeout: 20000,
      });
    } catch {
      assert.fail(`expected ${pattern} on the page, which shows:\n${await this.text()}`);
    }
  }

  async box(name) {
    const handle = await this.page.waitForFunction((key) => tilewright.controls()[key], name, { timeout: 20000 });
    return handle.jsonValue();
  }

  /** `x` and `y` are shares of the control's size. Scrolls to it first, if need be. */
  async point(name, x = 0.5, y = 0.5) {
    for (let tries = 0; ; tries++) {
      await this.frames(3);
      const box = await this.box(name);
      const point = [box.x + box.width * x, box.y + box.height * y];
      const { height } = this.page.viewportSize();
      if (box.inView || (box.height > 150 && point[1] > 60 && point[1] < height - 4)) return point;
      assert.ok(tries < 20, `${name} cannot be scrolled into view`);
      await this.page.mouse.move(point[0], height - 30);
      await this.frames(2);
      await this.page.mouse.wheel(0, point[1] > height - 60 ? 200 : -200);
    }
  }

  async click(name, x, y) {
    const point = await this.point(name, x, y);
    await (this.touch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
    await this.frames(5);
  }

  async choose(menu, item) {
    await this.click(menu);
    await this.click(`${menu}: ${item}`);
  }

  async type(field, text) {
    await this.click(field);
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames(5);
  }

  async tabTo(name) {
    await this.settle();
    for (let presses = 0; !(await this.announced()).startsWith(`${name}.`); presses++) {
      assert.ok(presses < 45, `Tab never reached ${name}`);
      await this.press("Tab");
    }
  }

  /** Drops a file or a folder on the page. */
  async drop(path) {
    const device = await this.context.newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await device.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    }
  }

  frames(count) {
    return this.page.evaluate(async (n) => {
      for (let i = 0; i < n; i++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The files that `action` makes the page save, by name. */
  async saved(count, action) {
    const downloads = [];
    const all = new Promise((resolve) =>
      this.page.on("download", (file) => downloads.push(file) === count && resolve()),
    );
    await action();
    await all;
    return Object.fromEntries(
      await Promise.all(downloads.map(async (file) => [file.suggestedFilename(), fs.readFileSync(await file.path())])),
    );
  }

  /** Picks files, given as {name: content}, with the Open button. */
  async open(files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Open");
    await (
      await chooser
    ).setFiles(Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })));
  }
}
