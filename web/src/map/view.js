import { checkRange, indexAmong, numbers, parseColor } from '../checks.js';
import { DioramaError } from '../errors.js';
import { Listeners } from '../listeners.js';
import { contentBox } from '../surface.js';
import { codesOf, decodePick, decodeThing, encodeRef } from './payloads.js';
import { LAYERS, MODES } from './types.js';

/** @typedef {import('./payloads.js').Interaction} Interaction */
/** @typedef {import('./payloads.js').Kind} Kind */
/** @typedef {import('./payloads.js').Ref} Ref */
/** @typedef {import('./types.js').Pair} Pair */

export const EVENTS = ['error', 'warning'];

const [LOAD_PENDING, LOAD_READY] = [1, 2]; // dio_load_state
const [HOVERED, SELECTED] = [0, 1]; // dio_map_focus
const MOST_LOCATIONS = 16383; // DIO_MAP_MAX_LOCATIONS

/** @typedef {import('../link.js').Link} Link */
/** @typedef {(canvas: HTMLCanvasElement, signal: AbortSignal, finish: (link: Link) => void) => Promise<void>} Starter */

const NO_PICK = { things: [], exact: false };

/**
 * A run on a canvas. Screen points are CSS pixels from the canvas's top left. Until the engine has started, changes
 * wait for it and searches find nothing.
 */
export class MapView {
  #start;
  #life = new AbortController();
  #listeners = new Listeners(['map']);
  /** @type {HTMLCanvasElement | null} */
  #canvas = null;
  /** @type {Promise<void> | null} */
  #mounting = null;
  /** @type {Link | null} */
  #link = null;
  /** @type {((link: Link) => void)[]} */
  #waiting = [];
  #loads = 0;
  /** @type {(string | undefined)[]} Why the hover and the selection were cleared, until that is announced. */
  #clearReasons = [];
  /** @type {(Record<string, unknown> | undefined)[]} */
  #markDetails = [];

  /** @param {Starter} start */
  constructor(start) {
    this.#start = start;
  }

  /**
   * Starts the engine on a canvas, whose size on the page the picture follows. It need not be awaited: `loadRun` waits
   * for it, and rejects if it fails.
   * @param {HTMLCanvasElement} canvas
   * @returns {Promise<void>}
   */
  mount(canvas) {
    if (this.#mounting) {
      throw new DioramaError('mount', 'a map renderer can be mounted only once');
    }
    this.#canvas = canvas;
    this.#mounting = this.#start(canvas, this.#life.signal, (link) => {
      this.#link = link;
      link.runner.beforeFrame = () => this.#announce(link);
      this.#waiting.splice(0).forEach((change) => change(link));
    });
    this.#mounting.catch(() => {});
    return this.#mounting;
  }

  /**
   * Opens a run in place of the last. Resolves at its first picture, and rejects with the file that is at fault.
   * @param {string | URL} address Of its manifest.json or its folder.
   * @returns {Promise<import('./types.js').Facts>}
   */
  async loadRun(address) {
    const link = this.#link ?? (await this.#started());
    link.call('map_open', new URL(address, document.baseURI).href);
    const load = ++this.#loads;
    link.recheck();
    await link.until(() => (load !== this.#loads || link.call('map_state') !== LOAD_PENDING ? true : undefined));
    if (load !== this.#loads) {
      throw new DioramaError('superseded', 'another run was opened meanwhile');
    }
    if (link.call('map_state') !== LOAD_READY) {
      const { code, message } = this.#json('map_error');
      link.listeners.noteThrown(message);
      throw new DioramaError(code, message);
    }
    return this.#json('map_facts');
  }

  /**
   * Hears what has changed, once a frame at most. Errors go to the console as well.
   * @param {(event: import('./types.js').MapEvent) => void} handler
   * @returns {() => void} Stops that.
   */
  onEvent(handler) {
    return this.#listeners.add('map', handler);
  }

  /** Frees everything, or ends a mount that is under way. Another renderer may take the canvas at once. */
  dispose() {
    this.#listeners.clear();
    this.#life.abort(new DioramaError('disposed', 'this view has been disposed of'));
  }

  /**
   * Sets the canvas's size on the page, which the picture follows. Style sheets do as well.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    checkRange({ width, height }, 1);
    this.#change(() => Object.assign(this.#canvas?.style ?? {}, { width: `${width}px`, height: `${height}px` }));
  }

  /** Draws a frame now, and returns it as a PNG. */
  screenshot() {
    const link = this.#running();
    return link.drawing(() => link.runner.screenshot());
  }

  // ---- What is shown ----

  getMapMode() {
    return MODES[this.#style()[0]];
  }

  /** @param {import('./types.js').Mode} mode */
  setMapMode(mode) {
    this.#restyle({ 0: indexAmong(MODES, mode) });
  }

  getLayerState() {
    const bits = this.#style()[1];
    const entries = LAYERS.map((layer, bit) => [layer, Boolean((bits >> bit) & 1)]);
    return /** @type {import('./types.js').LayerState} */ (Object.fromEntries(entries));
  }

  /** @param {Partial<import('./types.js').LayerState>} changes */
  setLayerState(changes) {
    Object.keys(changes).forEach((layer) => indexAmong(LAYERS, layer));
    this.#change(() => {
      const state = this.getLayerState();
      this.#restyle({
        1: LAYERS.reduce((bits, layer, bit) => bits | (Number(changes[layer] ?? state[layer]) << bit), 0),
      });
    });
  }

  /** @returns {import('./types.js').VisualConfig} */
  getTerrainVisualConfig() {
    const [, , exaggeration, hillShading, haze, sunAzimuth, backdrop] = this.#style();
    return { exaggeration, hillShading, haze, sunAzimuth, backdrop };
  }

  /** @param {Partial<import('./types.js').VisualConfig>} changes */
  setTerrainVisualConfig({ exaggeration, hillShading, haze, sunAzimuth, backdrop }) {
    const color = backdrop === undefined ? undefined : parseColor(backdrop);
    this.#restyle({ 2: exaggeration, 3: hillShading, 4: haze, 5: sunAzimuth, 6: color });
  }

  /**
   * Paints Locations over any mode, in place of the last overlay. It is cheap enough for every frame.
   * @param {{locationColors: ArrayLike<number>} | null} state 0xRRGGBBAA by Location number, so the first is unused.
   */
  setOverlayState(state) {
    const colors = state?.locationColors ?? [];
    checkRange({ 'the number of locationColors': colors.length }, 0, MOST_LOCATIONS + 1);
    this.#change((link) => {
      const pointer = link.allocate(4 * (MOST_LOCATIONS + 1));
      new Uint32Array(link.program.HEAPU8.buffer, pointer, MOST_LOCATIONS + 1).fill(0).set(colors);
      link.call('map_set_overlay', 1, pointer + 4, MOST_LOCATIONS);
      link.program._free(pointer);
    });
  }

  /** @returns {{label: string, color: string}[]} What the colours of the present mode mean. */
  getLegend() {
    /** @type {{label: string, color: number}[]} */
    const swatches = this.#json('map_legend') ?? [];
    return swatches.map(({ label, color }) => ({ label, color: `#${color.toString(16).padStart(6, '0')}` }));
  }

  /** @returns {import('./types.js').TileLoadState} */
  getTileLoadState() {
    this.#running();
    return this.#json('map_stats');
  }

  // ---- The camera and the ground ----

  /** @returns {import('./types.js').CameraState | null} Null without a run. */
  getCameraState() {
    return this.#link?.call('map_state') === LOAD_READY ? this.#json('map_camera') : null;
  }

  /** Jumps. @param {Partial<import('./types.js').CameraState>} changes */
  setCameraState(changes) {
    this.#change((link) => {
      const { centerKm, spanKm, heading, lean } = { ...this.#json('map_camera'), ...changes };
      link.call(
        'map_set_camera',
        ...numbers(centerKm, 2, 'centerKm'),
        ...numbers([spanKm, heading, lean], 3, 'a camera'),
      );
    });
  }

  /**
   * Flies to a place.
   * @param {Pair} pointKm
   * @param {number} [distanceKm] Of the camera from it. As it is now, by default; zero shows the whole map.
   */
  frameWorld(pointKm, distanceKm) {
    checkRange({ distanceKm }, 0);
    const point = numbers(pointKm, 2, 'a point');
    this.#change((link) => link.call('map_fly_to', ...point, distanceKm ?? this.#json('map_camera').distanceKm));
  }

  /** Flies to a thing. @param {Ref} target */
  frameSelection(target) {
    this.#send('map_frame', ...encodeRef(target));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {{worldKm: Pair, elevationM: number, hitTerrain: boolean} | null} The sea is not terrain.
   */
  raycastSurfaceAtCanvasPx(x, y) {
    const hit = this.#link?.call('map_raycast', ...this.#screen(x, y));
    if (!hit) {
      return null;
    }
    const [east, south, metres] = this.#running().results(hit, 3);
    return { worldKm: [east, south], elevationM: Math.max(metres, 0), hitTerrain: metres > 0 };
  }

  /** @param {Pair} worldKm */
  getTerrainElevationMetersAt(worldKm) {
    return this.#link?.call('map_elevation', ...numbers(worldKm, 2, 'a point')) ?? 0;
  }

  // ---- Things. Without a kind, the display policy says what is picked ----

  /**
   * @param {number} x
   * @param {number} y
   * @param {Interaction['state']} [state] Only labels the result.
   * @param {Kind} [kind]
   */
  inspectAt(x, y, state = 'hover', kind) {
    return this.#firstOf(kind, (code) => this.#pick(state, 'map_inspect', ...this.#screen(x, y), code));
  }

  /**
   * Waits for whatever an exact answer needs.
   * @param {Pair} worldKm
   * @param {Kind} [kind]
   * @returns {Promise<Interaction>}
   */
  async inspectWorld(worldKm, kind) {
    const point = numbers(worldKm, 2, 'a point');
    return (await this.#started()).until(() => {
      const found = this.#firstOf(kind, (code) => this.#pick('hover', 'map_inspect_point', ...point, code));
      return found.exact ? found : undefined;
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pick(x, y) {
    const { target, worldKm, displayName } = this.inspectAt(x, y);
    return target && worldKm ? { target, worldKm, displayName } : null;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {Kind} [kind]
   */
  hoverAt(x, y, kind) {
    return this.#focusAt(HOVERED, x, y, kind);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {Kind} [kind]
   */
  selectAt(x, y, kind) {
    return this.#focusAt(SELECTED, x, y, kind);
  }

  /** @param {Ref} target */
  select(target) {
    this.#send('map_focus_on', SELECTED, ...encodeRef(target));
    return this.#focus(SELECTED);
  }

  /**
   * @param {string} [reason] Comes back as the `clearReason`.
   * @param {Pair | null} [screenPx]
   */
  clearHover(reason, screenPx) {
    return this.#clear(HOVERED, reason, screenPx);
  }

  /**
   * @param {string} [reason]
   * @param {Pair | null} [screenPx]
   */
  clearSelection(reason, screenPx) {
    return this.#clear(SELECTED, reason, screenPx);
  }

  /**
   * Looks over the canvas for something of a kind.
   * @param {Kind} kind
   * @param {Interaction['state']} [state]
   */
  findInteractionSample(kind, state = 'hover') {
    for (const code of codesOf(kind)) {
      const pick = this.#json('map_find_sample', code);
      if (pick) {
        return decodePick(pick, state, this.#size());
      }
    }
    return null;
  }

  /**
   * Things whose names hold a text, best first.
   * @param {string} text
   * @param {number} [most] Up to 64.
   * @returns {Promise<import('./payloads.js').Thing[]>}
   */
  async search(text, most = 10) {
    checkRange({ most }, 1, 64);
    return (await this.#started()).until(() => this.#json('map_search', String(text), most)?.map(decodeThing));
  }

  // ---- The zoom trace ----

  /** @param {{maxFrames?: number}} [options] 3,600 by default. */
  startZoomTrace({ maxFrames } = {}) {
    checkRange({ maxFrames }, 1, 2 ** 20);
    this.#markDetails = [];
    this.#send('map_start_trace', maxFrames ?? 0);
  }

  /**
   * @param {string} label
   * @param {Record<string, unknown>} [detail]
   */
  markZoomTrace(label, detail) {
    this.#send('map_mark_trace', String(label));
    this.#markDetails.push(detail);
  }

  stopZoomTrace() {
    this.#send('map_stop_trace');
    return this.getZoomTraceReport();
  }

  /** @returns {import('./types.js').ZoomTrace | null} */
  getZoomTraceReport() {
    /** @type {import('./types.js').ZoomTrace | null} */
    const trace = this.#json('map_trace');
    trace?.marks.forEach((mark, at) => this.#markDetails[at] && (mark.detail = this.#markDetails[at]));
    return trace;
  }

  /** For what only the engine can answer. */
  #running() {
    this.#life.signal.throwIfAborted();
    if (!this.#link) {
      throw new DioramaError('mount', 'the engine has not started: await mount(canvas) first');
    }
    return this.#link;
  }

  async #started() {
    await this.#mounting;
    return this.#running();
  }

  /** @param {(link: Link) => void} change */
  #change(change) {
    this.#life.signal.throwIfAborted();
    this.#link ? change(this.#link) : this.#waiting.push(change);
  }

  /**
   * @param {string} name
   * @param {(number | string)[]} args
   */
  #send(name, ...args) {
    this.#change((link) => link.call(name, ...args));
  }

  /**
   * @param {string} name
   * @param {(number | string)[]} args
   */
  #json(name, ...args) {
    const text = this.#link?.text(this.#link.call(name, ...args));
    return text ? JSON.parse(text) : null;
  }

  /** The fields of dio_map_style. */
  #style() {
    const link = this.#running();
    return link.results(link.call('map_style'), 7);
  }

  /** @param {Record<number, number | undefined>} changes By their places in that list. */
  #restyle(changes) {
    this.#change((link) => {
      const refusal = link.text(link.call('map_set_style', ...this.#style().map((value, at) => changes[at] ?? value)));
      if (refusal) {
        throw new RangeError(refusal);
      }
    });
  }

  #size() {
    return this.#canvas ? contentBox(this.#canvas).size : [1, 1];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #screen(x, y) {
    const size = this.#size();
    return numbers([x, y], 2, 'a screen point').map((value, axis) => value / size[axis]);
  }

  /**
   * @param {Interaction['state']} state
   * @param {string} name
   * @param {number[]} args
   */
  #pick(state, name, ...args) {
    return decodePick(this.#json(name, ...args) ?? NO_PICK, state, this.#size());
  }

  /**
   * Water is three kinds to the engine.
   * @param {Kind | undefined} kind
   * @param {(code: number) => Interaction} look
   */
  #firstOf(kind, look) {
    const [first, ...rest] = codesOf(kind);
    return rest.reduce((found, code) => (found.target ? found : look(code)), look(first));
  }

  /** @param {number} focus */
  #focus(focus) {
    const payload = this.#pick(focus === HOVERED ? 'hover' : 'selected', 'map_focus', focus);
    const clearReason = this.#clearReasons[focus];
    return payload.target || !clearReason ? payload : { ...payload, clearReason };
  }

  /**
   * @param {number} focus
   * @param {number} x
   * @param {number} y
   * @param {Kind} [kind]
   */
  #focusAt(focus, x, y, kind) {
    this.#clearReasons[focus] = undefined;
    return this.#firstOf(kind, (code) => {
      this.#link?.call('map_focus_at', focus, ...this.#screen(x, y), code);
      return this.#focus(focus);
    });
  }

  /**
   * @param {number} focus
   * @param {string} [reason]
   * @param {Pair | null} [screenPx]
   * @returns {Interaction}
   */
  #clear(focus, reason, screenPx = null) {
    this.#clearReasons[focus] = reason;
    this.#link?.call('map_focus_on', focus, 0, 0);
    return { ...this.#focus(focus), screenPx };
  }

  /** @param {Link} link */
  #announce(link) {
    /** @type {(() => import('./types.js').MapEvent)[]} As dio_map_event, from its second value. */
    const events = [
      () => {
        const { progress, fetchedBytes } = this.getTileLoadState();
        return { type: 'load-progress', progress, fetchedBytes };
      },
      () => ({ type: 'run-loaded', run: this.#json('map_facts') }),
      () => ({ type: 'mode-changed', mode: this.getMapMode() }),
      () => ({ type: 'hover-changed', payload: this.#focus(HOVERED) }),
      () => ({ type: 'selection-changed', payload: this.#focus(SELECTED) }),
      () => ({ type: 'camera-changed', camera: this.#json('map_camera') }),
      () => ({ type: 'tile-load-state', state: this.getTileLoadState() }),
      () => ({ type: 'error', ...this.#json('map_error') }),
    ];
    // All are taken first, so that a handler which changes something hears of that in the next frame.
    const heard = [];
    for (let event; (event = link.call('map_poll'));) {
      heard.push(events[event - 1]());
    }
    this.#clearReasons = [];
    heard.forEach((event) => this.#listeners.emit('map', event));
  }
}
