import { DioramaError } from '../errors.js';

/** @typedef {(name: string, ...args: import('../link.js').Argument[]) => number} PartCall */

/**
 * Calls the functions of an entity's character, animator or body. An entity can lose one, as when it is picked up.
 * @param {import('../link.js').Link} link
 * @param {number} handle
 * @param {'character' | 'animator' | 'body'} part
 * @returns {PartCall}
 */
export function partCaller(link, handle, part) {
  return (name, ...args) => {
    if (!link.callOn(handle, `has_${part}`)) {
      throw new DioramaError('removed', `this entity no longer has its ${part}`);
    }
    return link.call(`${part}_${name}`, handle, ...args);
  };
}
