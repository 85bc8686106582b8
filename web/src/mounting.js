// Starts one of the package's programs on a canvas.

import { checkRange, indexAmong } from './checks.js';
import { DioramaError } from './errors.js';
import { Link } from './link.js';
import { Runner } from './runner.js';

const QUALITIES = ['medium', 'low', 'high']; // dio_quality

/**
 * @typedef {object} CanvasOptions
 * @property {'low' | 'medium' | 'high'} [quality]
 * @property {boolean} [antialias]
 * @property {number} [shadowSize] Texels along a shadow cascade's side.
 * @property {number} [shadowCascades] From 0, for no shadows, to 4.
 * @property {number} [maxPixelRatio] 2 by default.
 * @property {AbortSignal} [signal] Disposes of the view, or rejects the mount if that is still under way. The canvas
 *   may be mounted again at once.
 */

/**
 * @template T
 * @typedef {object} Mounting
 * @property {import('./link.js').Edition} edition
 * @property {string[]} args What comes before the common flags.
 * @property {boolean} orbit
 * @property {boolean} exclusiveInput
 * @property {(link: Link) => T} finish Makes what the caller is given.
 */

/** @type {WeakMap<HTMLCanvasElement, {signal: AbortSignal, over: Promise<unknown>}>} The latest that can be aborted. */
const mountings = new WeakMap();

/**
 * @template T
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasOptions} options
 * @param {Mounting<T>} mounting
 * @param {Promise<unknown> | null} vacated Settles when an aborted mount has let go of the canvas.
 */
async function start(canvas, options, { edition, args, orbit, exclusiveInput, finish }, vacated) {
  const { signal, maxPixelRatio, quality = 'medium', antialias = true, shadowSize = -1, shadowCascades = -1 } = options;
  const level = indexAmong(QUALITIES, quality);
  await vacated;
  signal?.throwIfAborted();
  const link = new Link(edition);
  try {
    const notify = link.hear.bind(link);
    const settings = { wasm: edition.wasm, notify, maxPixelRatio, exclusiveInput };
    const runner = await Runner.start(canvas, [...args, `--quality=${quality}`], settings);
    await runner.loaded;
    link.attach(runner);
  } catch (/** @type {any} */ error) {
    link.listeners.noteThrown('');
    throw new DioramaError('mount', error.message);
  }
  try {
    signal?.throwIfAborted();
    link.call('configure', orbit, level, antialias, shadowSize, shadowCascades);
    signal?.addEventListener('abort', () => link.dispose(), { signal: link.runner.host.signal });
    return finish(link);
  } catch (error) {
    link.dispose();
    throw error;
  }
}

/**
 * @template T
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasOptions} options
 * @param {Mounting<T>} mounting
 */
export async function mountOn(canvas, options, mounting) {
  if (typeof canvas?.getContext !== 'function') {
    throw new TypeError('mounting needs a canvas element');
  }
  const { signal, maxPixelRatio, shadowSize, shadowCascades } = options;
  checkRange({ maxPixelRatio }, 0.01);
  checkRange({ shadowSize }, 1, 2 ** 16);
  checkRange({ shadowCascades }, 0, 4);
  const earlier = mountings.get(canvas);
  const started = start(canvas, options, mounting, earlier?.signal.aborted ? earlier.over : null);
  if (signal) {
    const ignore = () => {};
    mountings.set(canvas, { signal, over: started.then(ignore, ignore) });
  }
  return started;
}
