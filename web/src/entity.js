/** @typedef {[x: number, y: number, z: number]} Vec3 */
/** @typedef {[x: number, y: number, z: number, w: number]} Quat */
/** @typedef {string | number} Color "#f80", "#ff8800" or 0xff8800, in sRGB. */

/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] Seconds to fade this clip in and the others out.
 * @property {number} [time] Where to start, in seconds.
 * @property {number} [speed] Below zero plays backwards.
 * @property {number} [weight]
 * @property {boolean} [once] Hold the last pose rather than loop.
 * @property {boolean} [paused]
 * @property {boolean} [blend] Leave the other clips playing.
 */

/** dio_model_list, in diorama/asset.h. */
const [CLIPS, VARIANTS] = [0, 3];

/**
 * @internal
 * @param {Color} color
 */
export function parseColor(color) {
  if (typeof color === 'number' && Number.isInteger(color) && color >= 0 && color <= 0xffffff) {
    return color;
  }
  const digits = /^#([0-9a-f]{3}|[0-9a-f]{6})$/i.exec(String(color))?.[1];
  if (!digits) {
    throw new TypeError(`"${color}" is not a colour such as "#ff8800" or 0xff8800`);
  }
  return parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
}

/**
 * @internal
 * @param {ArrayLike<number>} values
 * @param {number} count
 * @param {string} what
 */
export function numbers(values, count, what) {
  const list = Array.from(values ?? []);
  if (list.length !== count || !list.every(Number.isFinite)) {
    throw new TypeError(`${what} must be ${count === 1 ? 'a finite number' : `${count} finite numbers`}`);
  }
  return list;
}

/**
 * What entities need of their view.
 * @typedef {object} Link
 * @property {(name: string, ...args: (number | boolean | string | null)[]) => number} call
 * @property {(pointer: number) => string | null} text
 * @property {(pointer: number, count: number) => number[]} results
 * @property {(handle: number) => Entity | null} entity
 * @property {Map<number, number>} models The model of each loaded entity.
 * @property {() => boolean} disposed
 * @property {() => void} prune Forgets the entities that are gone.
 */

/** A loaded model, or one of its nodes. Changes apply to everything below it, and to no other copy. */
export class Entity {
  #link;
  #handle;

  /**
   * Entities come from a view's `load`, `find` and `pick`.
   * @param {Link} link
   * @param {number} handle
   */
  constructor(link, handle) {
    this.#link = link;
    this.#handle = handle;
  }

  /** False once it has been removed, or its view disposed of. */
  get alive() {
    return !this.#link.disposed() && Boolean(this.#link.call('alive', this.#handle));
  }

  get name() {
    return this.#link.text(this.#call('name_of')) ?? '';
  }

  /** For a node, the entity that `load` returned. Otherwise this entity. */
  get owner() {
    return /** @type {Entity} */ (this.#link.entity(this.#call('owner_of')));
  }

  /** Relative to its parent. */
  get position() {
    return /** @type {Vec3} */ (this.#link.results(this.#call('get_position', false), 3));
  }

  get worldPosition() {
    return /** @type {Vec3} */ (this.#link.results(this.#call('get_position', true), 3));
  }

  /** False if it or an ancestor is hidden. */
  get visible() {
    return Boolean(this.#call('is_visible'));
  }

  set visible(visible) {
    this.#call('set_visible', Boolean(visible));
  }

  /** The names of its model's clips. */
  get clips() {
    return this.#names(CLIPS);
  }

  /** The names of its model's material variants. */
  get variants() {
    return this.#names(VARIANTS);
  }

  /** The clip started last that is still playing. */
  get clip() {
    return this.#link.text(this.#call('clip_of'));
  }

  /** @param {string} name A node of its model. */
  find(name) {
    return this.#link.entity(this.#call('find', String(name)));
  }

  /** @param {Vec3} position Relative to its parent. */
  moveTo(position) {
    this.#call('set_position', ...numbers(position, 3, 'a position'));
    return this;
  }

  /** @param {Quat | number} rotation A quaternion, or radians about the Y axis. */
  rotateTo(rotation) {
    const quat = typeof rotation === 'number' ? [0, Math.sin(rotation / 2), 0, Math.cos(rotation / 2)] : rotation;
    this.#call('set_rotation', ...numbers(quat, 4, 'a rotation'));
    return this;
  }

  /** @param {Vec3 | number} scale */
  scaleTo(scale) {
    this.#call('set_scale', ...numbers(typeof scale === 'number' ? [scale, scale, scale] : scale, 3, 'a scale'));
    return this;
  }

  /**
   * Multiplies its base colour. White restores it.
   * @param {Color} color
   */
  tint(color) {
    this.#call('set_tint', parseColor(color));
    return this;
  }

  /** @param {number} opacity Below 1, it is blended and casts no shadow. */
  setOpacity(opacity) {
    this.#call('set_opacity', ...numbers([opacity], 1, 'opacity'));
    return this;
  }

  /**
   * Adds emitted light. Black removes it.
   * @param {Color} color
   */
  glow(color, strength = 1) {
    this.#call('set_glow', parseColor(color), ...numbers([strength], 1, 'strength'));
    return this;
  }

  /** @param {string | number | null} variant By name or index; null restores the default. */
  useVariant(variant) {
    return this.#succeed('set_variant', variant === null ? null : String(variant));
  }

  /**
   * @param {string | number} clip By name or index.
   * @param {PlayOptions} [options]
   */
  play(clip, { fade = 0, time = 0, speed = 1, weight = 1, once = false, paused = false, blend = false } = {}) {
    if (weight <= 0) {
      return this.stop(clip, fade);
    }
    return this.#succeed('play', String(clip), fade, time, speed, weight, once, paused || speed === 0, blend);
  }

  /** @param {string | number | null} [clip] Without one, every clip. */
  stop(clip = null, fade = 0) {
    return this.#succeed('stop', clip === null ? null : String(clip), fade);
  }

  /** @param {Entity | null} parent Such as a bone of another model. */
  attachTo(parent) {
    if (parent && parent.#link !== this.#link) {
      throw new Error('the parent belongs to another view');
    }
    return this.#succeed('set_parent', parent ? parent.#handle : 0);
  }

  /** Removes a loaded model and whatever is attached to it. A node can only be hidden. */
  remove() {
    if (this.alive) {
      this.#succeed('despawn');
      this.#link.prune();
    }
  }

  /**
   * Frames it with the camera.
   * @param {{floor?: boolean}} [options] Whether to lay a floor below it that shows only shadows.
   */
  frame({ floor = true } = {}) {
    this.#call('frame', floor);
    return this;
  }

  /**
   * @param {string} name
   * @param {(number | boolean | string | null)[]} args
   */
  #call(name, ...args) {
    if (!this.#link.call('alive', this.#handle)) {
      throw new Error('this entity has been removed');
    }
    return this.#link.call(name, this.#handle, ...args);
  }

  /**
   * @param {string} name
   * @param {(number | boolean | string | null)[]} args
   */
  #succeed(name, ...args) {
    if (!this.#call(name, ...args)) {
      throw new Error(this.#link.text(this.#link.call('scene_error')) ?? '');
    }
    return this;
  }

  /** @param {number} list */
  #names(list) {
    const model = this.#link.models.get(this.#call('owner_of')) ?? 0;
    /** @type {string[]} */
    const names = [];
    for (let name; (name = this.#link.text(this.#link.call('model_name', model, list, names.length))) !== null;) {
      names.push(name);
    }
    return names;
  }
}
