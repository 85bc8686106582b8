// Things on a map and what is known of a place, between their C form and the page's.

import { indexAmong } from '../checks.js';

/** @typedef {'continent' | 'realm' | 'province' | 'location' | 'water' | 'route' | 'feature' | 'terrain-cell'} Kind */

/**
 * The id is the one in the run's files, such as "location-12", "lake-3" or "river-7". The whole map is
 * "continent-1", and a cell is "cell-" and its index in a raster.
 * @typedef {{kind: Kind, id: string}} Ref
 */

/** @typedef {Ref & {displayName: string, category: string}} Thing */
/** @typedef {{biome: string, forest: number, wetland: number, materials: Record<string, number>}} Cover */

/**
 * The terrain cell at a place. Shares run from 0 to 1.
 * @typedef {object} Inspector
 * @property {[number, number, number]} tile z, x and y.
 * @property {number} column
 * @property {number} row
 * @property {number} index
 * @property {number} elevationM
 * @property {number} slope Rise over run.
 * @property {'dry' | 'sea' | 'lake' | 'river'} water
 * @property {Cover} base
 * @property {Cover} effective With influence applied.
 * @property {number} influence
 * @property {string | null} influenceType
 */

/**
 * @typedef {object} Interaction
 * @property {'hover' | 'selected'} state
 * @property {Ref | null} target
 * @property {string | null} displayName
 * @property {string | null} category Such as "capital" or "highway".
 * @property {Thing[]} ancestry From the continent down.
 * @property {[number, number] | null} worldKm
 * @property {[number, number] | null} screenPx
 * @property {string[]} sourceProductKeys
 * @property {Inspector | null} inspector
 * @property {'default' | 'pointer' | 'crosshair'} cursor
 * @property {boolean} exact False while it rests on coarser tiles or lacks names, which have then been asked for.
 * @property {string} [clearReason]
 */

/** As dio_map_kind: the first word of an id. One past the last asks for whatever the display policy picks. */
const WORDS = ['', 'continent', 'realm', 'province', 'location', 'sea', 'lake', 'river', 'route', 'feature', 'cell'];

/** @type {Record<string, Kind>} */
const RENAMED = { sea: 'water', lake: 'water', river: 'water', cell: 'terrain-cell' };
const KINDS = WORDS.map((word) => RENAMED[word] ?? word);

/**
 * The values of dio_map_kind that a kind stands for.
 * @param {Kind} [kind]
 */
export function codesOf(kind) {
  if (kind === undefined) {
    return [WORDS.length];
  }
  indexAmong([...new Set(KINDS.slice(1))], kind);
  return KINDS.flatMap((other, code) => (other === kind ? [code] : []));
}

/**
 * A mountain range is a part of the continent, and is numbered after it.
 * @param {Ref} ref
 */
export function encodeRef(ref) {
  const [, word, digits] = /^([a-z]+)-(\d{1,9})$/.exec(ref?.id) ?? [];
  const code = WORDS.indexOf(word === 'range' ? 'continent' : word);
  if (code < 1 || KINDS[code] !== ref.kind) {
    throw new TypeError(`${JSON.stringify(ref)} is not a thing such as { kind: "location", id: "location-12" }`);
  }
  return [code, Number(digits) + Number(word === 'range')];
}

/**
 * @param {{ref: number[], name: string, category: string}} thing
 * @returns {Thing}
 */
export function decodeThing({ ref: [code, number], name, category }) {
  const id = category === 'range' ? `range-${number - 1}` : `${WORDS[code]}-${number}`;
  return { kind: KINDS[code], id, displayName: name, category };
}

/**
 * @param {any} pick As web/bindings/map.c writes it.
 * @param {Interaction['state']} state
 * @param {number[]} size Of the canvas.
 * @returns {Interaction}
 */
export function decodePick({ things, exact, source, screen, worldKm, inspector }, state, size) {
  /** @type {Thing[]} */
  const ancestry = things.map(decodeThing);
  const target = ancestry.pop();
  return {
    state,
    target: target ? { kind: target.kind, id: target.id } : null,
    displayName: target?.displayName ?? null,
    category: target?.category ?? null,
    ancestry,
    worldKm: worldKm ?? null,
    screenPx: screen ? [screen[0] * size[0], screen[1] * size[1]] : null,
    sourceProductKeys: source ? [source] : [],
    inspector: inspector ?? null,
    cursor: !target ? 'default' : target.kind === 'terrain-cell' ? 'crosshair' : 'pointer',
    exact,
  };
}
