import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { megabytes, time } from "./figures.mjs";

/** A command's time and its peak memory. */
export async function measure(child) {
  const began = performance.now();
  let peak = 0;
  const watch = setInterval(() => {
    const status = fs.readFileSync(`/proc/${child.pid}/status`, "utf8");
    peak = Math.max(peak, 1024 * (status.match(/VmHWM:\s*(\d+)/)?.[1] ?? 0));
  }, 5);
  const [code] = await once(child, "exit");
  clearInterval(watch);
  assert.equal(code, 0);
  return { seconds: (performance.now() - began) / 1000, peak };
}

export const both = ({ seconds, peak }) => `${time(seconds)}, ${megabytes(peak)}`;
