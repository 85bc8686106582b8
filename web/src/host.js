// Everything that the C side asks of the page. src/platform/web/library.js calls these members by name.

import { Addresses } from './addresses.js';
import { Bitmaps } from './bitmaps.js';
import { EVENT, STATUS } from './codes.js';
import { download, following, servedPath, stamps } from './download.js';
import { Draco } from './draco.js';
import { Input } from './input.js';
import { Surface } from './surface.js';

const MOST_QUEUED_EVENTS = 4096; // they pile up while no frames run

/**
 * @typedef {object} HostSettings
 * @property {(type: string, detail?: any) => void} notify Of "log", "progress", "contextlost" and so on.
 * @property {Record<string, string>} [files] The names under which an export stored files.
 * @property {number} [maxPixelRatio]
 * @property {boolean} [exclusiveInput]
 */

export class Host {
  /** @type {number[][]} */
  events = [];
  bitmaps = new Bitmaps();
  draco = new Draco();
  addresses;
  surface;
  input;
  /** @type {any} The running program, once there is one. */
  program = null;
  /** @type {any} Whoever runs its frames. */
  runner = null;
  /** Called when a download or a decode has finished. */
  onArrival = () => {};

  #canvas;
  #settings;
  /** @type {Promise<typeof import('./statistics.js')> | null} */
  #statistics = null;
  #lifetime = new AbortController();
  /** @type {Map<number, AbortController>} By the address of the C struct that waits. */
  #requests = new Map();
  /** @type {Map<number, [number, number]>} Bytes loaded and expected, since nothing was last under way. */
  #progress = new Map();
  /** @type {'absent' | 'loading' | 'settled'} */
  #dracoState = 'absent';

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HostSettings} settings
   */
  constructor(canvas, settings) {
    const { signal } = this.#lifetime;
    const emit = this.#emit.bind(this);
    this.#canvas = canvas;
    this.#settings = settings;
    this.addresses = new Addresses(settings.files ?? {});
    this.surface = new Surface(canvas, emit, signal, settings.maxPixelRatio ?? 2);
    this.input = new Input(canvas, emit, signal, settings.exclusiveInput ?? true);
  }

  get signal() {
    return this.#lifetime.signal;
  }

  close() {
    this.#lifetime.abort();
    this.#requests.forEach((controller) => controller.abort());
    this.surface.close();
    this.program = null;
    this.onArrival = () => {};
  }

  /**
   * Calls a C function with a string, which lasts for the call.
   * @template T
   * @param {string | null} text
   * @param {(pointer: number) => T} use
   */
  withString(text, use) {
    const size = text === null ? 0 : this.program.lengthBytesUTF8(text) + 1;
    const pointer = size && this.program._malloc(size);
    if (pointer) {
      this.program.stringToUTF8(text, pointer, size);
    }
    try {
      return use(pointer);
    } finally {
      this.program._free(pointer);
    }
  }

  /**
   * @param {number} severity
   * @param {string} message
   */
  log(severity, message) {
    this.#settings.notify('log', { severity: ['info', 'warning', 'error'][severity], message });
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob([bytes])) });
    link.download = name.replace(/.*[\\/]/, '');
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href));
  }

  /**
   * @param {number} request
   * @param {string} path
   * @param {string | null} reference
   * @param {number} limit
   */
  async fetch(request, path, reference, limit) {
    const signal = this.#begin(request);
    let [status, cause] = [STATUS.ok, ''];
    /** @type {Uint8Array[]} */
    let pieces = [];
    try {
      await null; // C is still inside the call that started this
      const onProgress = (/** @type {number} */ loaded, /** @type {number} */ total) =>
        this.#report(request, loaded, total);
      pieces = await download(this.addresses.locate(path, reference), limit, signal, onProgress);
    } catch (/** @type {any} */ error) {
      [status, cause] = [error.status ?? STATUS.io, error.message];
    }
    if (signal.aborted) {
      return;
    }
    let cursor = this.program._dio_web_fetch_space(
      request,
      pieces.reduce((size, piece) => size + piece.length, 0),
    );
    for (const piece of cursor ? pieces : []) {
      this.program.HEAPU8.set(piece, cursor);
      cursor += piece.length;
    }
    this.withString(cause, (text) => this.program._dio_web_fetch_done(request, status, text));
    this.#finish(request);
  }

  /**
   * @param {number} request
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  async decode(request, bytes) {
    const signal = this.#begin(request);
    const bitmap = await this.bitmaps.decode(bytes);
    if (signal.aborted) {
      bitmap?.close();
      return;
    }
    this.program._dio_web_decode_done(request, bitmap ? this.bitmaps.keep(bitmap) : 0, bitmap?.width, bitmap?.height);
    this.#finish(request);
  }

  /**
   * @param {string} path
   * @param {string | null} reference
   */
  stamp(path, reference) {
    try {
      const served = servedPath(this.addresses.locate(path, reference));
      return stamps.set(served, stamps.get(served) ?? 0).get(served);
    } catch {
      return 0; // fetching it says what is wrong with the address
    }
  }

  isLive() {
    return following;
  }

  /**
   * @param {number} request
   * @param {Uint8Array} text UTF-8.
   * @param {number} rgba Where the pixels go.
   * @param {number} width
   * @param {number} height
   */
  async drawSvg(request, text, rgba, width, height) {
    const signal = this.#begin(request);
    let [pixels, cause] = [/** @type {ArrayLike<number>} */ ([]), ''];
    try {
      const { drawSvg } = await import('./svg.js');
      pixels = await drawSvg(new TextDecoder().decode(text), width, height);
    } catch (/** @type {any} */ error) {
      cause = error.message || "the browser's decoder refused it";
    }
    if (!signal.aborted) {
      this.program.HEAPU8.set(pixels, rgba);
      this.withString(cause, (reason) => this.program._dio_web_svg_done(request, reason));
      this.#finish(request);
    }
  }

  /** @param {number} request */
  cancel(request) {
    this.#requests.get(request)?.abort();
    this.#requests.delete(request);
  }

  /** @param {string | null} lines */
  showStatistics(lines) {
    this.#statistics ??= import('./statistics.js');
    this.#statistics.then((module) => module.show(this.#canvas, lines)).catch(() => (this.#statistics = null));
  }

  dracoReady() {
    if (this.#dracoState === 'absent') {
      this.#dracoState = 'loading';
      void this.draco.load().then((loaded) => {
        this.#dracoState = 'settled';
        this.onArrival(); // every load that waited reads its meshes now, or fails
        this.#dracoState = loaded ? 'settled' : 'absent';
      });
    }
    return this.#dracoState === 'settled';
  }

  /** @type {import('./codes.js').Emit} */
  #emit(type, code = 0, x = 0, y = 0) {
    const isContext = type === EVENT.contextLost || type === EVENT.contextRestored;
    if (!isContext && this.events.length >= MOST_QUEUED_EVENTS) {
      this.events = [
        ...this.events.filter(([queued]) => queued >= EVENT.lock && queued < EVENT.keyRepeat),
        [EVENT.focusLost, 0, 0, 0],
      ];
    }
    this.events.push([type, code, x, y]);
    if (isContext) {
      this.#settings.notify(type === EVENT.contextLost ? 'contextlost' : 'contextrestored');
    }
  }

  /** @param {number} request */
  #begin(request) {
    const controller = new AbortController();
    this.#requests.set(request, controller);
    return controller.signal;
  }

  /** @param {number} request */
  #finish(request) {
    this.#requests.delete(request);
    this.onArrival();
    if (this.#requests.size === 0) {
      this.#progress.clear();
    }
  }

  /**
   * @param {number} request
   * @param {number} loaded
   * @param {number} total
   */
  #report(request, loaded, total) {
    this.#progress.set(request, [loaded, Math.max(loaded, total)]);
    const sums = [...this.#progress.values()].reduce((sum, bytes) => [sum[0] + bytes[0], sum[1] + bytes[1]]);
    this.#settings.notify('progress', { loaded: sums[0], total: sums[1] });
  }
}
