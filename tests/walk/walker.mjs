/** A visitor who does things at random, and the checks that must hold after each. */
import assert from "node:assert/strict";
import fs from "node:fs";
import { PHONE, Visitor } from "../support/site.mjs";
import { FILES, STARTS } from "./material.mjs";
import { checkShare } from "./sharing.mjs";

const SCREENS = {
  desktop: [
    [1360, 850],
    [1280, 815],
    [1280, 720],
    [900, 640],
    [1024, 500],
  ],
  phone: [
    [390, 780],
    [780, 390],
    [360, 640],
    [667, 375],
  ],
};
const KEYS =
  "Tab Tab Tab Shift+Tab Space Space Enter Escape ArrowLeft ArrowRight ArrowRight ArrowUp ArrowDown PageDown PageUp Home End r Control+z Control+y".split(
    " ",
  );
const TYPED = ["7", "40", "1,000", "-3", "abc", ""];
/** What no visitor should meet on a site that works. */
const ERRORS = /Could not load|sampler failed|damaged|cannot be opened|did not store|unknown to this version/;
/** The walk's browser has no service worker. */
const AVOIDED = /^(Share|Save for offline)$/;

/** Hills' levels take a thousand times as long to judge as others, so the ways to them are taken less often. */
const COSTLY = /Hills|hills|better agent|^Evaluate 10000$|^Width 1000$/;

/** Mulberry32. */
function seeded(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Runs in the page: what it shows and stores and, if it comes to rest, whether further frames move anything. */
async function observe() {
  await tilewright.ready;
  const frame = () => new Promise(requestAnimationFrame);
  let resting = false;
  tilewright.settled().then(() => (resting = true));
  for (let frames = 0; frames < 10 && !resting; frames++) await frame();
  const controls = tilewright.controls();
  const text = tilewright.text();
  const moved = new Set();
  // On a busy machine the browser may deliver the end of the last action only now.
  let lateInput = false;
  const watching = new AbortController();
  for (const type of ["pointermove", "pointerup", "touchmove", "touchend", "wheel", "keydown", "resize"])
    addEventListener(type, () => (lateInput = true), { capture: true, signal: watching.signal });
  for (let extra = 0; resting && extra < 2; extra++) {
    dispatchEvent(new Event("pointercancel")); // asks for one frame, and changes nothing
    await frame();
    // A notice may have run out meanwhile.
    if (lateInput || tilewright.text() !== text) break;
    for (const [name, box] of Object.entries(tilewright.controls())) {
      if (JSON.stringify(box) !== JSON.stringify(controls[name])) moved.add(name);
    }
  }
  watching.abort();
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = (window.walked ??= await answer(indexedDB.open(`tilewright ${location.pathname}`)));
  const stored = await answer(database.transaction("documents").objectStore("documents").getAllKeys());
  return { controls, text, moved: [...moved], stored, resting };
}

export class Walker {
  counts = { actions: 0, atRest: 0, reloads: 0, mostStored: 0, sameLinks: 0, saidWhatLacks: 0 };
  #log = [];
  #seen;
  /** The one edit that further editing may replace. */
  #draft;

  /** Without `pixels` all is laid out but nothing is filled in, which is most of the time when WebGL runs on the processor. */
  constructor(browser, url, { seed, device, pixels = true }) {
    Object.assign(this, { browser, url, seed, device, pixels, random: seeded(seed) });
  }

  pick = (items) => items[Math.floor(this.random() * items.length)];

  async enter(viewport) {
    const visitor = await Visitor.enter(this.browser, {
      ...(this.device === "phone" ? { ...PHONE, deviceScaleFactor: 1 } : {}),
      viewport,
    });
    if (!this.pixels) {
      await visitor.context.addInitScript(
        () => (WebGL2RenderingContext.prototype.drawElements = WebGL2RenderingContext.prototype.clear = () => {}),
      );
    }
    return visitor;
  }

  async walk(actions, atEnd) {
    const [width, height] = this.pick(SCREENS[this.device]);
    this.visitor = await this.enter({ width, height });
    const { page, context } = this.visitor;
    this.page = page;
    this.fingers = await context.newCDPSession(page);
    page.on("dialog", (dialog) => dialog.accept(this.pick(TYPED)));
    page.on("filechooser", (chooser) => chooser.setFiles(this.pick(FILES)).catch(() => {}));
    page.on("download", (download) => download.cancel());
    try {
      await page.goto(`${this.url}#${this.pick(STARTS)}`);
      await this.#check();
      while (this.counts.actions++ < actions) {
        await this.#act();
        await this.#check();
      }
      this.counts.actions = actions;
      await atEnd?.(this);
    } catch (error) {
      error.message += `\n${this.device}, seed ${this.seed}, action ${this.counts.actions}, at ${page.url()}\n${this.#log.slice(-12).join("\n")}`;
      if (this.pixels) fs.writeFileSync(`build/walk-${this.device}-${this.seed}.png`, await page.screenshot());
      throw error;
    } finally {
      await context.close();
    }
  }

  async #check() {
    const before = this.#seen;
    const seen = (this.#seen = await this.page.evaluate(observe));
    assert.deepEqual(this.visitor.errors, []);
    assert.doesNotMatch(seen.text, ERRORS);
    assert.deepEqual(seen.moved, [], "the layout shakes");
    const lost = (before?.stored ?? []).filter((key) => !seen.stored.includes(key) && key !== this.#draft);
    if (lost.length > 0 && !/Undo that|Undone: /.test(seen.text)) return this.#getBack(lost);
    const edits = seen.stored.filter((key) => key.startsWith("edit/") && !before?.stored.includes(key));
    this.#draft = edits[0] ?? this.#draft;
    this.counts.atRest += seen.resting ? 1 : 0;
    this.counts.mostStored = Math.max(this.counts.mostStored, seen.stored.length);
  }

  /** The notice that offered to undo a removal may be gone already, but My work must still be able to. */
  async #getBack(lost) {
    await this.page.evaluate(() => (location.hash = "page=work"));
    for (let undone = 0; lost.some((key) => !this.#seen.stored.includes(key)); undone++) {
      assert.ok(undone < 3, `${lost} was lost with no way back`);
      await this.visitor.frames(3);
      await this.page.keyboard.press("Control+z");
      this.#seen = await this.page.evaluate(observe);
    }
  }

  /** A point on a control that is on the screen. Tabs and cards are many, so each kind of name is as likely. */
  #target() {
    const { width, height } = this.page.viewportSize();
    const all = Object.entries(this.#seen.controls).filter(
      ([name, box]) => !AVOIDED.test(name) && (box.inView || (name === "Level canvas" && box.y < height)),
    );
    const kindOf = ([name, { y }]) =>
      y < 20 || /^(Gallery|Level|Compare|Experiments|Learn)$/.test(name) ? "top" : name.replace(/\d+|: .*/g, "");
    const canvas = all.filter(([name]) => name === "Level canvas").map(kindOf);
    const kind = this.pick([...new Set(all.map(kindOf)), "top", ...canvas, ...canvas, ...canvas]);
    const [name, box] = this.pick(all.filter((each) => kindOf(each) === kind));
    if (COSTLY.test(name) && this.random() < 0.85) return this.#target();
    const within = (start, size, most) => Math.min(most - 2, Math.max(2, start + size * (0.1 + 0.8 * this.random())));
    return { name, x: within(box.x, box.width, width), y: within(box.y, box.height, height) };
  }

  async #touch(type, ...touchPoints) {
    await this.fingers.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async #drag({ x, y }) {
    const [across, down] = [this.random() * 300 - 150, this.random() * 400 - 200];
    const { mouse } = this.page;
    const phone = this.device === "phone";
    await (phone ? this.#touch("touchStart", { x, y }) : mouse.move(x, y).then(() => mouse.down()));
    await this.visitor.frames(phone && this.random() < 0.2 ? 24 : 2);
    for (const share of [0.5, 1]) {
      const to = { x: Math.max(0, x + across * share), y: Math.max(0, y + down * share) };
      await (phone ? this.#touch("touchMove", to) : mouse.move(to.x, to.y));
    }
    await (phone ? this.#touch("touchEnd") : mouse.up());
  }

  async #act() {
    const { page } = this;
    const at = this.#target();
    const phone = this.device === "phone";
    const click = () => (phone ? page.touchscreen.tap(at.x, at.y) : page.mouse.click(at.x, at.y));
    const key = this.pick(KEYS);
    const [width, height] = this.pick(SCREENS[this.device]).map((size) => size + this.pick([0, 0, -7, 13]));
    const start = this.pick(STARTS);
    const choices = [
      [520, `click ${at.name}`, click],
      [60, `double-click ${at.name}`, () => (phone ? click().then(click) : page.mouse.dblclick(at.x, at.y))],
      [120, `drag from ${at.name}`, () => this.#drag(at)],
      [150, `press ${key}`, () => page.keyboard.press(key, { delay: 20 })],
      [10, "type", () => page.keyboard.type(`${this.pick(TYPED)}\n`)],
      [
        phone ? 0 : 50,
        `wheel over ${at.name}`,
        () => page.mouse.move(at.x, at.y).then(() => page.mouse.wheel(0, this.pick([-600, 200, 600]))),
      ],
      [30, `resize to ${width} x ${height}`, () => page.setViewportSize({ width, height })],
      [25, "Back", () => page.evaluate(() => navigation.canGoBack && history.back())],
      [8, "Forward", () => page.evaluate(() => history.forward())],
      [10, `go to #${start}`, () => page.evaluate((settings) => (location.hash = settings), start)],
      [8, "reload", () => ((this.#draft = undefined), this.counts.reloads++, page.reload())],
      [12, "share", () => checkShare(this)],
    ];
    let left = this.random() * choices.reduce((sum, [weight]) => sum + weight, 0);
    const [, name, act] = choices.find(([weight]) => (left -= weight) < 0);
    this.#log.push(name);
    await act();
  }
}
