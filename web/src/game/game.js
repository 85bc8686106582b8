import { checkRange, numbers, quaternion } from '../checks.js';
import { DioramaError } from '../errors.js';
import { View } from '../view.js';
import { Actions } from './actions.js';
import { Dialogue } from './dialogue.js';
import { Physics } from './physics.js';
import { HostServices } from './services.js';
import { Sound } from './sound.js';

/** @typedef {import('../entity.js').Vec3} Vec3 */
/** @typedef {import('./entity.js').GameEntity} GameEntity */

/**
 * @typedef {object} SceneOptions
 * @property {string} [scene] An id, listed in the manifest or not. By default its initial scene, or for the first
 *   load the one that the page's address names.
 * @property {string | URL} [assetBase] The web root, which model paths start from. By default the folder above the
 *   manifest's.
 * @property {boolean} [design] Draw it as authored: no bodies, characters or clips. By default as the address says.
 * @property {boolean} [silent] Without the manifest's music and the player's own footsteps and jumps.
 */

/**
 * @typedef {object} Contact
 * @property {'begin' | 'end' | 'enter' | 'exit'} kind Bodies begin and end touching; things enter and exit sensors.
 * @property {GameEntity | null} a The sensor or the character, if there is one. Null once it has been removed.
 * @property {GameEntity | null} b
 * @property {Vec3} point Where it began.
 * @property {Vec3} normal Out of `b`.
 * @property {number} impulse Newton seconds in the first tick; zero with a character or a sensor.
 */

/**
 * A frame reads input, runs as many ticks as are due, and then has its `frame` event, with everything in its place.
 * @typedef {object} PlayEvents
 * @property {{seconds: number}} tick Sixty times a second: after the player is steered, and before anything moves.
 * @property {Contact} contact At the end of a tick.
 */

/** @typedef {import('../view.js').Events<GameEntity> & PlayEvents} GameEvents */

/**
 * @typedef {object} Boom
 * @property {number} yaw Radians about Y; at zero the camera is on the player's +Z side.
 * @property {number} pitch Radians above the level.
 * @property {number} length
 */

const [TICK, CONTACT, FRAME] = [0, 1, 2]; // js_news
const CONTACT_KINDS = ['begin', 'end', 'enter', 'exit']; // dio_contact_kind

/**
 * A view that plays scene3d scenes. Get one from `mountGame`.
 * @extends {View<GameEntity, GameEvents>}
 */
export class Game extends View {
  #link;
  #canvas;
  #playing = false;
  #paused = false;
  #loads = 0;
  /** @type {string[]} */
  #scenes = [];
  /** @type {(choice: number) => void} */
  #onAnswer = () => {};

  /**
   * @param {import('../link.js').Link} link
   * @param {HTMLCanvasElement} canvas
   */
  constructor(link, canvas) {
    super(link, canvas);
    this.#link = link;
    this.#canvas = canvas;
    /** @readonly */
    this.input = new Actions(link);
    /** @readonly */
    this.physics = new Physics(link);
    /** @readonly */
    this.audio = new Sound(link);
    /** @readonly */
    this.host = new HostServices(link);
    /** @readonly */
    this.dialogue = new Dialogue(link, this.input, (onAnswer) => (this.#onAnswer = onAnswer));
    link.cameraPlaced = true;
    link.program.listener = (news, value, details) => link.callBack(() => this.#hear(news, value, details));
  }

  /**
   * Loads a scene, and plays it in place of the one before, which carries on if the files have a mistake.
   * @param {string | URL} address Of a manifest, or of a scene file beside its manifest.json.
   * @param {SceneOptions} [options]
   * @returns {Promise<void>} Rejects with every problem, or as "superseded" if another load has begun since.
   */
  async loadScene(address, { scene, assetBase, design = this.host.designMode, silent = false } = {}) {
    if (typeof address !== 'string' && !(address instanceof URL)) {
      throw new TypeError('loadScene needs a URL');
    }
    const link = this.#link;
    const load = ++this.#loads;
    const id = scene ?? (this.#playing ? null : this.host.scene);
    const level = link.call('level_open', String(address), id, assetBase === undefined ? null : String(assetBase));
    await link.whenLoaded('level', level, () => {
      if (load !== this.#loads) {
        throw new DioramaError('superseded', `${address}: another scene has been asked for since`);
      }
      const failure = link.call('game_start', level, Boolean(design), Boolean(silent));
      this.#playing = !failure;
      this.#scenes = link.texts((index) => link.call('level_scene_id', level, index));
      link.prune();
      if (failure) {
        throw link.errorAt(failure);
      }
    });
    if (window.top === window && document.activeElement === document.body) {
      this.#canvas.focus({ preventScroll: true }); // for the keys, unless that would take them from something else
    }
  }

  /** The ids of the manifest's scenes. */
  get scenes() {
    return [...this.#scenes];
  }

  /** @returns {GameEntity | null} The follow camera's target. Null with another camera, and in design mode. */
  get player() {
    return this.#playing ? this.#link.entity(this.#link.call('game_player')) : null;
  }

  /**
   * The scene's entities and their copies.
   * @param {string} [tag] Only those whose authored `name` this is.
   */
  entities(tag) {
    /** @type {GameEntity[]} */
    const found = [];
    const wanted = tag === undefined ? null : String(tag);
    for (let handle = 0; this.#playing && (handle = this.#link.call('game_next', wanted, handle));) {
      found.push(this.#link.entity(handle));
    }
    return found;
  }

  /**
   * Makes a visible copy of an authored entity, with its body or character but not its children.
   * @param {string} id
   * @param {Vec3} position
   * @param {import('../entity.js').Rotation} [rotation]
   * @returns {GameEntity}
   */
  spawn(id, position, rotation = 0) {
    this.#expectScene();
    const handle = this.#link.call(
      'game_spawn',
      String(id),
      ...numbers(position, 3, 'a position'),
      ...quaternion(rotation),
    );
    if (!handle) {
      throw this.#link.loggedError('not_found');
    }
    return this.#link.entity(handle);
  }

  /** @returns {Boom | null} The follow camera's arm. Aim any other camera with `setCamera`. */
  get boom() {
    const pointer = this.#playing && this.#link.call('get_boom');
    const [yaw, pitch, length] = pointer ? this.#link.vector(pointer) : [0, 0, 0];
    return pointer ? { yaw, pitch, length } : null;
  }

  /** @param {Partial<Boom>} changes */
  setBoom(changes) {
    const now = this.boom;
    if (!now) {
      throw new DioramaError('argument', 'there is no follow camera');
    }
    const { yaw = now.yaw, pitch = now.pitch, length = now.length } = changes;
    checkRange({ length }, 0);
    this.#link.call('set_boom', ...numbers([yaw, pitch], 2, 'yaw and pitch'), length);
  }

  /** While it is, frames run no ticks. Clips, sound and the `frame` event carry on. */
  get paused() {
    return this.#paused;
  }

  set paused(paused) {
    this.#link.call('game_pause', Boolean(paused));
    this.#paused = Boolean(paused);
  }

  /** Runs ticks now, without drawing: for a paused game's tests. Not for a listener to call. */
  step(ticks = 1) {
    checkRange({ ticks }, 0);
    this.#expectScene();
    if (this.#link.calledBack) {
      throw new DioramaError('argument', 'step cannot be called from a frame, tick or contact listener');
    }
    for (let tick = 0; tick < ticks && !this.disposed; tick++) {
      this.#link.call('game_step');
    }
  }

  #expectScene() {
    if (!this.#playing) {
      throw new DioramaError('argument', 'no scene has been loaded');
    }
  }

  /**
   * @param {number} news
   * @param {number} value
   * @param {number} details
   */
  #hear(news, value, details) {
    const link = this.#link;
    if (news === TICK || news === FRAME) {
      if (value > 0) {
        link.listeners.emit(news === TICK ? 'tick' : 'frame', { seconds: value }); // a screenshot's frame takes no time
      }
    } else if (news !== CONTACT) {
      this.#onAnswer(value);
    } else if (link.listeners.has('contact')) {
      const [a, b, impulse] = link.results(details, 3);
      const [point, normal] = [link.vector(details, 3), link.vector(details, 6)];
      const kind = CONTACT_KINDS[value];
      link.listeners.emit('contact', { kind, a: link.entity(a), b: link.entity(b), point, normal, impulse });
    }
  }
}
