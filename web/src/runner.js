// Starts a program on a canvas and runs its frames. Each run is a wasm instance with its own memory.

import { CHANNELS, LONGEST_FRAME_SECONDS } from './codes.js';
import { request, wasmBytes } from './download.js';
import { Host } from './host.js';
import { claim } from './surface.js';

/** What dio_web_load and dio_web_frame return. */
const [LOADING, RUNNING, ENDED] = [0, 1, 2];

/** @typedef {'color' | 'basecolor' | 'normal' | 'depth' | 'id'} Channel */

/**
 * What `--stats` writes on the desktop; docs/command-line.md describes each field.
 * @typedef {object} Stats
 * @property {number} cpu_ms
 * @property {number} frame_ms
 * @property {number} load_ms
 * @property {number} draw_calls
 * @property {number} triangles
 * @property {number} instances
 * @property {number} cpu_bytes
 * @property {number} gpu_bytes
 * @property {number} shader_compiles_after_load
 * @property {{name: string, draw_calls: number, triangles: number, instances: number}[]} passes
 */

/**
 * A program as Emscripten links it. It is compiled once, however often it is started.
 * @typedef {object} Wasm
 * @property {typeof import('./program.js').default} create
 * @property {URL} url
 * @property {Promise<WebAssembly.Module> | null} [compiled]
 */

/** @param {URL} url */
async function compile(url) {
  const response = await request(url);
  if (response.headers.get('content-type') === 'application/wasm') {
    return WebAssembly.compileStreaming(response);
  }
  return WebAssembly.compile(await wasmBytes(response));
}

/**
 * @param {Wasm} wasm
 * @param {Host} host
 */
async function instantiate(wasm, host) {
  const module = await (wasm.compiled ??= compile(wasm.url)).catch((error) => {
    wasm.compiled = null;
    const hint = error instanceof WebAssembly.CompileError ? ' (this browser may lack WebAssembly SIMD)' : '';
    throw new Error(`${wasm.url.pathname.replace(/.*\//, '')}: ${error.message}${hint}`);
  });
  return new Promise((resolve, reject) => {
    wasm
      .create({
        host,
        print: (/** @type {string} */ line) => host.log(0, line),
        printErr: (/** @type {string} */ line) =>
          host.log(line.startsWith('error: ') ? 2 : 0, line.replace(/^error: /, '')),
        instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) => {
          WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
          return {};
        },
      })
      .then(resolve, reject);
  });
}

export class Runner {
  host;
  /** @type {Promise<void>} Resolves once the program has loaded, and rejects if it cannot. */
  loaded;
  /** Called before each frame, with the seconds since the last. @type {(seconds: number) => void} */
  beforeFrame = () => {};
  /** Called whenever loads may have moved on. */
  afterLoading = () => {};

  #notify;
  /** @type {string[]} */
  #errors = [];
  /** @type {{resolve: () => void, reject: (error: Error) => void}} */
  #settle = { resolve() {}, reject() {} };
  #animationFrame = 0;
  #lastTime = 0;
  #measuring = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string[]} args The program's command line.
   * @param {import('./host.js').HostSettings & {wasm: Wasm}} settings
   */
  static async start(canvas, args, settings) {
    await claim(canvas);
    const runner = new Runner(canvas, settings);
    try {
      runner.host.program = await instantiate(settings.wasm, runner.host);
      runner.host.program.callMain(args);
    } catch (error) {
      runner.stop();
      throw error;
    }
    runner.host.onArrival = () => runner.load();
    runner.#schedule();
    runner.load();
    return runner;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('./host.js').HostSettings} settings
   */
  constructor(canvas, settings) {
    this.#notify = settings.notify;
    this.host = new Host(canvas, { ...settings, notify: (type, detail) => this.#hear(type, detail) });
    this.host.runner = this;
    this.loaded = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
  }

  /** @returns {import('./program.js').Program} */
  get program() {
    if (!this.host.program) {
      throw new Error('this view has been disposed of');
    }
    return this.host.program;
  }

  /** The latest error that the program has logged. */
  get lastMessage() {
    return this.#errors.at(-1) ?? '';
  }

  /** Moves loads along now, rather than at the next frame. */
  load() {
    this.#advance((program) => program._dio_web_load());
  }

  /** Runs and draws one frame now. @param {number} seconds */
  frame(seconds) {
    this.#advance((program) => {
      this.host.surface.update();
      this.host.input.update(seconds);
      return program._dio_web_frame(seconds);
    });
  }

  /** @returns {number} The bytes that the program left allocated. */
  stop() {
    if (this.host.signal.aborted) {
      return 0;
    }
    cancelAnimationFrame(this.#animationFrame);
    const leaked = this.host.program?._dio_web_stop() ?? 0;
    this.host.close();
    return leaked;
  }

  /**
   * Steps and draws frames of 1/60 s, waiting for the GPU after each, outside `cpu_ms`.
   * @param {number} frames
   * @returns {Promise<Stats>}
   */
  async measure(frames) {
    if (!Number.isInteger(frames) || frames < 1 || this.#measuring) {
      throw new RangeError('measure takes a whole number of frames from 1 up, and runs once at a time');
    }
    this.#measuring = true;
    let ok = true;
    try {
      for (let frame = 0; ok && frame < frames; frame++) {
        await new Promise((resolve) => setTimeout(resolve));
        this.host.surface.update();
        ok = Boolean(this.program._dio_web_measure_frame());
      }
    } finally {
      this.#measuring = false;
    }
    const stats = this.#takeJson(this.program._dio_web_measure_json());
    if (!ok) {
      throw this.#lastError();
    }
    return stats;
  }

  /** Runs frames of 1/60 s now, without drawing them. @param {number} frames */
  step(frames) {
    if (!Number.isInteger(frames) || frames < 0 || frames > 2 ** 31) {
      throw new RangeError('step takes a whole number of frames');
    }
    this.#advance((program) => program._dio_web_step(frames));
  }

  /** What `--explain` prints on the desktop. @param {string} id */
  explain(id) {
    return this.#takeText(this.host.withString(String(id), (pointer) => this.program._dio_web_explain(pointer)));
  }

  /** What `--record` would write now. */
  recording() {
    return this.#takeText(this.program._dio_web_recording());
  }

  /** What `--state` writes on the desktop. */
  state() {
    return this.#takeJson(this.program._dio_web_state_json());
  }

  /** @param {Channel} [channel] */
  pixels(channel) {
    if (channel !== undefined && !CHANNELS.includes(channel)) {
      throw new RangeError(`"${channel}" is not one of ${CHANNELS.join(', ')}`);
    }
    this.frame(0); // takes in any change of size or context
    const [width, height] = this.host.surface.size;
    const pointer = this.program._dio_web_capture(CHANNELS.indexOf(channel ?? ''));
    if (!pointer) {
      throw this.#lastError();
    }
    const bytes = this.program.HEAPU8.slice(pointer, pointer + width * height * 4);
    this.program._dio_web_free(pointer);
    return new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
  }

  /** @param {Channel} [channel] */
  async screenshot(channel) {
    const pixels = this.pixels(channel);
    const canvas = new OffscreenCanvas(pixels.width, pixels.height);
    canvas.getContext('2d')?.putImageData(pixels, 0, 0);
    return canvas.convertToBlob({ type: 'image/png' });
  }

  /** @param {number} pointer */
  #takeJson(pointer) {
    return JSON.parse(this.#takeText(pointer));
  }

  /** @param {number} pointer */
  #takeText(pointer) {
    if (!pointer) {
      throw new Error('out of memory');
    }
    const text = this.program.UTF8ToString(pointer);
    this.program._dio_web_free(pointer);
    return text;
  }

  #lastError() {
    return new Error(this.lastMessage);
  }

  /**
   * @param {string} type
   * @param {any} detail
   */
  #hear(type, detail) {
    const keptErrors = 8;
    if (type === 'log' && detail.severity === 'error') {
      this.#errors = [...this.#errors.slice(1 - keptErrors), detail.message];
    }
    // Later, because the listener may call into a program that is in the middle of a call.
    queueMicrotask(() => this.#notify(type, detail));
  }

  #schedule() {
    this.#animationFrame = requestAnimationFrame((time) => {
      const seconds = this.#lastTime ? Math.min((time - this.#lastTime) / 1000, LONGEST_FRAME_SECONDS) : 0;
      this.#lastTime = time;
      this.#schedule();
      if (!this.#measuring) {
        this.beforeFrame(seconds);
      }
      if (!this.#measuring && !this.host.signal.aborted) {
        this.frame(seconds);
      }
    });
  }

  /** @param {(program: import('./program.js').Program) => number} step */
  #advance(step) {
    const { program } = this;
    let progress;
    try {
      progress = step(program);
    } catch (/** @type {any} */ error) {
      this.host.program = null; // it stopped in the middle of a call, so it cannot be asked to clean up
      this.stop();
      this.#end(error);
      return;
    }
    if (progress === RUNNING) {
      this.#settle.resolve();
      this.afterLoading();
    } else if (progress !== LOADING) {
      this.stop();
      this.#end(progress === ENDED ? null : new Error(this.#errors.join('\n') || 'the program failed'));
    }
  }

  /** @param {Error | null} error */
  #end(error) {
    if (error) {
      this.#settle.reject(error);
    }
    this.#settle.resolve();
    this.#notify('end', error);
  }
}
