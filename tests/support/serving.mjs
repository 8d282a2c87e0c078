import { once } from "node:events";
import { spawn } from "node:child_process";
import path from "node:path";
import { scratch } from "./cli.mjs";

export const PROGRAM = path.resolve("build/native/tilewright");

/** Calls `visit` with the address at which `tilewright serve` serves a folder. */
export async function whileServing(folder, visit) {
  const server = spawn(PROGRAM, ["serve", folder, "--port", "0"], {
    cwd: scratch,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    await visit(String(said).match(/http:\/\/127\.0\.0\.1:\d+\//)[0]);
  } finally {
    server.kill();
  }
}
