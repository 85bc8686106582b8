// A pool of workers that fetch and decode a map's files. src/map/view/web/library.js calls it.

import { request, wasmBytes } from './download.js';

const [LEAST_WORKERS, MOST_WORKERS] = [2, 6];

/**
 * @typedef {object} Job
 * @property {string} address
 * @property {Uint8Array} order A map_order.
 * @property {number} offset
 * @property {number} length Zero for the whole file.
 * @property {number} limit
 */

/** @typedef {{status: number, passing: number, fetched: number, cause: string, digest: Uint8Array}} Receipt */

/** @typedef {{worker: Worker, resolve: (receipt: Receipt) => void, reject: (error: Error) => void}} Errand */

async function compileDecoder() {
  return WebAssembly.compile(await wasmBytes(await request(new URL('./map-decoder.wasm', import.meta.url))));
}

export class Courier {
  /** @type {Worker[]} */
  #workers;
  /** @type {Map<number, Errand>} */
  #errands = new Map();
  /** @type {Error | null} */
  #broken = null;

  /** @param {AbortSignal} signal Closes it. */
  constructor(signal) {
    const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, LEAST_WORKERS), MOST_WORKERS);
    this.#workers = Array.from({ length: signal.aborted ? 0 : count }, () => {
      const worker = new Worker(new URL('./map-worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => this.#finish(data);
      worker.onerror = (event) => this.#fail(new Error(event.message || 'map-worker.js could not be loaded'));
      return worker;
    });
    compileDecoder().then(
      (decoder) => this.#workers.forEach((worker) => worker.postMessage({ decoder })),
      (error) => this.#fail(new Error(`map-decoder.wasm: ${error.message}`)),
    );
    signal.addEventListener('abort', () => this.close());
  }

  /**
   * @param {number} id
   * @param {Job} job
   * @returns {Promise<Receipt>}
   */
  send(id, job) {
    return new Promise((resolve, reject) => {
      if (this.#broken) {
        throw this.#broken;
      }
      const load = (/** @type {Worker} */ worker) =>
        [...this.#errands.values()].filter((e) => e.worker === worker).length;
      const worker = this.#workers.reduce((idlest, other) => (load(other) < load(idlest) ? other : idlest));
      worker.postMessage({ id, job: { ...job, address: new URL(job.address, document.baseURI).href } });
      this.#errands.set(id, { worker, resolve, reject });
    });
  }

  /** @param {number} id */
  abandon(id) {
    this.#errands.get(id)?.worker.postMessage({ id });
  }

  close() {
    this.#workers.forEach((worker) => worker.terminate());
  }

  /** @param {{id: number, receipt: Receipt, crash?: string}} message */
  #finish({ id, receipt, crash }) {
    const errand = this.#errands.get(id);
    this.#errands.delete(id);
    if (crash) {
      errand?.reject(new Error(crash));
    } else {
      errand?.resolve(receipt);
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.#broken = error;
    this.#errands.forEach(({ reject }) => reject(error));
    this.#errands.clear();
  }
}
