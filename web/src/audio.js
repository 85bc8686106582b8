// Sound in a page: starts the mixer in an AudioWorklet once the browser allows it, and decodes sound files.
// Only a program that uses sound fetches this.

import { request, wasmBytes } from './download.js';

const RATE = 48000; // DIO_AUDIO_RATE
const [ABSENT, BLOCKED, STARTING, RUNNING] = [0, 1, 2, 3]; // dio_device_state
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown'];
const WARNING = 1;

/**
 * A dio_message. `address` names the recording that it points at, whose `samples` come with its first use.
 * @typedef {{bytes: Uint8Array, address: number, samples?: Uint8Array, forget?: boolean}} Letter
 */

export class Speakers {
  #host;
  #lifetime = new AbortController();
  /** @type {Promise<BufferSource | void>} */
  #mixer;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {AudioWorkletNode | null} */
  #node = null;
  /** @type {Letter[]} */
  #outbox = [];
  /** @type {Set<number>} The recordings that the worklet has. */
  #shared = new Set();
  #hadSound = false;

  /** @param {import('./host.js').Host} host */
  constructor(host) {
    const { signal } = this.#lifetime;
    this.#host = host;
    this.#mixer = request(new URL('./mixer.wasm', import.meta.url))
      .then(wasmBytes)
      .catch((error) => this.#giveUp(`mixer.wasm: ${error.message}`));
    host.signal.addEventListener('abort', () => this.close(), { signal });
    for (const type of GESTURES) {
      addEventListener(type, () => this.#wake(), { capture: true, passive: true, signal });
    }
    if (navigator.userActivation?.hasBeenActive) {
      this.#wake();
    }
  }

  get state() {
    if (this.#lifetime.signal.aborted) {
      return ABSENT;
    }
    if (this.#node && this.#context?.state === 'running') {
      this.#hadSound = true;
      return RUNNING;
    }
    return this.#context && !this.#hadSound ? STARTING : BLOCKED;
  }

  /**
   * Messages go in one batch when the running script ends, so a frame's changes are heard together.
   * @param {Uint8Array} bytes
   * @param {number} address
   * @param {Uint8Array | null} recording With an address, null forgets the recording.
   */
  send(bytes, address, recording) {
    /** @type {Letter} */
    const letter = { bytes, address };
    if (address && !recording) {
      letter.forget = this.#shared.delete(address);
    } else if (recording && !this.#shared.has(address)) {
      letter.samples = recording.slice();
      this.#shared.add(address);
    }
    if (this.#outbox.push(letter) === 1) {
      queueMicrotask(() => this.#post());
    }
  }

  close() {
    this.#lifetime.abort();
    void this.#context?.close();
    this.#context = this.#node = null;
  }

  #post() {
    const letters = this.#outbox.splice(0);
    const handedOver = letters.flatMap(({ samples }) => (samples ? [samples.buffer] : []));
    this.#node?.port.postMessage(letters, handedOver);
  }

  /** A context made any sooner would not start, and would put a warning in the console. */
  #wake() {
    if (navigator.userActivation && !navigator.userActivation.hasBeenActive) {
      return; // Escape, or a finger that has not yet lifted
    }
    if (!this.#context) {
      this.#start().catch((error) => this.#giveUp(error.message));
    } else if (this.#context.state !== 'running') {
      this.#context.resume().catch((error) => this.#giveUp(error.message));
    }
  }

  async #start() {
    if (!globalThis.AudioWorkletNode) {
      throw new Error('browsers offer AudioWorklet only to pages from https or localhost');
    }
    const context = (this.#context = new AudioContext({ sampleRate: RATE }));
    const script = new URL('./audio-worklet.js', import.meta.url);
    const [wasm] = await Promise.all([this.#mixer, context.audioWorklet.addModule(script)]);
    if (this.#context === context) {
      const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { wasm } };
      this.#node = new AudioWorkletNode(context, 'dio-mixer', options);
      this.#node.onprocessorerror = () => this.#giveUp('the mixer stopped');
      this.#node.connect(context.destination);
    }
  }

  /** @param {string} cause */
  #giveUp(cause) {
    if (!this.#lifetime.signal.aborted) {
      this.#host.log(WARNING, `There will be no sound: ${cause}`);
      this.close();
    }
  }
}

/**
 * A file as interleaved 16-bit samples, in one or two channels. An offline context needs no gesture.
 * @param {Uint8Array<ArrayBuffer>} file
 */
export async function decodeSound(file) {
  let buffer = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(file.buffer);
  if (buffer.numberOfChannels > 2) {
    const stereo = new OfflineAudioContext(2, buffer.length, RATE);
    const source = new AudioBufferSourceNode(stereo, { buffer });
    source.connect(stereo.destination);
    source.start();
    buffer = await stereo.startRendering();
  }
  const { length: frames, numberOfChannels: channels } = buffer;
  const samples = new Int16Array(frames * channels);
  for (let channel = 0; channel < channels; channel++) {
    const values = buffer.getChannelData(channel);
    for (let frame = 0; frame < frames; frame++) {
      samples[frame * channels + channel] = Math.max(-32768, Math.min(32767, values[frame] * 32768));
    }
  }
  return { samples, frames, channels };
}
