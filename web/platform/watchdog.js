// Says why a start failed. It is written into index.html, since it must run where no other file arrives.
(() => {
  const STALL_SECONDS = 20;

  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [status, retry] = [element("status"), element("retry")];
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  let failed = false;

  /** @type {(message: string, stuck: boolean) => void} */
  function show(message, stuck) {
    status.textContent = message;
    progress.hidden = failed;
    retry.hidden = !stuck;
  }
  const showLoading = () => show("Game levels made by neural networks, live in your browser.", false);

  /** @param {string} reason */
  function fail(reason) {
    if (failed) return;
    failed = true;
    show(`Tilewright could not start: ${reason.replace(/\.$/, "")}.`, true);
  }

  /**
   * A browser does not say why a module failed to load, so this asks for it and its imports again.
   * @param {string} url
   * @param {Set<string>} seen
   * @returns {Promise<string | undefined>}
   */
  async function faultOf(url, seen) {
    if (seen.has(url)) return undefined;
    seen.add(url);
    const name = new URL(url).pathname;
    const response = await fetch(url).catch(() => undefined);
    if (!response && origin === "null") {
      return 'its frame is sandboxed, so either the frame needs "allow-same-origin" or the host must send "Access-Control-Allow-Origin: *"';
    }
    if (!response) return `${name}: the server could not be reached`;
    if (!response.ok) return `${name}: the server answered ${response.status}`;
    const type = response.headers.get("Content-Type") || "no type";
    if (!/(java|ecma)script/.test(type)) return `${name}: the server sent it as ${type}, not as text/javascript`;
    const imports = [...(await response.text()).matchAll(/^import [^;]*"(\.[^"]+)";$/gm)];
    return (await Promise.all(imports.map(([, path]) => faultOf(new URL(path, url).href, seen)))).find(Boolean);
  }

  /** @param {Event} event */
  function explain(event) {
    if (event instanceof ErrorEvent) return fail(event.error?.message ?? event.message);
    if (!(event.target instanceof HTMLScriptElement)) return;
    faultOf(event.target.src, new Set()).then((fault) => fail(fault ?? "a script did not arrive"));
  }

  retry.onclick = () => location.reload();
  showLoading();
  if (location.protocol === "file:") {
    fail('browsers do not run it from a file. Put its folder on a web server, or run "tilewright serve" on it');
  }
  // A script's failure to load does not bubble.
  addEventListener("error", explain, { capture: true });

  let [arrived, stillSeconds] = [0, 0];
  const watch = setInterval(() => {
    if (failed || !status.isConnected) return clearInterval(watch);
    stillSeconds = progress.value === arrived ? stillSeconds + 1 : 0;
    arrived = progress.value;
    if (stillSeconds === 0) showLoading();
    if (stillSeconds === STALL_SECONDS) show(`The server has sent nothing for ${STALL_SECONDS} seconds.`, true);
  }, 1000);
})();
