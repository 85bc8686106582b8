import { checkRange } from '../checks.js';
import { partCaller } from './part.js';

/**
 * Chooses an entity's clips: a gait that follows its character, and actions that interrupt and return. A name is
 * looked up in the manifest's `animations`, and then among the model's own clips.
 */
export class Animator {
  #link;
  #call;

  /**
   * @param {import('../link.js').Link} link
   * @param {number} handle
   */
  constructor(link, handle) {
    this.#link = link;
    this.#call = partCaller(link, handle, 'animator');
  }

  /**
   * Plays a clip once. For one that it lacks, the error lists those that it has.
   * @param {string} name
   * @param {{speed?: number, hold?: boolean}} [options] With `hold` it stays in the last pose, and busy, until the
   *   next action or `release`.
   */
  play(name, { speed = 1, hold = false } = {}) {
    checkRange({ speed }, 0.001);
    if (!this.#call('play', String(name), speed, Boolean(hold))) {
      throw this.#link.errorAt(this.#link.call('scene_error'));
    }
  }

  /** Ends the action, and returns to the gait. */
  release() {
    this.#call('release');
  }

  get busy() {
    return this.#call('action') !== 0;
  }

  /** The name of the action under way, or null. */
  get action() {
    return this.#link.text(this.#call('action'));
  }

  /** How many seconds of the action's clip have played. */
  get time() {
    return this.#call('time');
  }

  /** Whether a foot landed in this frame. */
  get stepped() {
    return Boolean(this.#call('stepped'));
  }

  /**
   * The clip that a name means, or null.
   * @param {string} name
   */
  resolve(name) {
    return this.#link.text(this.#call('clip', String(name)));
  }
}
