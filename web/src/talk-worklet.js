// Gathers the microphone's samples on the browser's audio thread, and posts a packet's worth at a time.

/** @type {any} TypeScript's own libraries do not describe a worklet's scope. */
const scope = globalThis;

class Capture extends scope.AudioWorkletProcessor {
  #samples;
  #filled = 0;

  /** @param {{processorOptions: {frames: number}}} options */
  constructor({ processorOptions }) {
    super();
    this.#samples = new Float32Array(processorOptions.frames);
  }

  /** @param {Float32Array[][]} inputs */
  process([[mono]]) {
    for (let frame = 0; frame < mono?.length; frame++) {
      this.#samples[this.#filled++] = mono[frame];
      if (this.#filled === this.#samples.length) {
        this.port.postMessage(this.#samples);
        this.#filled = 0;
      }
    }
    return true;
  }
}

scope.registerProcessor('dio-capture', Capture);

export {};
