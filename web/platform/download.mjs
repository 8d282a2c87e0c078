const SILENCE_LIMIT_SECONDS = 60;

/**
 * Fails with a reason fit to show, also where the server stops sending.
 * @param {string | URL} url
 * @param {(bytesSoFar: number) => void} [onProgress]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(url, onProgress) {
  return new Uint8Array(await (await downloadTyped(url, onProgress)).arrayBuffer());
}

/**
 * The same, with the type that the server gave it.
 * @param {string | URL} url
 * @param {(bytesSoFar: number) => void} [onProgress]
 * @param {AbortSignal} [cancel]
 * @returns {Promise<Blob>}
 */
export async function downloadTyped(url, onProgress, cancel) {
  cancel?.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort();
  let silentSeconds = 0;
  const watch = setInterval(() => ++silentSeconds > SILENCE_LIMIT_SECONDS && abort(), 1000);
  cancel?.addEventListener("abort", abort);
  /** @type {(reason: string) => (cause: unknown) => never} */
  const failAs = (reason) => (cause) => {
    throw new Error(stop.signal.aborted ? "the server stopped sending" : reason, { cause });
  };
  try {
    const response = await fetch(url, { signal: stop.signal }).catch(failAs("the server could not be reached"));
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const type = response.headers.get("Content-Type") ?? "";
    // A sign-in page, or a host's stand-in for whatever it lacks.
    if (type.startsWith("text/html") && !new URL(url).pathname.endsWith(".html")) {
      throw new Error("the server sent a web page in its place");
    }
    const reader = response.body.getReader();
    const pieces = [];
    for (let bytes = 0; ; silentSeconds = 0) {
      const { value } = await reader.read().catch(failAs("the connection broke off"));
      if (!value) return new Blob(pieces, { type });
      pieces.push(value);
      bytes += value.length;
      onProgress?.(bytes);
    }
  } finally {
    clearInterval(watch);
    cancel?.removeEventListener("abort", abort);
  }
}
