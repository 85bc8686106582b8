import { checkRange, numbers, parseColor } from './checks.js';
import { DioramaError } from './errors.js';
import { contentBox } from './surface.js';

/** @typedef {import('./entity.js').Entity} Entity */
/** @typedef {import('./entity.js').Vec3} Vec3 */
/** @typedef {'sky' | 'transparent' | import('./entity.js').Color} Background */

/**
 * @typedef {object} LoadOptions
 * @property {string} [name] For `find`; unique in the view.
 * @property {Vec3} [position]
 * @property {string | number} [clip] A clip to loop.
 * @property {boolean} [frame] Whether to frame it. By default, only if the camera has not been placed yet.
 * @property {Record<string, Blob> | Iterable<File>} [files] What a Blob or bytes refer to, such as a .bin and
 *   textures: Blobs by their paths, or the Files of a drop or an input.
 */

/**
 * @template {Entity} Item
 * @typedef {object} Hit
 * @property {Item} entity From `pick`, the node with the mesh, whose `owner` is the loaded model.
 * @property {Vec3} position
 * @property {Vec3} normal
 * @property {number} distance
 */

/**
 * What each event passes to its listeners. Errors and warnings that have none go to the console.
 * @template {Entity} Item
 * @typedef {object} Events
 * @property {{seconds: number}} frame Before each frame is drawn: the time since the last, up to 0.25.
 * @property {{x: number, y: number, hit: Hit<Item> | null}} click A press and release without a drag.
 * @property {{loaded: number, total: number}} progress Bytes of the downloads under way.
 * @property {{entity: Item}} load
 * @property {{message: string}} warning Such as a flaw in a file that still loads.
 * @property {{message: string}} error Such as a frame that could not be drawn.
 * @property {undefined} contextlost
 * @property {undefined} contextrestored
 */

export const EVENTS = ['frame', 'click', 'progress', 'load', 'warning', 'error', 'contextlost', 'contextrestored'];

const [SKY, COLOR, TRANSPARENT] = [0, 1, 2]; // dio_background
const CLICK_SLOP_PIXELS = 5;
const MOST_FILE_BYTES = 2 ** 30; // DIO_MAX_FILE_BYTES

/** @param {number} size */
function checkFileSize(size) {
  if (size > MOST_FILE_BYTES) {
    throw new DioramaError('limit', `a model of ${size} bytes is above the limit of 1024 MiB`);
  }
}

/** @param {unknown} source */
async function bytesOf(source) {
  checkFileSize(source instanceof Blob ? source.size : 0);
  const data = source instanceof Blob ? await source.arrayBuffer() : source;
  if (!(data instanceof ArrayBuffer || ArrayBuffer.isView(data))) {
    throw new TypeError('load needs a URL, a Blob or bytes');
  }
  checkFileSize(data.byteLength);
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

/**
 * A scene on a canvas. Get one from `mount`.
 * @template {Entity} Item
 * @template {Events<Item>} AllEvents
 */
export class View {
  #link;
  #canvas;

  /**
   * @param {import('./link.js').Link} link
   * @param {HTMLCanvasElement} canvas
   */
  constructor(link, canvas) {
    this.#link = link;
    this.#canvas = canvas;
    this.#listenForClicks();
  }

  /**
   * Loads a glTF or GLB and adds it to the scene. Loading a URL again shares the model and its draw calls.
   * The files that it refers to are looked for beside a URL; for a Blob or bytes, among `files` and then beside the
   * page.
   * @param {string | URL | Blob | ArrayBuffer | ArrayBufferView} source
   * @param {LoadOptions} [options]
   * @returns {Promise<Item>} Rejects with the file, the place in it and the cause.
   */
  async load(source, { name, position = [0, 0, 0], clip, frame, files } = {}) {
    const link = this.#link;
    const isAddress = typeof source === 'string' || source instanceof URL;
    numbers(position, 3, 'a position');
    if (isAddress && files) {
      throw new TypeError('files go with a Blob or bytes, and not with a URL');
    }
    const path = isAddress
      ? link.addresses.name(String(source))
      : link.addresses.lend((source instanceof File && source.name) || 'model', files ?? []);
    try {
      const model = isAddress ? link.call('model_open', path, 0, 0) : this.#open(path, await bytesOf(source));
      /** @type {Item} */
      const entity = await link.whenLoaded('model', model, () => {
        const handle = link.call('spawn', model, name ?? null, clip === undefined ? null : String(clip));
        if (!handle) {
          throw link.errorAt(link.call('scene_error'));
        }
        const spawned = link.entity(handle).moveTo(position);
        return (frame ?? !link.cameraPlaced) ? spawned.frame() : spawned;
      });
      link.listeners.emit('load', { entity });
      return entity;
    } finally {
      link.addresses.release(path);
    }
  }

  /**
   * @param {string} path "name", or "name/node". In a game, an entity's id is its name.
   * @returns {Item | null}
   */
  find(path) {
    return this.#link.entity(this.#link.call('find', 0, String(path)));
  }

  /**
   * The nearest surface under a point, as now posed.
   * @param {number} x CSS pixels from the canvas's left edge, as in an event's `offsetX`.
   * @param {number} y
   * @returns {Hit<Item> | null}
   */
  pick(x, y) {
    const { left, top, size } = contentBox(this.#canvas);
    const place = [(x - left) / (size[0] || this.#canvas.width), (y - top) / (size[1] || this.#canvas.height)];
    return this.#link.hit(this.#link.call('pick', ...numbers(place, 2, 'x and y')));
  }

  /** @returns {{eye: Vec3, target: Vec3, fov: number}} With the vertical field of view in degrees. */
  get camera() {
    const link = this.#link;
    const pointer = link.call('get_camera');
    return { eye: link.vector(pointer), target: link.vector(pointer, 3), fov: link.results(pointer, 7)[6] };
  }

  /** @param {{eye?: Vec3, target?: Vec3, fov?: number}} changes */
  setCamera(changes) {
    const now = this.camera;
    const { eye = now.eye, target = now.target, fov = now.fov } = changes;
    checkRange({ fov: changes.fov }, 0.01, 179);
    this.#link.call('set_camera', ...numbers(eye, 3, 'eye'), ...numbers(target, 3, 'target'), fov);
    this.#link.cameraPlaced ||= Boolean(changes.eye ?? changes.target);
  }

  /** @param {{direction?: Vec3, intensity?: number, shadowDistance?: number}} changes The direction is towards the sun. */
  setSun({ direction, intensity, shadowDistance }) {
    checkRange({ intensity, shadowDistance }, 0);
    const now = this.#link.results(this.#link.call('get_sun'), 4);
    const towards = numbers(direction ?? now.slice(0, 3), 3, 'direction');
    this.#link.call('set_sun', ...towards, intensity ?? now[3], shadowDistance ?? -1);
  }

  /** @param {Background} background The sky lights the scene either way. */
  setBackground(background) {
    const kind = background === 'sky' ? SKY : background === 'transparent' ? TRANSPARENT : COLOR;
    this.#link.call('set_background', kind, kind === COLOR ? parseColor(background) : 0);
  }

  /**
   * @template {keyof AllEvents & string} Type
   * @param {Type} type
   * @param {(event: AllEvents[Type]) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  on(type, listener) {
    return this.#link.listeners.add(type, listener);
  }

  /**
   * The picture as it is now, as a PNG.
   * @param {import('./runner.js').Channel} [channel]
   */
  screenshot(channel) {
    return this.#link.drawing((runner) => runner.screenshot(channel));
  }

  /** Times some frames, and counts their draw calls and memory. */
  measure(frames = 60) {
    return this.#link.drawing((runner) => runner.measure(frames));
  }

  get disposed() {
    return this.#link.disposed;
  }

  /** Frees everything, and rejects the loads under way. The canvas may be mounted again. */
  dispose() {
    this.#link.dispose();
  }

  /**
   * @param {string} name For messages.
   * @param {Uint8Array} bytes
   */
  #open(name, bytes) {
    const { program } = this.#link;
    const pointer = this.#link.allocate(bytes.length + 1);
    program.HEAPU8.set(bytes, pointer);
    const model = this.#link.call('model_open', name, pointer, bytes.length);
    program._free(pointer);
    return model;
  }

  #listenForClicks() {
    const { runner, listeners } = this.#link;
    const { signal } = runner.host;
    let pressedAt = [0, 0];
    this.#canvas.addEventListener('pointerdown', (event) => (pressedAt = [event.offsetX, event.offsetY]), { signal });
    const onClick = (/** @type {MouseEvent} */ { offsetX: x, offsetY: y }) => {
      if (listeners.has('click') && Math.hypot(x - pressedAt[0], y - pressedAt[1]) <= CLICK_SLOP_PIXELS) {
        listeners.emit('click', { x, y, hit: this.pick(x, y) });
      }
    };
    this.#canvas.addEventListener('click', onClick, { signal });
  }
}
