import { numbers, quaternion } from '../checks.js';
import { Entity } from '../entity.js';
import { DioramaError } from '../errors.js';
import { Animator } from './animator.js';
import { Body } from './body.js';
import { Character } from './character.js';

/** An entity of a game's. Its `name` is its authored id, and the `position` of a character is at its feet. */
export class GameEntity extends Entity {
  #link;
  #handle;
  /** @type {{character?: Character, animator?: Animator, body?: Body}} */
  #parts = {};

  /**
   * @param {import('../link.js').Link} link
   * @param {number} handle
   */
  constructor(link, handle) {
    super(link, handle);
    this.#link = link;
    this.#handle = handle;
  }

  /** @returns {this} The scene's entity that this is part of, such as a picked mesh's. */
  get owner() {
    return this.#link.entity(this.#call('authored_of')) ?? super.owner;
  }

  /** The `name` that it was authored with, which others may share; or "". */
  get tag() {
    return this.#link.text(this.#call('tag_of')) ?? '';
  }

  /** @returns {any} A copy of its authored `data`, or null. */
  get data() {
    return JSON.parse(this.#link.text(this.#call('data_of')) ?? 'null');
  }

  /** Null unless it is the player, or was authored with a `character`. */
  get character() {
    return this.#call('has_character') ? (this.#parts.character ??= new Character(this.#link, this.#handle)) : null;
  }

  /** Null unless its model has clips. Once it has been asked for, it chooses them. */
  get animator() {
    return this.#call('has_animator') ? (this.#parts.animator ??= new Animator(this.#link, this.#handle)) : null;
  }

  /** Null unless it has a collider. A character has none. */
  get body() {
    return this.#call('has_body') ? (this.#parts.body ??= new Body(this.#link, this.#handle)) : null;
  }

  /**
   * Puts it, with its body or character, somewhere in the world at once and at rest. `moveTo` moves only what is drawn.
   * @param {import('../entity.js').Vec3} position
   * @param {import('../entity.js').Rotation} [rotation] Without one, it keeps its own.
   */
  teleport(position, rotation) {
    const turn = rotation === undefined ? [0, 0, 0, 0] : quaternion(rotation);
    if (!this.#call('teleport', ...numbers(position, 3, 'a position'), ...turn)) {
      throw new DioramaError('argument', `"${this.name}" is not one of the scene's own entities`);
    }
    return this;
  }

  /**
   * Hangs it on another, and takes away its body.
   * @param {GameEntity} holder
   * @param {string} socket One that the manifest gives the holder's model, or a bone.
   */
  attachToSocket(holder, socket) {
    const handles = [this.#handle, this.#link.handleOf(holder)];
    if (!handles.every((handle) => this.#link.callOn(handle, 'authored_of') === handle)) {
      throw new DioramaError('argument', "only the scene's own entities hang on sockets");
    }
    if (!this.#call('attach', handles[1], String(socket))) {
      throw this.#link.loggedError('not_found');
    }
    return this;
  }

  /**
   * @param {string} name
   * @param {import('../link.js').Argument[]} args
   */
  #call(name, ...args) {
    return this.#link.callOn(this.#handle, name, ...args);
  }
}
