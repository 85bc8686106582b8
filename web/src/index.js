// The npm package's entry point for glTF scenes. Its classes are types alone: only the engine makes their objects.

import { Entity as EntityClass } from './entity.js';
import { mountOn } from './mounting.js';
import create from './program.js';
import { EVENTS, View as ViewClass } from './view.js';

export { DioramaError } from './errors.js';

/** @typedef {import('./entity.js').Color} Color */
/** @typedef {import('./entity.js').Entity} Entity */
/** @typedef {import('./entity.js').PlayOptions} PlayOptions */
/** @typedef {import('./entity.js').Quat} Quat */
/** @typedef {import('./entity.js').Rotation} Rotation */
/** @typedef {import('./entity.js').Vec3} Vec3 */
/** @typedef {import('./errors.js').ErrorCode} ErrorCode */
/** @typedef {import('./errors.js').Problem} Problem */
/** @typedef {import('./runner.js').Stats} Stats */
/** @typedef {import('./view.js').Events<Entity>} Events */
/** @typedef {import('./view.js').Hit<Entity>} Hit */
/** @typedef {import('./view.js').LoadOptions} LoadOptions */
/** @typedef {import('./view.js').View<Entity, Events>} View */

/**
 * @typedef {object} ViewOptions
 * @property {import('./view.js').Background} [background]
 * @property {boolean} [orbit] Whether dragging and the wheel move the camera. True by default.
 */

/** @typedef {import('./mounting.js').CanvasOptions & ViewOptions} MountOptions */

/** @type {import('./link.js').Edition} */
const edition = {
  wasm: { create, url: new URL('./program.wasm', import.meta.url) },
  events: EVENTS,
  Entity: EntityClass,
  files: {},
};

/**
 * Starts an empty scene on a canvas. The picture follows the canvas's size on the page.
 * @param {HTMLCanvasElement} canvas
 * @param {MountOptions} [options]
 * @returns {Promise<View>}
 */
export function mount(canvas, options = {}) {
  const { orbit = true, background = 'sky' } = options;
  const finish = (/** @type {import('./link.js').Link} */ link) => {
    /** @type {View} */
    const view = new ViewClass(link, canvas);
    view.setBackground(background);
    link.runner.beforeFrame = (seconds) => link.listeners.emit('frame', { seconds });
    return view;
  };
  return mountOn(canvas, options, { edition, args: [], orbit, exclusiveInput: orbit, finish });
}
