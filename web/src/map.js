// The npm package's entry point for maps. It has a wasm of its own, and a small one for its workers.

import { checkRange } from './checks.js';
import { Entity } from './entity.js';
import { DioramaError } from './errors.js';
import create from './map-program.js';
import { EVENTS, MapView } from './map/view.js';
import { mountOn } from './mounting.js';

export { DioramaError };

/** @typedef {import('./errors.js').ErrorCode} ErrorCode */
/** @typedef {import('./map/payloads.js').Inspector} Inspector */
/** @typedef {import('./map/payloads.js').Interaction} Interaction */
/** @typedef {import('./map/payloads.js').Kind} Kind */
/** @typedef {import('./map/payloads.js').Ref} Ref */
/** @typedef {import('./map/payloads.js').Thing} Thing */
/** @typedef {import('./map/types.js').CameraState} CameraState */
/** @typedef {import('./map/types.js').LayerState} LayerState */
/** @typedef {import('./map/types.js').MapEvent} MapEvent */
/** @typedef {import('./map/types.js').Mode} Mode */
/** @typedef {import('./map/types.js').TileLoadState} TileLoadState */
/** @typedef {import('./map/types.js').VisualConfig} VisualConfig */
/** @typedef {import('./map/types.js').ZoomTrace} ZoomTrace */

/**
 * @typedef {object} MapSettings
 * @property {number} [budgetBytes] For streamed data, from 8 MiB to 1 GiB. 256 MiB by default.
 * @property {number} [samplePoints] The most CSS pixels that one sample may cover. By default it follows `quality`.
 * @property {boolean} [input] Whether the pointer and keys move the camera, hover and select. True by default.
 * @property {number} [patienceSeconds] With a server that has stopped answering, before that is an error. 30 by default.
 */

/** @typedef {Omit<import('./mounting.js').CanvasOptions, 'signal'> & MapSettings} MapOptions */

/** @type {import('./link.js').Edition} */
const edition = {
  wasm: { create, url: new URL('./map-program.wasm', import.meta.url) },
  events: EVENTS,
  Entity,
  files: {
    'dio:Inter-Medium.otf': new URL('./Inter-Medium.otf', import.meta.url),
    'dio:Inter-Bold.otf': new URL('./Inter-Bold.otf', import.meta.url),
  },
};

/** Streams and draws a run: `mount`, then `loadRun`, and in the end `dispose`. */
export class MapRenderer extends MapView {
  /** @param {MapOptions} [options] */
  constructor(options = {}) {
    const { budgetBytes, samplePoints, patienceSeconds, input = true } = options;
    checkRange({ budgetBytes }, 2 ** 23, 2 ** 30);
    checkRange({ samplePoints }, 0.5, 64);
    checkRange({ patienceSeconds }, 0.001);
    super((canvas, signal, attach) => {
      const finish = (/** @type {import('./link.js').Link} */ link) => {
        const refusal = link.text(
          link.call('map_create', budgetBytes ?? 0, samplePoints ?? 0, !input, patienceSeconds ?? 0),
        );
        if (refusal) {
          throw new DioramaError('out_of_memory', refusal);
        }
        attach(link);
      };
      return mountOn(
        canvas,
        { ...options, signal },
        { edition, args: [], orbit: false, exclusiveInput: input, finish },
      );
    });
  }
}
