import { checkRange, numbers } from '../checks.js';

/** @typedef {import('../entity.js').Vec3} Vec3 */
/** @typedef {import('./entity.js').GameEntity} GameEntity */

/** The layers that bodies are on unless their collider names others, as bits for a mask. */
export const LAYERS = Object.freeze({ scenery: 1, hidden: 2, loose: 4, characters: 8 });

/**
 * @typedef {object} Filter
 * @property {number} [mask] Of `LAYERS`. By default, all.
 * @property {GameEntity | null} [ignore]
 * @property {boolean} [sensors] Find sensors too.
 */

/** Questions about the scene's bodies. With no scene, and in design mode, there are none. */
export class Physics {
  #link;

  /** @param {import('../link.js').Link} link */
  constructor(link) {
    this.#link = link;
  }

  get bodyCount() {
    return this.#link.call('body_count');
  }

  /**
   * The first body in the way of a ray, or of a ball.
   * @param {Vec3} origin
   * @param {Vec3} motion The whole way, not a unit vector.
   * @param {Filter & {radius?: number}} [options]
   * @returns {import('../view.js').Hit<GameEntity> | null}
   */
  cast(origin, motion, { radius = 0, ...filter } = {}) {
    const way = [...numbers(origin, 3, 'an origin'), ...numbers(motion, 3, 'a motion')];
    checkRange({ radius }, 0);
    return this.#link.hit(this.#link.call('cast', ...way, radius, ...this.#flatten(filter)));
  }

  /**
   * What a ball overlaps, the deepest first, and at most 256.
   * @param {Vec3} center
   * @param {number} radius
   * @param {Filter} [filter]
   * @returns {GameEntity[]}
   */
  overlap(center, radius, filter = {}) {
    const link = this.#link;
    checkRange({ radius: radius ?? NaN }, 0);
    const length = link.call('overlap', ...numbers(center, 3, 'a centre'), radius, ...this.#flatten(filter));
    const found = Array.from({ length }, (_, index) => link.entity(link.call('overlap_at', index)));
    return found.filter((entity) => entity?.alive); // a removed entity's body lasts until the next tick
  }

  /** @param {Filter} filter */
  #flatten({ mask = 0, ignore, sensors = false }) {
    return [mask, this.#link.handleOf(ignore), Boolean(sensors)];
  }
}
