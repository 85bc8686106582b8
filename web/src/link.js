// What the package's classes share of a running program: calls into web/bindings/, entities, loads and errors.

import { Companions } from './companions.js';
import { DioramaError } from './errors.js';
import { Listeners } from './listeners.js';

const [LOAD_PENDING, LOAD_READY] = [1, 2]; // dio_load_state

/** @typedef {number | boolean | string | null} Argument */
/** @typedef {import('./entity.js').Entity} Entity */

/**
 * What tells the viewer's program from the game's.
 * @typedef {object} Edition
 * @property {import('./runner.js').Wasm} wasm
 * @property {string[]} events
 * @property {new (link: Link, handle: number) => Entity} Entity
 * @property {Record<string, URL>} files Of the engine's own.
 */

export class Link {
  /** @type {import('./runner.js').Runner} */
  runner = /** @type {any} */ (null);
  listeners;
  addresses;
  cameraPlaced = false;

  #edition;
  /** @type {DioramaError | null} Why the program is over, once it is. */
  #ending = null;
  /** Whether the program is in the middle of a call, and waits for a listener. */
  #calledBack = false;
  /** @type {Map<number, Entity>} So that one entity is always one object. */
  #entities = new Map();
  /** @type {WeakMap<Entity, number>} */
  #handles = new WeakMap();
  /** @type {Set<() => void>} */
  #waiting = new Set();
  /** @type {Map<string, number>} */
  #kept = new Map();

  /** @param {Edition} edition */
  constructor(edition) {
    this.#edition = edition;
    this.listeners = new Listeners(edition.events);
    this.addresses = new Companions(edition.files);
  }

  /** @param {import('./runner.js').Runner} runner */
  attach(runner) {
    this.runner = runner;
    runner.host.addresses = this.addresses;
    runner.afterLoading = () => this.recheck();
  }

  /**
   * @param {string} type
   * @param {any} detail
   */
  hear(type, detail) {
    if (type === 'log' && detail.severity !== 'info') {
      this.listeners.complain(detail.severity, detail.message);
    } else if (type === 'end' && detail && this.runner) {
      this.#ending ??= new DioramaError('crashed', detail.message);
      this.recheck();
      this.listeners.complain('error', detail.message);
    } else {
      this.listeners.emit(type, detail);
    }
  }

  get disposed() {
    return this.#ending !== null || this.runner.host.signal.aborted;
  }

  get calledBack() {
    return this.#calledBack;
  }

  dispose() {
    this.#ending ??= new DioramaError('disposed', 'this view has been disposed of');
    this.listeners.clear();
    if (this.#calledBack) {
      queueMicrotask(() => this.dispose());
      return;
    }
    const leaked = this.runner.stop();
    this.recheck();
    this.#entities.clear();
    console.assert(leaked === 0, `Diorama left ${leaked} bytes allocated`);
  }

  // ---- Calls ----

  get program() {
    if (this.#ending) {
      throw this.#ending;
    }
    return this.runner.program;
  }

  /**
   * @param {string} name
   * @param {Argument[]} args
   * @returns {number}
   */
  call(name, ...args) {
    const { program } = this;
    const index = args.findIndex((arg) => typeof arg === 'string');
    if (index < 0) {
      return program[`_js_${name}`](...args.map(Number));
    }
    return this.runner.host.withString(String(args[index]), (pointer) =>
      this.call(name, ...args.map((arg, at) => (at === index ? pointer : arg))),
    );
  }

  /**
   * Runs what the program has called for from inside a frame.
   * @param {() => void} listen
   */
  callBack(listen) {
    this.#calledBack = true;
    try {
      listen();
    } finally {
      this.#calledBack = false;
    }
  }

  /** @param {number} pointer */
  text(pointer) {
    return pointer ? this.program.UTF8ToString(pointer) : null;
  }

  /** @param {(index: number) => number} pointerAt Gives zero past the end. */
  texts(pointerAt) {
    /** @type {string[]} */
    const list = [];
    for (let text; (text = this.text(pointerAt(list.length))) !== null;) {
      list.push(text);
    }
    return list;
  }

  /**
   * The address of a copy that lasts as long as the program.
   * @param {string} text
   */
  keep(text) {
    if (!this.#kept.has(text)) {
      const size = this.program.lengthBytesUTF8(text) + 1;
      const pointer = this.allocate(size);
      this.program.stringToUTF8(text, pointer, size);
      this.#kept.set(text, pointer);
    }
    return this.#kept.get(text) ?? 0;
  }

  /** @param {number} size */
  allocate(size) {
    const pointer = this.program._malloc(size);
    if (!pointer) {
      throw new DioramaError('out_of_memory', `out of memory for ${size} bytes`);
    }
    return pointer;
  }

  /**
   * @param {number} pointer
   * @param {number} count
   */
  results(pointer, count) {
    return Array.from(this.program.HEAPF64.subarray(pointer / 8, pointer / 8 + count));
  }

  /**
   * @param {number} pointer
   * @param {number} first Of the results.
   */
  vector(pointer, first = 0) {
    return /** @type {import('./entity.js').Vec3} */ (this.results(pointer + 8 * first, 3));
  }

  /**
   * @param {number} pointer From js_pick or js_cast.
   * @returns {import('./view.js').Hit<any> | null}
   */
  hit(pointer) {
    if (!pointer) {
      return null;
    }
    const [handle, distance] = this.results(pointer, 2);
    return {
      entity: this.entity(handle),
      position: this.vector(pointer, 2),
      normal: this.vector(pointer, 5),
      distance,
    };
  }

  // ---- Errors ----

  /** @param {number} pointer To a dio_error. */
  errorAt(pointer) {
    const code = /** @type {import('./errors.js').ErrorCode} */ (this.text(this.call('error_code', pointer)));
    return this.#toThrow(new DioramaError(code, this.text(this.call('error_message', pointer)) ?? ''));
  }

  /**
   * For a call that says why it failed only in the log.
   * @param {import('./errors.js').ErrorCode} code
   */
  loggedError(code) {
    return this.#toThrow(new DioramaError(code, this.runner.lastMessage));
  }

  /**
   * @param {DioramaError} error
   * @param {string} start Of what the engine has logged about it.
   */
  #toThrow(error, start = error.message) {
    this.listeners.noteThrown(start);
    return error;
  }

  /** @param {number} report The address of a dio_report, or zero. */
  #loadError(report) {
    /** @type {{file: string, problems: import('./errors.js').Problem[]} | null} */
    const found = JSON.parse(this.text(this.call('report_json', report)) ?? 'null');
    const errors = found?.problems.filter(({ severity }) => severity === 'error') ?? [];
    if (!found || errors.length === 0) {
      return this.errorAt(this.call('assets_error'));
    }
    const lines = errors.map(({ place, cause }) => [found.file, place, cause].filter(Boolean).join(': '));
    return this.#toThrow(new DioramaError(errors[0].status, lines.join('\n'), found.problems), `${found.file}: `);
  }

  // ---- Entities ----

  /**
   * @param {number} handle
   * @returns {any} One of the edition's entities, or null for zero.
   */
  entity(handle) {
    if (handle && !this.#entities.has(handle)) {
      const entity = new this.#edition.Entity(this, handle);
      this.#entities.set(handle, entity);
      this.#handles.set(entity, handle);
    }
    return this.#entities.get(handle) ?? null;
  }

  /** @param {Entity | null | undefined} entity */
  handleOf(entity) {
    const handle = entity ? this.#handles.get(entity) : 0;
    if (handle === undefined) {
      throw new DioramaError('argument', 'that entity belongs to another view');
    }
    return handle;
  }

  /**
   * Calls a function that takes an entity first.
   * @param {number} handle
   * @param {string} name
   * @param {Argument[]} args
   */
  callOn(handle, name, ...args) {
    if (!this.call('alive', handle)) {
      throw new DioramaError('removed', 'this entity has been removed');
    }
    return this.call(name, handle, ...args);
  }

  /** Forgets the entities that are gone. */
  prune() {
    for (const handle of this.#entities.keys()) {
      if (!this.call('alive', handle)) {
        this.#entities.delete(handle);
      }
    }
  }

  // ---- Waiting ----

  /** Has each `until` look again. */
  recheck() {
    this.#waiting.forEach((check) => check());
  }

  /**
   * Looks whenever loads may have moved on.
   * @template T
   * @param {() => T} look
   * @returns {Promise<NonNullable<T>>} What it first finds that is not falsy. Rejects if the program ends.
   */
  async until(look) {
    await null; // a listener may be the caller, and a frame cannot be entered twice
    return new Promise((resolve, reject) => {
      const check = () => {
        const found = !this.#ending && look();
        if (found || this.#ending) {
          this.#waiting.delete(check);
          found ? resolve(found) : reject(this.#ending);
        }
      };
      this.#waiting.add(check);
      this.#ending ? check() : this.runner.load();
    });
  }

  /**
   * Waits for an asset, uses it, and releases it.
   * @template T
   * @param {'model' | 'level' | 'sound'} kind
   * @param {number} handle
   * @param {() => T} use
   */
  async whenLoaded(kind, handle, use) {
    try {
      await this.until(() => this.call(`${kind}_state`, handle) !== LOAD_PENDING);
      if (this.call(`${kind}_state`, handle) !== LOAD_READY) {
        throw this.#loadError(this.call(`${kind}_report`, handle));
      }
      return use();
    } finally {
      if (!this.disposed) {
        this.call(`${kind}_release`, handle);
      }
    }
  }

  /**
   * Has the runner draw, as soon as no frame is under way.
   * @template T
   * @param {(runner: import('./runner.js').Runner) => Promise<T>} draw
   */
  async drawing(draw) {
    if (this.#calledBack) {
      await null;
    }
    try {
      return await draw(this.runner);
    } catch (/** @type {any} */ error) {
      throw error instanceof RangeError
        ? error
        : (this.#ending ?? this.#toThrow(new DioramaError('graphics', error.message)));
    }
  }
}
