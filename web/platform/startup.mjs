/** Loads the app behind the loading screen, whose words are watchdog.js's. */
import { download } from "./download.mjs";

const release = new URL("..", import.meta.url);

// The smallest module with a function that holds a SIMD constant inside a `try`.
const SIMD_AND_EXCEPTIONS = Uint8Array.from(
  atob("AGFzbQEAAAABBAFgAAADAgEAChoBGAAGQP0MAAAAAAAAAAAAAAAAAAAAABoLCw=="),
  (character) => character.charCodeAt(0),
);

function checkBrowser() {
  if (!globalThis.WebAssembly) throw new Error("this browser has no WebAssembly, or has it turned off");
  if (!WebAssembly.validate(SIMD_AND_EXCEPTIONS)) {
    throw new Error("this browser's WebAssembly lacks SIMD or exceptions; a browser from 2023 or later has both");
  }
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("this browser has no WebGL 2, or has graphics acceleration turned off");
  }
}

/** @type {(name: string, onProgress?: (bytes: number) => void) => Promise<Uint8Array<ArrayBuffer>>} */
async function fetchOwn(name, onProgress) {
  const url = new URL(name, release);
  return download(url, onProgress).catch((cause) => {
    throw new Error(`${url.pathname}: ${cause.message}`, { cause });
  });
}

/** @param {string} name */
async function importOwn(name) {
  try {
    return await import(new URL(name, release).href);
  } catch (error) {
    await fetchOwn(name); // which, unlike an import, says what the server did
    throw error;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} names The files of the release that the app needs before its first frame.
 * @returns {Promise<{app: import("./app.js").App, files: Uint8Array[]}>}
 */
export async function loadApp(canvas, names) {
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  const loading = Promise.all([
    importOwn("app.mjs"),
    fetchOwn("app.wasm", (bytes) => (bar.value = bytes)),
    ...names.map((name) => fetchOwn(name)),
  ]);
  // Making a WebGL context takes a while, which the downloads can use.
  const [[{ default: createApp }, wasmBinary, ...files]] = await Promise.all([
    loading,
    Promise.resolve().then(checkBrowser),
  ]);
  return { app: await createApp({ canvas, wasmBinary }), files };
}

/**
 * Takes the loading screen away once the app has started, or has it say why the app did not.
 * @param {Promise<void>} starting
 */
export function showStart(starting) {
  starting.then(() => document.getElementById("loading")?.remove(), reportError);
  return starting;
}
