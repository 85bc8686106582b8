// The npm package's entry point for scene3d games. It has a wasm of its own, with physics, sound and text.

import create from './game-program.js';
import { mountOn } from './mounting.js';
import { EVENTS } from './view.js';
import { GameEntity as EntityClass } from './game/entity.js';
import { Game as GameClass } from './game/game.js';

export { DioramaError } from './errors.js';
export { LAYERS } from './game/physics.js';
export { HostError } from './game/services.js';

/** @typedef {import('./entity.js').Color} Color */
/** @typedef {import('./entity.js').Quat} Quat */
/** @typedef {import('./entity.js').Rotation} Rotation */
/** @typedef {import('./entity.js').Vec3} Vec3 */
/** @typedef {import('./errors.js').ErrorCode} ErrorCode */
/** @typedef {import('./errors.js').Problem} Problem */
/** @typedef {import('./game/actions.js').Action} Action */
/** @typedef {import('./game/actions.js').Actions} Actions */
/** @typedef {import('./game/animator.js').Animator} Animator */
/** @typedef {import('./game/body.js').Body} Body */
/** @typedef {import('./game/character.js').Character} Character */
/** @typedef {import('./game/character.js').CharacterSettings} CharacterSettings */
/** @typedef {import('./game/dialogue.js').Dialogue} Dialogue */
/** @typedef {import('./game/dialogue.js').DialogueRenderer} DialogueRenderer */
/** @typedef {import('./game/dialogue.js').Line} Line */
/** @typedef {import('./game/entity.js').GameEntity} GameEntity */
/** @typedef {import('./game/game.js').Contact} Contact */
/** @typedef {import('./game/game.js').Game} Game */
/** @typedef {import('./game/game.js').GameEvents} GameEvents */
/** @typedef {import('./game/game.js').SceneOptions} SceneOptions */
/** @typedef {import('./game/physics.js').Physics} Physics */
/** @typedef {import('./game/services.js').HostServices} HostServices */
/** @typedef {import('./game/services.js').Identity} Identity */
/** @typedef {import('./game/services.js').Shelf} Shelf */
/** @typedef {import('./game/sound.js').Sound} Sound */
/** @typedef {import('./game/sound.js').Voice} Voice */
/** @typedef {import('./view.js').Hit<GameEntity>} Hit */

/**
 * `name` says whose saves and volumes the browser keeps, so it must differ between the games of one site, and stay
 * the same from one release to the next.
 * @typedef {import('./mounting.js').CanvasOptions & {name: string}} GameOptions
 */

/** @type {import('./link.js').Edition} */
const edition = {
  wasm: { create, url: new URL('./game-program.wasm', import.meta.url) },
  events: [...EVENTS, 'tick', 'contact'],
  Entity: EntityClass,
  files: {
    'dio:Inter-Medium.otf': new URL('./Inter-Medium.otf', import.meta.url),
    'dio:Inter-Bold.otf': new URL('./Inter-Bold.otf', import.meta.url),
  },
};

/**
 * Starts a game on a canvas, with no scene yet, and greets the page around it in case that is a host.
 * @param {HTMLCanvasElement} canvas
 * @param {GameOptions} options
 * @returns {Promise<Game>}
 */
export async function mountGame(canvas, options) {
  if (typeof options?.name !== 'string' || options.name === '') {
    throw new TypeError('a game needs a name, for its saves');
  }
  const finish = (/** @type {import('./link.js').Link} */ link) => new GameClass(link, canvas);
  return mountOn(canvas, options, { edition, args: [options.name], orbit: false, exclusiveInput: true, finish });
}
