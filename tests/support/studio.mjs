/** One served site and one browser for a test file, and a new visitor for each test. */
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { launch, linkFor, serve, Visitor } from "./site.mjs";

export const site = await serve();
export const browser = await launch();
const visitors = [];
// Pixels are what takes the time when WebGL runs on the processor.
const SMALL_LAPTOP = { viewport: { width: 900, height: 640 } };

afterEach(async () => {
  site.intercept = undefined;
  site.folder = "build/site";
  for (const visitor of visitors.splice(0)) await visitor.leave();
});
after(async () => {
  await browser.close();
  site.close();
});

export const linkTo = (settings) => site.url + linkFor(settings);

/** By default, at a link with no settings, which shows Mario. */
export async function visit(url = linkTo(""), options = {}) {
  const visitor = await Visitor.arrive(browser, url, { ...SMALL_LAPTOP, ...options });
  visitors.push(visitor);
  return visitor;
}

/** Opens the visitor's address in a new context, which must then show the same words. */
export async function reopen(visitor, ...patterns) {
  const address = await visitor.address();
  assert.ok(address.length < 2000);
  const other = await visit(address);
  for (const pattern of patterns) await other.sees(pattern);
  assert.equal(await other.address(), address);
  return other;
}

/** The open level's rows, by the browser's own Copy. */
export async function levelOn(visitor) {
  await visitor.settle();
  await visitor.page.bringToFront();
  await visitor.press("ControlOrMeta+c");
  return (await visitor.clipboard()).trim().split("\n");
}
