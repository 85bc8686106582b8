import { Entity, numbers, parseColor } from './entity.js';
import { Runner } from './runner.js';
import { contentBox } from './surface.js';

/** @typedef {import('./entity.js').Vec3} Vec3 */

/**
 * @typedef {object} MountOptions
 * @property {'low' | 'medium' | 'high'} [quality]
 * @property {'sky' | 'transparent' | import('./entity.js').Color} [background]
 * @property {boolean} [orbit] Whether dragging and the wheel move the camera. True by default.
 * @property {boolean} [antialias]
 * @property {number} [shadowSize] Texels along a shadow cascade's side.
 * @property {number} [shadowCascades] From 0, for no shadows, to 4.
 * @property {number} [maxPixelRatio] 2 by default.
 * @property {AbortSignal} [signal] Disposes of the view, or rejects `mount` if that is still under way. The canvas
 *   may be mounted again at once.
 */

/**
 * @typedef {object} LoadOptions
 * @property {string} [name] For `find`; unique in the view.
 * @property {Vec3} [position]
 * @property {string | number} [clip] A clip to loop.
 * @property {boolean} [frame] Whether to frame it. By default, only if the camera has not been placed yet.
 */

/**
 * @typedef {object} Hit
 * @property {Entity} entity The node with the mesh. Its `owner` is the loaded model.
 * @property {Vec3} position
 * @property {Vec3} normal
 * @property {number} distance
 */

/**
 * What each event passes to its listeners.
 * @typedef {object} Events
 * @property {{seconds: number}} frame Before each frame is drawn: the time since the last, up to 0.25.
 * @property {{x: number, y: number, hit: Hit | null}} click A press and release without a drag.
 * @property {{loaded: number, total: number}} progress Bytes of the downloads under way.
 * @property {{entity: Entity}} load
 * @property {{message: string}} warning A flaw in a file that still loads.
 * @property {{message: string}} error
 * @property {undefined} contextlost
 * @property {undefined} contextrestored
 */

const EVENTS = ['frame', 'click', 'progress', 'load', 'warning', 'error', 'contextlost', 'contextrestored'];
const QUALITIES = ['medium', 'low', 'high']; // dio_quality
const [LOAD_PENDING, LOAD_READY] = [1, 2]; // dio_load_state
const [SKY, COLOR, TRANSPARENT] = [0, 1, 2]; // dio_background
const CLICK_SLOP_PIXELS = 5;
const MOST_FILE_BYTES = 2 ** 30; // DIO_MAX_FILE_BYTES

/** @type {WeakMap<HTMLCanvasElement, {signal: AbortSignal, over: Promise<unknown>}>} The latest that can be aborted. */
const mountings = new WeakMap();

/**
 * @param {Record<string, number | undefined>} values By their names. Absent ones pass.
 * @param {number} least
 * @param {number} most
 */
function checkRange(values, least, most = Infinity) {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined && !(typeof value === 'number' && value >= least && value <= most)) {
      throw new RangeError(`${name} must be a number from ${least} ${most < Infinity ? `to ${most}` : 'up'}`);
    }
  }
}

/** @param {number} size */
function checkFileSize(size) {
  if (size > MOST_FILE_BYTES) {
    throw new RangeError(`a model of ${size} bytes is above the limit of 1024 MiB`);
  }
}

/** A scene on a canvas. Get one from `mount`. */
export class View {
  /** @type {Runner} */
  #runner = /** @type {any} */ (null);
  #canvas;
  #cameraPlaced = false;
  /** @type {Error | null} What stopped the program, if it did not last until `dispose`. */
  #failure = null;
  /** @type {Map<string, Set<Function>>} */
  #listeners = new Map(EVENTS.map((type) => [type, new Set()]));
  /** @type {Map<number, Entity>} So that one entity is always one object. */
  #entities = new Map();
  /** @type {Set<() => void>} */
  #waiting = new Set();

  /** @type {import('./entity.js').Link} */
  #link = {
    call: (name, ...args) => this.#call(name, args),
    text: (pointer) => (pointer ? this.#runner.program.UTF8ToString(pointer) : null),
    results: (pointer, count) => Array.from(this.#runner.program.HEAPF64.subarray(pointer / 8, pointer / 8 + count)),
    entity: (handle) => {
      if (handle && !this.#entities.has(handle)) {
        this.#entities.set(handle, new Entity(this.#link, handle));
      }
      return this.#entities.get(handle) ?? null;
    },
    models: new Map(),
    disposed: () => this.disposed,
    prune: () => {
      for (const [handle, entity] of this.#entities) {
        if (!entity.alive) {
          this.#entities.delete(handle);
          this.#link.models.delete(handle);
        }
      }
    },
  };

  /**
   * @private
   * @param {HTMLCanvasElement} canvas
   */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {MountOptions} [options]
   */
  static async mount(canvas, options = {}) {
    if (typeof canvas?.getContext !== 'function') {
      throw new TypeError('mount needs a canvas element');
    }
    const { signal, maxPixelRatio, shadowSize, shadowCascades } = options;
    checkRange({ maxPixelRatio }, 0.01);
    checkRange({ shadowSize }, 1, 2 ** 16);
    checkRange({ shadowCascades }, 0, 4);
    const earlier = mountings.get(canvas);
    const mounting = View.#start(canvas, options, earlier?.signal.aborted ? earlier.over : null);
    if (signal) {
      const ignore = () => {};
      mountings.set(canvas, { signal, over: mounting.then(ignore, ignore) });
    }
    return mounting;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {MountOptions} options
   * @param {Promise<unknown> | null} vacated Settles when an aborted mount has let go of the canvas.
   */
  static async #start(canvas, options, vacated) {
    await vacated;
    options.signal?.throwIfAborted();
    const { quality = 'medium', orbit = true, antialias = true, shadowSize = -1, shadowCascades = -1 } = options;
    const view = new View(canvas);
    view.#runner = await Runner.start(canvas, [`--quality=${quality}`], {
      notify: (type, detail) => view.#hear(type, detail),
      maxPixelRatio: options.maxPixelRatio,
      exclusiveInput: orbit,
    });
    try {
      await view.#runner.loaded;
      options.signal?.throwIfAborted();
      view.#call('configure', [orbit, QUALITIES.indexOf(quality), antialias, shadowSize, shadowCascades]);
      view.setBackground(options.background ?? 'sky');
    } catch (error) {
      view.dispose();
      throw error;
    }
    view.#runner.beforeFrame = (seconds) => view.#emit('frame', { seconds });
    view.#runner.afterLoading = () => view.#waiting.forEach((check) => check());
    view.#listenForClicks();
    options.signal?.addEventListener('abort', () => view.dispose(), { signal: view.#runner.host.signal });
    return view;
  }

  /**
   * Loads a glTF or GLB and adds it to the scene. Loading a URL again shares the model and its draw calls.
   * The files that it refers to are looked for beside a URL, or beside the page for a Blob or bytes.
   * @param {string | URL | Blob | ArrayBuffer | ArrayBufferView} source
   * @param {LoadOptions} [options]
   * @returns {Promise<Entity>} Rejects with the file, the place in it and the cause.
   */
  async load(source, { name, position = [0, 0, 0], clip, frame } = {}) {
    numbers(position, 3, 'a position');
    const { addresses } = this.#runner.host;
    const path = typeof source === 'string' || source instanceof URL ? addresses.name(String(source)) : '';
    checkFileSize(source instanceof Blob ? source.size : 0);
    const model = path
      ? this.#call('model_open', [path, 0, 0])
      : this.#openBytes(source instanceof Blob ? await source.arrayBuffer() : source, source);
    try {
      await this.#whenSettled(model);
      if (this.#failure) {
        throw this.#failure;
      }
      if (this.#call('model_state', [model]) !== LOAD_READY) {
        throw new Error(this.#link.text(this.#call('model_error', [model])) ?? '');
      }
      const handle = this.#call('spawn', [model, name ?? null, clip === undefined ? null : String(clip)]);
      const entity = this.#link.entity(handle)?.moveTo(position);
      if (!entity) {
        throw new Error(this.#link.text(this.#call('scene_error', [])) ?? '');
      }
      this.#link.models.set(handle, model);
      if (frame ?? !this.#cameraPlaced) {
        entity.frame();
      }
      this.#emit('load', { entity });
      return entity;
    } finally {
      addresses.release(path);
      if (!this.disposed) {
        this.#call('model_release', [model]);
      }
    }
  }

  /** @param {string} path "name", or "name/node". */
  find(path) {
    return this.#link.entity(this.#call('find', [0, String(path)]));
  }

  /**
   * The nearest surface under a point, as now posed.
   * @param {number} x CSS pixels from the canvas's left edge, as in an event's `offsetX`.
   * @param {number} y
   * @returns {Hit | null}
   */
  pick(x, y) {
    const { left, top, size } = contentBox(this.#canvas);
    const place = [(x - left) / (size[0] || this.#canvas.width), (y - top) / (size[1] || this.#canvas.height)];
    const pointer = this.#call('pick', numbers(place, 2, 'x and y'));
    if (!pointer) {
      return null;
    }
    const [handle, distance, ...rest] = this.#link.results(pointer, 8);
    const [position, normal] = /** @type {Vec3[]} */ ([rest.slice(0, 3), rest.slice(3)]);
    return { entity: /** @type {Entity} */ (this.#link.entity(handle)), position, normal, distance };
  }

  /** @returns {{eye: Vec3, target: Vec3, fov: number}} With the vertical field of view in degrees. */
  get camera() {
    const values = this.#link.results(this.#call('get_camera', []), 7);
    const [eye, target] = /** @type {Vec3[]} */ ([values.slice(0, 3), values.slice(3, 6)]);
    return { eye, target, fov: values[6] };
  }

  /** @param {{eye?: Vec3, target?: Vec3, fov?: number}} changes */
  setCamera(changes) {
    const now = this.camera;
    const { eye = now.eye, target = now.target, fov = now.fov } = changes;
    checkRange({ fov: changes.fov }, 0.01, 179);
    this.#call('set_camera', [...numbers(eye, 3, 'eye'), ...numbers(target, 3, 'target'), fov]);
    this.#cameraPlaced ||= Boolean(changes.eye ?? changes.target);
  }

  /** @param {{direction?: Vec3, intensity?: number, shadowDistance?: number}} changes The direction is towards the sun. */
  setSun({ direction, intensity, shadowDistance }) {
    checkRange({ intensity, shadowDistance }, 0);
    const now = this.#link.results(this.#call('get_sun', []), 4);
    this.#call('set_sun', [
      ...numbers(direction ?? now.slice(0, 3), 3, 'direction'),
      ...numbers([intensity ?? now[3], shadowDistance ?? -1], 2, 'intensity and shadowDistance'),
    ]);
  }

  /** @param {NonNullable<MountOptions['background']>} background The sky lights the scene either way. */
  setBackground(background) {
    const kind = background === 'sky' ? SKY : background === 'transparent' ? TRANSPARENT : COLOR;
    this.#call('set_background', [kind, kind === COLOR ? parseColor(background) : 0]);
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(event: Events[Type]) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  on(type, listener) {
    const listeners = this.#listeners.get(type);
    if (!listeners) {
      throw new RangeError(`"${type}" is not one of ${EVENTS.join(', ')}`);
    }
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /**
   * The picture as it is now, as a PNG.
   * @param {import('./runner.js').Channel} [channel]
   */
  screenshot(channel) {
    return this.#runner.screenshot(channel);
  }

  /** Times some frames, and counts their draw calls and memory. */
  measure(frames = 60) {
    return this.#runner.measure(frames);
  }

  get disposed() {
    return this.#runner.host.signal.aborted;
  }

  /** Frees everything, and rejects the loads under way. The canvas may be mounted again. */
  dispose() {
    const leaked = this.#runner.stop();
    this.#waiting.forEach((check) => check());
    this.#listeners.forEach((listeners) => listeners.clear());
    this.#entities.clear();
    console.assert(leaked === 0, `Diorama left ${leaked} bytes allocated`);
  }

  /**
   * Calls a function of web/bindings.c.
   * @param {string} name
   * @param {(number | boolean | string | null)[]} args
   * @returns {number}
   */
  #call(name, args) {
    const { program, host } = this.#runner;
    const index = args.findIndex((arg) => typeof arg === 'string');
    if (index >= 0) {
      const replaced = (/** @type {number} */ pointer) => args.map((arg, at) => (at === index ? pointer : arg));
      return host.withString(String(args[index]), (pointer) => this.#call(name, replaced(pointer)));
    }
    this.#cameraPlaced ||= name === 'frame';
    return program[`_js_${name}`](...args.map(Number));
  }

  /**
   * @param {unknown} source
   * @param {unknown} file If it is a File, its name appears in messages.
   */
  #openBytes(source, file) {
    if (!(source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
      throw new TypeError('load needs a URL, a Blob or bytes');
    }
    const { program } = this.#runner;
    const bytes = ArrayBuffer.isView(source)
      ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
      : new Uint8Array(source);
    checkFileSize(bytes.length);
    const pointer = program._malloc(bytes.length + 1);
    if (!pointer) {
      throw new RangeError(`out of memory for a model of ${bytes.length} bytes`);
    }
    program.HEAPU8.set(bytes, pointer);
    const model = this.#call('model_open', [(file instanceof File && file.name) || 'model', pointer, bytes.length]);
    program._free(pointer);
    return model;
  }

  /**
   * @param {number} model
   * @returns {Promise<void>}
   */
  #whenSettled(model) {
    return new Promise((resolve) => {
      const check = () => {
        if (this.disposed || this.#call('model_state', [model]) !== LOAD_PENDING) {
          this.#waiting.delete(check);
          resolve();
        }
      };
      this.#waiting.add(check);
      this.#runner.load();
    });
  }

  #listenForClicks() {
    const { signal } = this.#runner.host;
    let pressedAt = [0, 0];
    this.#canvas.addEventListener('pointerdown', (event) => (pressedAt = [event.offsetX, event.offsetY]), { signal });
    const onClick = (/** @type {MouseEvent} */ { offsetX: x, offsetY: y }) => {
      if (this.#listeners.get('click')?.size && Math.hypot(x - pressedAt[0], y - pressedAt[1]) <= CLICK_SLOP_PIXELS) {
        this.#emit('click', { x, y, hit: this.pick(x, y) });
      }
    };
    this.#canvas.addEventListener('click', onClick, { signal });
  }

  /**
   * @param {string} type
   * @param {any} detail
   */
  #hear(type, detail) {
    if (type === 'log') {
      this.#emit(detail.severity, { message: detail.message });
    } else if (type === 'end' && detail) {
      this.#failure = detail;
      this.#waiting.forEach((check) => check());
      this.#emit('error', { message: detail.message });
    } else {
      this.#emit(type, detail);
    }
  }

  /**
   * @param {string} type
   * @param {unknown} event
   */
  #emit(type, event) {
    for (const listener of [...(this.#listeners.get(type) ?? [])]) {
      try {
        listener(event);
      } catch (error) {
        reportError(error); // one listener's mistake stops neither the others nor the frames
      }
    }
  }
}
