// Runs mixer.wasm on the browser's audio thread, where a stall of the page cannot reach it.

/** @type {any} TypeScript's own libraries do not describe a worklet's scope. */
const scope = globalThis;

class Mixer extends scope.AudioWorkletProcessor {
  /** @type {any} The exports of src/audio/web/worklet.c. */
  #wasm;
  #worklet;
  #floats = new Float32Array();
  /** @type {Map<number, number>} From a recording's address in the program to its address here. */
  #recordings = new Map();

  /** @param {{processorOptions: {wasm: BufferSource}}} options */
  constructor({ processorOptions }) {
    super();
    const imports = { env: { emscripten_notify_memory_growth() {} } };
    this.#wasm = new WebAssembly.Instance(new WebAssembly.Module(processorOptions.wasm), imports).exports;
    this.#wasm._initialize();
    this.#worklet = this.#wasm.calloc(1, this.#wasm.dio_worklet_size());
    this.port.onmessage = (/** @type {MessageEvent} */ { data }) => data.forEach(this.#read, this);
  }

  /** @param {import('./audio.js').Letter} letter */
  #read({ bytes, address, samples, forget }) {
    const copy = samples ? this.#wasm.malloc(samples.length) : 0;
    const memory = new Uint8Array(this.#wasm.memory.buffer);
    if (samples && copy) {
      memory.set(samples, copy);
      this.#recordings.set(address, copy);
    }
    memory.set(bytes, this.#worklet);
    this.#wasm.dio_worklet_receive(this.#worklet, this.#recordings.get(address) ?? 0);
    if (forget) {
      this.#wasm.free(this.#recordings.get(address) ?? 0);
      this.#recordings.delete(address);
    }
  }

  /**
   * @param {Float32Array[][]} inputs
   * @param {Float32Array[][]} outputs
   */
  process(inputs, outputs) {
    const [left, right] = outputs[0];
    if (this.#floats.length === 0) {
      this.#floats = new Float32Array(this.#wasm.memory.buffer); // at first, and whenever memory has grown
    }
    const first = this.#wasm.dio_worklet_render(this.#worklet, left.length) / Float32Array.BYTES_PER_ELEMENT;
    for (let frame = 0; frame < left.length; frame++) {
      left[frame] = this.#floats[first + 2 * frame];
      right[frame] = this.#floats[first + 2 * frame + 1];
    }
    return true;
  }
}

scope.registerProcessor('dio-mixer', Mixer);

export {};
