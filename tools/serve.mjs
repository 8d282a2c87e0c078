/** Serves build/site on loopback. Usage: node tools/serve.mjs [--port N] */
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import sirv from "sirv";

const { values: options } = parseArgs({ options: { port: { type: "string" } } });
const server = createServer(sirv("build/site", { dev: true }));

server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && !options.port) {
    server.listen(0, "127.0.0.1");
  } else {
    console.error(`./run: cannot serve: ${error.message}`);
    process.exitCode = 1;
  }
});
server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`\nTilewright is at http://127.0.0.1:${port}/ (Ctrl+C stops it)`);
});
server.listen(Number(options.port ?? 8080), "127.0.0.1");
