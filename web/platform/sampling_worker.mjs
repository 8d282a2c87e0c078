/** The main thread's end of one Worker. */

/**
 * @typedef {import("../worker/worker.mjs").Job} Job
 * @typedef {import("../worker/worker.mjs").Report} Report
 * @typedef {import("../worker/runtime.mjs").Runtime} Runtime
 *
 * @typedef {object} Listener
 * @property {() => void} ready
 * @property {(id: number, answer: Report) => void} answered
 * @property {() => void} idle Told each second, once it has had no job for long.
 * @property {(cause: string) => void} died
 */

const SILENCE_LIMIT_SECONDS = 8;
/** Until it is ready, a Worker may be waiting for the network. */
const START_LIMIT_SECONDS = 90;
const IDLE_SECONDS = 30;

function spawn() {
  const script = new URL("../worker/worker.mjs", import.meta.url);
  if (origin !== "null") return new Worker(script, { type: "module" });
  // A sandboxed frame has no origin for a Worker's script to share, but may import one into a Worker of its own making.
  return new Worker(URL.createObjectURL(new Blob([`import(${JSON.stringify(script)}).catch(reportError)`])));
}

export class SamplingWorker {
  /** @type {Map<number, Job>} Sent, and not yet answered. */
  jobs = new Map();
  ready = false;
  /** Whether it has answered a job. The first also pays for compiling the runtime. */
  warm = false;
  #worker = spawn();
  #silentSeconds = 0;
  #idleSeconds = 0;
  #stopped = false;
  #listener;
  // A Worker that the browser kills sends no event. Ticks are counted instead of time, so that a
  // laptop's sleep is not taken for silence.
  #watch = setInterval(() => {
    const limit = this.ready ? SILENCE_LIMIT_SECONDS : START_LIMIT_SECONDS;
    if (this.ready && this.jobs.size === 0) {
      if (++this.#idleSeconds > IDLE_SECONDS) this.#listener.idle();
    } else if (++this.#silentSeconds > limit) {
      this.#die("it stopped answering");
    }
  }, 1000);

  /**
   * @param {Promise<Runtime>} runtime
   * @param {Listener} listener
   */
  constructor(runtime, listener) {
    this.#listener = listener;
    this.#worker.onerror = (event) => this.#die(event.message || "it could not be loaded");
    // What is sent before the Worker's first report may come before it listens.
    const listening = new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => (resolve(undefined), this.#receive(data));
    });
    Promise.all([runtime, listening]).then(
      ([arrived]) => this.#worker.postMessage(arrived),
      (error) => this.#die(error.message),
    );
  }

  /** @param {Job} job */
  post(job) {
    this.#idleSeconds = 0;
    this.jobs.set(job.id, job);
    this.#worker.postMessage(job);
  }

  stop() {
    this.#stopped = true;
    clearInterval(this.#watch);
    this.#worker.terminate();
  }

  /** @param {Report} report */
  #receive(report) {
    if (this.#stopped) return;
    this.#silentSeconds = 0;
    if (report.fatal !== undefined) this.#die(report.fatal);
    if (report.ready) {
      this.ready = true;
      this.#listener.ready();
    }
    if (report.id === undefined || !this.jobs.delete(report.id)) return;
    this.warm = true;
    this.#listener.answered(report.id, report);
  }

  /** @param {string} cause */
  #die(cause) {
    if (this.#stopped) return;
    this.stop();
    this.#listener.died(cause);
  }
}
