// Turns what a page passes into what the C side takes, or throws.

/** @param {import('./entity.js').Color} color */
export function parseColor(color) {
  if (typeof color === 'number' && Number.isInteger(color) && color >= 0 && color <= 0xffffff) {
    return color;
  }
  const digits = /^#([0-9a-f]{3}|[0-9a-f]{6})$/i.exec(String(color))?.[1];
  if (!digits) {
    throw new TypeError(`"${color}" is not a colour such as "#ff8800" or 0xff8800`);
  }
  return parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
}

/**
 * @param {ArrayLike<number>} values
 * @param {number} count
 * @param {string} what
 */
export function numbers(values, count, what) {
  const list = Array.from(values ?? []);
  if (list.length !== count || !list.every(Number.isFinite)) {
    throw new TypeError(`${what} must be ${count === 1 ? 'a finite number' : `${count} finite numbers`}`);
  }
  return list;
}

/**
 * Three numbers, which are NaN if there is no place.
 * @param {import('./entity.js').Vec3 | undefined} place
 */
export const placeOrNone = (place) => (place === undefined ? [NaN, NaN, NaN] : numbers(place, 3, 'a position'));

/** @param {import('./entity.js').Rotation} rotation */
export function quaternion(rotation) {
  const quat = typeof rotation === 'number' ? [0, Math.sin(rotation / 2), 0, Math.cos(rotation / 2)] : rotation;
  return numbers(quat, 4, 'a rotation');
}

/**
 * @param {Record<string, number | undefined>} values By their names. Absent ones pass.
 * @param {number} least
 * @param {number} most
 */
export function checkRange(values, least, most = Infinity) {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined && !(Number.isFinite(value) && value >= least && value <= most)) {
      throw new RangeError(`${name} must be a number from ${least} ${most < Infinity ? `to ${most}` : 'up'}`);
    }
  }
}

/**
 * @param {readonly string[]} choices
 * @param {string} choice
 */
export function indexAmong(choices, choice) {
  if (!choices.includes(choice)) {
    throw new RangeError(`"${choice}" is not one of ${choices.join(', ')}`);
  }
  return choices.indexOf(choice);
}
