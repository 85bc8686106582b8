import { indexAmong, numbers } from '../checks.js';
import { partCaller } from './part.js';

/** @typedef {import('../entity.js').Vec3} Vec3 */

/**
 * In metres, seconds and radians.
 * @typedef {object} CharacterSettings
 * @property {number} radius
 * @property {number} halfHeight Of the capsule's straight part.
 * @property {number} speed
 * @property {number} startSeconds To reach that speed or stop, on the ground.
 * @property {number} airStartSeconds
 * @property {number} turnRate
 * @property {number} gravity Downwards, so positive.
 * @property {number} maxFallSpeed
 * @property {number} jumpSpeed
 * @property {number} jumpCut Multiplies the upward speed, once, when the button is let go.
 * @property {number} coyoteTime After leaving an edge, in which a jump still works.
 * @property {number} jumpBuffer Before landing, in which a press still counts.
 * @property {number} stepHeight
 * @property {number} maxSlope
 * @property {number} strength It pushes bodies with the weight of this many kilograms.
 */

/**
 * Y is ignored in each vector.
 * @typedef {object} Drive
 * @property {Vec3} [direction] In the world. A length of 1 asks for its whole speed.
 * @property {Vec3} [velocity] Wished for on top of that, as for a sprint.
 * @property {Vec3} [face] The way to turn, if that is not the way that it goes.
 * @property {boolean} [jump] Whether the button is down now.
 */

// In the order of web/bindings/character.c.
const FIELDS = 'heading state speed grounded jumped landingSpeed ground steered minRise maxRise'.split(' ');
const SIZES = ['radius', 'halfHeight'];
const TUNABLE = `speed startSeconds airStartSeconds turnRate gravity maxFallSpeed jumpSpeed jumpCut coyoteTime
  jumpBuffer stepHeight maxSlope strength`.split(/\s+/);
const SETTINGS = [...SIZES, ...TUNABLE];
const STATES = /** @type {const} */ (['idle', 'walk', 'jump', 'fall']);

/** A walking, jumping capsule. It reports what it did in the last tick. */
export class Character {
  #link;
  #call;

  /**
   * @param {import('../link.js').Link} link
   * @param {number} handle
   */
  constructor(link, handle) {
    this.#link = link;
    this.#call = partCaller(link, handle, 'character');
  }

  /**
   * Sets what it tries to do in each tick, until the next call. A steered player's is set afresh before each `tick`
   * event, so call this from that event to overrule it.
   * @param {Drive} [drive]
   */
  drive({ direction, velocity, face, jump = false } = {}) {
    const levels = Object.entries({ direction, velocity, face }).flatMap(([name, vector]) => {
      const [x, , z] = numbers(vector ?? [0, 0, 0], 3, name);
      return [x, z];
    });
    this.#call('drive', ...levels, Boolean(jump));
  }

  /** Whether keys, pad and touch drive it. Only the player's can be. */
  get steered() {
    return Boolean(this.#read('steered'));
  }

  set steered(steered) {
    this.#call('set_steered', Boolean(steered));
  }

  get state() {
    return STATES[this.#read('state')];
  }

  get grounded() {
    return Boolean(this.#read('grounded'));
  }

  /** @returns {import('./entity.js').GameEntity | null} What it stands on. */
  get ground() {
    return this.#link.entity(this.#read('ground'));
  }

  get jumped() {
    return Boolean(this.#read('jumped'));
  }

  /** Above zero only in the tick that it lands. */
  get landingSpeed() {
    return this.#read('landingSpeed');
  }

  /** What it really covered over the ground, apart from being carried. */
  get speed() {
    return this.#read('speed');
  }

  /** Of the capsule's centre. Its entity's `teleport` moves it. */
  get position() {
    return this.#link.vector(this.#call('motion'));
  }

  /** Set it for a knock or a spring. */
  get velocity() {
    return this.#link.vector(this.#call('motion'), 3);
  }

  set velocity(velocity) {
    this.#call('set_velocity', ...numbers(velocity, 3, 'a velocity'));
  }

  /** Where it comes back to when it falls out of the level. */
  get home() {
    return this.#link.vector(this.#call('motion'), 6);
  }

  set home(position) {
    this.#call('set_home', ...numbers(position, 3, 'a position'));
  }

  /** Radians about Y; zero faces +Z. */
  get heading() {
    return this.#read('heading');
  }

  set heading(heading) {
    this.#call('set_heading', ...numbers([heading], 1, 'a heading'));
  }

  /** A clip to loop, such as "swim". Null lets its state choose. */
  get gait() {
    return this.#link.text(this.#call('gait'));
  }

  set gait(gait) {
    this.#call('set_gait', gait ? this.#link.keep(String(gait)) : 0);
  }

  /** How far the briefest tap lifts it. */
  get minJumpRise() {
    return this.#read('minRise');
  }

  /** How far a held jump lifts it. */
  get maxJumpRise() {
    return this.#read('maxRise');
  }

  /** @returns {Readonly<CharacterSettings>} */
  get settings() {
    const values = this.#link.results(this.#call('settings'), SETTINGS.length);
    return /** @type {any} */ (Object.fromEntries(SETTINGS.map((name, index) => [name, values[index]])));
  }

  /**
   * Changes all of these or, if one is refused, none. Its size is the scene's to give.
   * @param {Partial<Omit<CharacterSettings, 'radius' | 'halfHeight'>>} changes
   */
  configure(changes) {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const first = this.#call('settings') / 8 + SIZES.length;
    for (const [name, value] of given) {
      this.#link.program.HEAPF64[first + indexAmong(TUNABLE, name)] = numbers([value], 1, name)[0];
    }
    const failure = this.#call('configure');
    if (failure) {
      throw this.#link.errorAt(failure);
    }
  }

  /** @param {string} field */
  #read(field) {
    return this.#link.results(this.#call('read') + 8 * FIELDS.indexOf(field), 1)[0];
  }
}
