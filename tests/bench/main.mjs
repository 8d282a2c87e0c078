/** Prints each timing beside its baseline. Run it on a quiet machine. Usage: ./run bench [native|browser] */
import os from "node:os";
import { browserRows } from "./browser.mjs";
import { nativeRows, timeCore } from "./native.mjs";

const only = process.argv[2];
const core = timeCore();
const rows = [
  ["what", "measured", "baseline", "ratio", "target"],
  ...(only === "browser" ? [] : await nativeRows(core)),
  ...(only === "native" ? [] : await browserRows()),
];
console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores\n`);
for (const row of rows) {
  const widthOf = (column) => Math.max(...rows.map((other) => other[column]?.length ?? 0));
  console.log(
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join("  ")
      .trimEnd(),
  );
}
