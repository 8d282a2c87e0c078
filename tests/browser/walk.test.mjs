// The walker asserts after every action.
import { describe, test } from "node:test";
import { browser, site } from "../support/studio.mjs";
import { checkShare } from "../walk/sharing.mjs";
import { Walker } from "../walk/walker.mjs";

describe("a short random walk", { concurrency: true }, () => {
  for (const [seed, device] of [
    [1, "desktop"],
    [2, "phone"],
  ]) {
    test(`on a ${device} meets no error, shaking or loss, and ends with a true link`, async () => {
      const walker = new Walker(browser, site.url, { seed, device, pixels: false });
      await walker.walk(80, checkShare);
    });
  }
});
