import { numbers, placeOrNone, quaternion } from '../checks.js';
import { DioramaError } from '../errors.js';
import { partCaller } from './part.js';

/** @typedef {import('../entity.js').Vec3} Vec3 */

/** An entity's rigid body. Vectors are in the world's axes. */
export class Body {
  #link;
  #handle;
  #call;

  /**
   * @param {import('../link.js').Link} link
   * @param {number} handle
   */
  constructor(link, handle) {
    this.#link = link;
    this.#handle = handle;
    this.#call = partCaller(link, handle, 'body');
  }

  get velocity() {
    return this.#link.vector(this.#call('read'));
  }

  set velocity(velocity) {
    this.#demand('dynamic or kinematic', 'set_velocity', ...numbers(velocity, 3, 'a velocity'));
  }

  /** Radians a second about each axis. */
  get spin() {
    return this.#link.vector(this.#call('read'), 3);
  }

  set spin(spin) {
    this.#demand('dynamic or kinematic', 'set_spin', ...numbers(spin, 3, 'a spin'));
  }

  get asleep() {
    return Boolean(this.#link.results(this.#call('read'), 7)[6]);
  }

  /**
   * @param {Vec3} impulse Newton seconds.
   * @param {Vec3} [at] By default, its centre of mass.
   */
  applyImpulse(impulse, at) {
    this.#demand('dynamic', 'push', true, ...numbers(impulse, 3, 'an impulse'), ...placeOrNone(at));
  }

  /**
   * Acts through the next tick alone, as a torque does.
   * @param {Vec3} force
   * @param {Vec3} [at]
   */
  applyForce(force, at) {
    this.#demand('dynamic', 'push', false, ...numbers(force, 3, 'a force'), ...placeOrNone(at));
  }

  /** @param {Vec3} torque */
  applyTorque(torque) {
    this.#demand('dynamic', 'twist', ...numbers(torque, 3, 'a torque'));
  }

  /**
   * From a `tick` listener: a kinematic body travels there in this tick, and carries its riders.
   * @param {Vec3} position
   * @param {import('../entity.js').Rotation} [rotation] Without one, it keeps its own.
   */
  moveTo(position, rotation) {
    const turn = rotation === undefined ? [0, 0, 0, 0] : quaternion(rotation);
    this.#demand('kinematic', 'move', ...numbers(position, 3, 'a position'), ...turn);
  }

  /**
   * @param {string} kind Of the bodies that can do it.
   * @param {string} name
   * @param {import('../link.js').Argument[]} args
   */
  #demand(kind, name, ...args) {
    if (!this.#call(name, ...args)) {
      throw new DioramaError('argument', `the body of "${this.#link.entity(this.#handle).name}" is not ${kind}`);
    }
  }
}
