import { indexAmong, numbers } from '../checks.js';
import { KEY, KEYS } from '../codes.js';
import { DioramaError } from '../errors.js';

/**
 * @typedef {object} Action
 * @property {string} id
 * @property {string} [label] Gives it a button on a touch screen.
 * @property {string[]} [keys] Up to four: a KeyboardEvent's `code` such as "KeyF", "MouseLeft", or "PadWest".
 */

const MOST_KEYS = 4;
const MOUSE = ['Left', 'Middle', 'Right'];
const PAD = `South East West North LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftStick RightStick
  Up Down Left Right`.split(/\s+/);
/** @type {Map<string, number>} */
const BUTTONS = new Map([
  ...MOUSE.map((name, index) => /** @type {const} */ ([`Mouse${name}`, KEY.mouseLeft + index])),
  ...PAD.map((name, index) => /** @type {const} */ ([`Pad${name}`, KEY.padSouth + index])),
]);
const TOUCH_CONTROLS = ['auto', 'always', 'never']; // dio_touch_controls

/** @param {string} name */
function keyNamed(name) {
  const key = KEYS.get(name) ?? BUTTONS.get(name);
  if (key === undefined) {
    throw new RangeError(
      `"${name}" is neither a key's code, such as KeyF, nor one of ${[...BUTTONS.keys()].join(', ')}`,
    );
  }
  return key;
}

/** Input by meaning, from keys, mouse, gamepad or touch. "jump" is defined at first, and "sprint" with a player. */
export class Actions {
  #link;
  #enabled = true;

  /** @param {import('../link.js').Link} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * Adds an action, or replaces the one with that id.
   * @param {Action} action
   */
  define({ id, label, keys = [] }) {
    if (typeof id !== 'string' || keys.length > MOST_KEYS) {
      throw new TypeError(`an action has an id, and at most ${MOST_KEYS} keys`);
    }
    const codes = [...keys.map(keyNamed), 0, 0, 0, 0].slice(0, MOST_KEYS);
    if (!this.#link.call('action_define', id, String(label ?? ''), ...codes)) {
      throw this.#link.loggedError('limit');
    }
  }

  /** @param {string} id */
  held(id) {
    return Boolean(this.#link.call('action_held', this.#known(id)));
  }

  /**
   * Whether it was pressed since the last call, however briefly and however many frames ago.
   * @param {string} id
   */
  consume(id) {
    return Boolean(this.#link.call('action_consume', this.#known(id)));
  }

  /** At most 1 long. */
  get move() {
    return /** @type {[right: number, forward: number]} */ (this.#link.results(this.#link.call('actions_move'), 2));
  }

  /** The move as a level direction in the world, as the camera sees it: what a character's `drive` takes. */
  get direction() {
    return this.#link.vector(this.#link.call('actions_direction'));
  }

  /** Radians since the last call. A follow camera takes them for itself. */
  look() {
    return /** @type {[right: number, down: number]} */ (this.#link.results(this.#link.call('actions_look'), 2));
  }

  /**
   * For scripts and controls of your own. It holds until it is set again, on top of the player's input.
   * @param {string} id
   * @param {boolean} held
   */
  set(id, held) {
    this.#link.call('action_set', this.#known(id), Boolean(held));
  }

  /**
   * The same for the move.
   * @param {[right: number, forward: number]} move
   */
  steer(move) {
    this.#link.call('actions_steer', ...numbers(move, 2, 'a move'));
  }

  /** Off, as under a menu, nothing is held or latched and the touch controls are hidden. */
  get enabled() {
    return this.#enabled;
  }

  set enabled(enabled) {
    this.#link.call('actions_set_enabled', Boolean(enabled));
    this.#enabled = Boolean(enabled);
  }

  /** Whether the touch controls are showing, so that a game can word its hints. */
  get byTouch() {
    return Boolean(this.#link.call('actions_by_touch'));
  }

  /** @param {'auto' | 'always' | 'never'} when At first they show on a phone or after a touch, until a key is pressed. */
  showTouchControls(when) {
    this.#link.call('actions_set_touch', indexAmong(TOUCH_CONTROLS, when));
  }

  /** @param {boolean} wanted While it is, a click hides the pointer and starts mouse look, and Escape ends that. */
  wantMouseLook(wanted) {
    this.#link.call('want_mouse_look', Boolean(wanted));
  }

  /** @param {string} id */
  #known(id) {
    if (!this.#link.call('action_defined', String(id))) {
      throw new DioramaError('not_found', `no action "${id}" has been defined`);
    }
    return String(id);
  }
}
