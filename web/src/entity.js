import { numbers, parseColor, quaternion } from './checks.js';

/** @typedef {[x: number, y: number, z: number]} Vec3 */
/** @typedef {[x: number, y: number, z: number, w: number]} Quat */
/** @typedef {Quat | number} Rotation A quaternion, or radians about the Y axis. */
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

/** A loaded model, or one of its nodes. Changes apply to everything below it, and to no other copy. */
export class Entity {
  #link;
  #handle;

  /**
   * Entities come from a view's `load`, `find` and `pick`.
   * @param {import('./link.js').Link} link
   * @param {number} handle
   */
  constructor(link, handle) {
    this.#link = link;
    this.#handle = handle;
  }

  /** False once it has been removed, or its view disposed of. */
  get alive() {
    return !this.#link.disposed && Boolean(this.#link.call('alive', this.#handle));
  }

  get name() {
    return this.#link.text(this.#call('name_of')) ?? '';
  }

  /** @returns {this} For a node, the entity that has its model. Otherwise this entity. */
  get owner() {
    return this.#link.entity(this.#call('owner_of'));
  }

  /** Relative to its parent. */
  get position() {
    return this.#link.vector(this.#call('get_position', false));
  }

  get worldPosition() {
    return this.#link.vector(this.#call('get_position', true));
  }

  /** Relative to its parent. */
  get rotation() {
    return /** @type {Quat} */ (this.#link.results(this.#call('get_rotation'), 4));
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

  /**
   * @param {string} name A node of its model.
   * @returns {this | null}
   */
  find(name) {
    return this.#link.entity(this.#call('find', String(name)));
  }

  /** @param {Vec3} position Relative to its parent. */
  moveTo(position) {
    this.#call('set_position', ...numbers(position, 3, 'a position'));
    return this;
  }

  /** @param {Rotation} rotation */
  rotateTo(rotation) {
    this.#call('set_rotation', ...quaternion(rotation));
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

  /**
   * Lights it up in a colour that fades away, as when it is hit.
   * @param {Color} color
   */
  flash(color = '#fff', seconds = 0.2) {
    this.#call('flash', parseColor(color), ...numbers([seconds], 1, 'seconds'));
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
    return this.#succeed('stop_clip', clip === null ? null : String(clip), fade);
  }

  /** @param {Entity | null} parent Such as a bone of another model. */
  attachTo(parent) {
    return this.#succeed('set_parent', this.#link.handleOf(parent));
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
    this.#link.cameraPlaced = true;
    return this;
  }

  /**
   * @param {string} name
   * @param {import('./link.js').Argument[]} args
   */
  #call(name, ...args) {
    return this.#link.callOn(this.#handle, name, ...args);
  }

  /**
   * @param {string} name
   * @param {import('./link.js').Argument[]} args
   */
  #succeed(name, ...args) {
    if (!this.#call(name, ...args)) {
      throw this.#link.errorAt(this.#link.call('scene_error'));
    }
    return this;
  }

  /** @param {number} list */
  #names(list) {
    return this.#link.texts((index) => this.#call('model_name', list, index));
  }
}
