/** Hands jobs to Workers. One starts on the first job, another if it dies, and more while jobs have to queue. */
import { downloadTyped } from "./download.mjs";
import { SamplingWorker } from "./sampling_worker.mjs";

/** @typedef {import("../worker/worker.mjs").Job} Job */

// Enough to keep a Worker busy. The rest wait here, where those that nobody wants any more can be dropped.
const JOBS_SENT_AHEAD = 2;
/** Each holds its own copy of ONNX Runtime. */
const MOST_WORKERS = 4;
/** About what starting a Worker costs. One is added when queueing has cost as much. */
const START_MS = 500;

export class Sampling {
  /** @type {Set<SamplingWorker>} */
  #workers = new Set();
  #mostWorkers = Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
  /** @type {Job[]} */
  #unsent = [];
  /** @type {number | undefined} Since when jobs have been waiting although every Worker was at work. */
  #queuedSince;
  #queuedMs = 0;
  #restarted = false;
  /** @type {Promise<import("../worker/runtime.mjs").Runtime> | undefined} */
  #download;
  #runtime;
  #app;

  /**
   * @param {{folder: string, size: number}} runtime Where ONNX Runtime Web is, and how many bytes.
   * @param {import("./app.js").Replies} app
   */
  constructor(runtime, app) {
    this.#runtime = runtime;
    this.#app = app;
  }

  /** Whether another answer is still to come. */
  get busy() {
    return this.#unsent.length > 0 || [...this.#workers].some(({ jobs }) => jobs.size > 0);
  }

  /** @param {Job} job */
  post(job) {
    this.#unsent.push(job);
    this.#send();
  }

  #send() {
    this.#unsent = this.#unsent.filter(({ id }) => this.#app.isWanted(id));
    const ready = [...this.#workers].filter((worker) => worker.ready);
    for (let ahead = 0; ahead < JOBS_SENT_AHEAD; ahead++) {
      for (const worker of ready.filter(({ jobs }) => jobs.size === ahead)) {
        const job = this.#unsent.shift();
        if (job) worker.post(job);
      }
    }
    if (this.#wantsAnotherWorker()) this.#startWorker();
  }

  #wantsAnotherWorker() {
    const now = performance.now();
    const queueing = this.#unsent.length > 0 && [...this.#workers].every(({ warm }) => warm);
    this.#queuedMs += now - (this.#queuedSince ?? now);
    this.#queuedSince = queueing ? now : undefined;
    const { size } = this.#workers;
    return queueing && (size === 0 || (size < this.#mostWorkers && this.#queuedMs > START_MS));
  }

  /** Once for all Workers. */
  async #downloadRuntime() {
    const { folder, size } = this.#runtime;
    try {
      const packed = await downloadTyped(`${folder}ort-wasm.bin`, (bytes) => {
        for (const { id } of this.#unsent) this.#app.progress(id, bytes / size);
      });
      return { script: `${folder}ort.wasm.bundle.min.mjs`, packed };
    } catch (error) {
      this.#download = undefined;
      throw error;
    }
  }

  #startWorker() {
    /** @type {SamplingWorker} */
    const worker = new SamplingWorker((this.#download ??= this.#downloadRuntime()), {
      ready: () => this.#send(),
      answered: (id, { levels, error }) => {
        this.#restarted = false;
        this.#send();
        if (levels === undefined) this.#app.fail(id, error ?? "");
        else this.#app.finish(id, levels);
      },
      idle: () => {
        if (this.#workers.size === 1) return;
        this.#workers.delete(worker);
        this.#queuedMs = 0;
        worker.stop();
      },
      died: (cause) => this.#recover(worker, cause),
    });
    this.#workers.add(worker);
    this.#queuedMs = 0;
    this.#queuedSince = undefined;
  }

  /**
   * Leaves its jobs to the others, or tries once more with a new Worker, before troubling the user.
   * @param {SamplingWorker} dead
   * @param {string} cause
   */
  #recover(dead, cause) {
    this.#workers.delete(dead);
    this.#unsent.unshift(...dead.jobs.values());
    if (this.#workers.size > 0) {
      this.#mostWorkers = this.#workers.size; // memory may be short
    } else if (this.#restarted) {
      this.#restarted = false;
      for (const { id } of this.#unsent.splice(0)) this.#app.fail(id, `The sampler failed: ${cause}`);
    } else {
      this.#restarted = true;
    }
    this.#send();
  }
}
