// The npm package's entry point.

import { View } from './view.js';

export { Entity } from './entity.js';
export { View };

/** @typedef {import('./entity.js').Color} Color */
/** @typedef {import('./entity.js').PlayOptions} PlayOptions */
/** @typedef {import('./entity.js').Quat} Quat */
/** @typedef {import('./entity.js').Vec3} Vec3 */
/** @typedef {import('./runner.js').Stats} Stats */
/** @typedef {import('./view.js').Events} Events */
/** @typedef {import('./view.js').Hit} Hit */
/** @typedef {import('./view.js').LoadOptions} LoadOptions */
/** @typedef {import('./view.js').MountOptions} MountOptions */

/**
 * Starts an empty scene on a canvas. The picture follows the canvas's size on the page.
 * @param {HTMLCanvasElement} canvas
 * @param {MountOptions} [options]
 * @returns {Promise<View>}
 */
export function mount(canvas, options) {
  return View.mount(canvas, options);
}
