// What a map view takes and gives, apart from picks. include/diorama/map_view.h says more of each field.

/** @typedef {'geography' | 'height' | 'slope' | 'normal' | 'political' | 'routes' | 'influence'} Mode */
/** @typedef {'terrain' | 'water' | 'borders' | 'routes' | 'influence' | 'markers' | 'labels' | 'wireframe'} Layer */
/** @typedef {Record<Layer, boolean>} LayerState */
/** @typedef {'continent' | 'realm' | 'province' | 'location' | 'close'} Band */
/** @typedef {'terrain' | 'water' | 'route' | 'overlay' | 'marker' | 'label' | 'picking-debug'} Pass */
/** @typedef {[number, number]} Pair */

/** @type {Mode[]} As dio_map_mode. */
export const MODES = ['geography', 'height', 'slope', 'normal', 'political', 'routes', 'influence'];

/** @type {Layer[]} As the bits of dio_map_layer. */
export const LAYERS = ['terrain', 'water', 'borders', 'routes', 'influence', 'markers', 'labels', 'wireframe'];

/**
 * @typedef {object} VisualConfig
 * @property {number} exaggeration Of heights, from 0.1 to 20.
 * @property {number} hillShading From 0 to 4.
 * @property {number} haze From 0 to 4.
 * @property {number} sunAzimuth Radians clockwise from north.
 * @property {import('../entity.js').Color} backdrop
 */

/**
 * @typedef {object} CameraState
 * @property {Pair} centerKm
 * @property {number} spanKm The ground across the canvas's shorter side. Setting zero shows the whole map.
 * @property {number} heading Radians clockwise from north.
 * @property {number} lean Added to the tilt that it takes by itself.
 * @property {number} tilt From straight down. It follows from the rest, as do the next two.
 * @property {number} distanceKm From the eye to the ground at the centre.
 * @property {Band} band
 */

/** @typedef {{sizeKm: Pair, cells: Pair, levels: number, provinces: number, realms: number}} Facts */

/**
 * @typedef {object} TileLoadState
 * @property {boolean} settled
 * @property {Record<Pass, number>} drawn
 * @property {number} standIns
 * @property {number} coarsestLevel
 * @property {number} finestLevel
 * @property {number} inFlight
 * @property {number} waiting
 * @property {number} progress
 * @property {number} cacheBytes
 * @property {number} uploadMs
 * @property {number} fetchedBytes
 * @property {number} firstPictureBytes
 * @property {number} requests
 * @property {number} retries
 * @property {number} cancellations
 * @property {number} evictions
 */

/**
 * @typedef {'seconds' | 'frameMs' | 'uploadMs' | 'xKm' | 'yKm' | 'spanKm' | 'tiles' | 'standIns' | 'coarsestLevel' |
 *   'finestLevel' | 'labels' | 'inFlight' | 'waiting' | 'cacheBytes' | 'fetchedBytes'} TracedNumber
 */

/**
 * @typedef {object} ZoomTrace
 * @property {1} version
 * @property {boolean} running
 * @property {{frame: number, label: string, detail?: Record<string, unknown>}[]} marks
 * @property {(Record<TracedNumber, number> & {band: Band, settled: boolean})[]} frames
 */

/**
 * @typedef {{type: 'load-progress', progress: number, fetchedBytes: number} |
 *   {type: 'run-loaded', run: Facts} |
 *   {type: 'mode-changed', mode: Mode} |
 *   {type: 'hover-changed' | 'selection-changed', payload: import('./payloads.js').Interaction} |
 *   {type: 'camera-changed', camera: CameraState} |
 *   {type: 'tile-load-state', state: TileLoadState} |
 *   {type: 'error', code: import('../errors.js').ErrorCode, message: string}} MapEvent
 */
