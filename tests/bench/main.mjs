/** Prints each timing beside its baseline. Run it on a quiet machine. Usage: ./run bench [native|solver|generators|browser] */
import os from "node:os";
import { browserRows } from "./browser.mjs";
import { generatorRows } from "./generators.mjs";
import { nativeRows, timeCore } from "./native.mjs";
import { solverRows } from "./solver.mjs";

const only = process.argv[2];
// It also writes the browser's baseline.
const core = ["solver", "generators"].includes(only) ? undefined : timeCore();
const parts = { native: () => nativeRows(core), solver: solverRows, generators: generatorRows, browser: browserRows };
console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores`);
for (const name of only ? [only] : Object.keys(parts)) {
  const rows = [["what", "measured", "baseline", "ratio", "target"], ...(await parts[name]())];
  const widthOf = (column) => Math.max(...rows.map((row) => row[column].length));
  const line = (row) => row.map((cell, column) => cell.padEnd(widthOf(column))).join("  ");
  console.log(`\n${rows.map((row) => line(row).trimEnd()).join("\n")}`);
}
