/** The main thread's end of the Worker. It starts on the first job, and again if it dies. */

/** @typedef {import("../worker/worker.mjs").Job} Job */

const SILENCE_LIMIT_SECONDS = 8;
// Enough to keep the Worker busy. The rest wait here, where those that nobody wants any more can be dropped.
const JOBS_SENT_AHEAD = 2;

export class Sampling {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  /** @type {Job[]} */
  #unsent = [];
  #silentSeconds = 0;
  #restarted = false;
  #runtime;
  #app;

  /**
   * @param {{folder: string, size: number}} runtime Where ONNX Runtime Web is, and how many bytes.
   * @param {import("./app.js").Replies} app
   */
  constructor(runtime, app) {
    this.#runtime = runtime;
    this.#app = app;
    // A Worker that the browser kills sends no event. Ticks are counted instead of time, so that a
    // laptop's sleep is not taken for silence.
    setInterval(() => {
      if (this.#jobs.size > 0 && ++this.#silentSeconds > SILENCE_LIMIT_SECONDS) this.#recover("it stopped answering");
    }, 1000);
  }

  /** Whether another answer is still to come. */
  get busy() {
    return this.#jobs.size > 0;
  }

  /** @param {Job} job */
  post(job) {
    this.#unsent.push(job);
    this.#send();
  }

  #send() {
    this.#unsent = this.#unsent.filter(({ id }) => this.#app.isWanted(id));
    for (const job of this.#unsent.splice(0, JOBS_SENT_AHEAD - this.#jobs.size)) {
      this.#jobs.set(job.id, job);
      (this.#worker ??= this.#start()).postMessage(job);
    }
  }

  #start() {
    const worker = new Worker(new URL("../worker/worker.mjs", import.meta.url), {
      type: "module",
      name: JSON.stringify(this.#runtime),
    });
    this.#silentSeconds = 0;
    worker.onerror = (event) => this.#recover(event.message || "it could not be loaded");
    worker.onmessage = (event) => this.#receive(event.data);
    return worker;
  }

  /** @param {import("../worker/worker.mjs").Report} report */
  #receive({ loaded, fatal, id, levels, error }) {
    this.#silentSeconds = 0;
    if (fatal !== undefined) this.#recover(fatal);
    if (loaded !== undefined) for (const waiting of this.#jobs.keys()) this.#app.progress(waiting, loaded);
    if (id === undefined || !this.#jobs.delete(id)) return;
    this.#restarted = false;
    this.#send();
    if (levels === undefined) this.#app.fail(id, error ?? "");
    else this.#app.finish(id, levels);
  }

  /**
   * Tries once more with a new Worker before troubling the user.
   * @param {string} cause
   */
  #recover(cause) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    const jobs = [...this.#jobs.values(), ...this.#unsent.splice(0)];
    this.#jobs.clear();
    this.#restarted = !this.#restarted;
    for (const job of jobs) {
      if (this.#restarted) this.post(job);
      else this.#app.fail(job.id, `The sampler failed: ${cause}`);
    }
  }
}
