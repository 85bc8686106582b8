// A view's events, and the console for the errors and warnings that nobody listens for.

import { indexAmong } from './checks.js';

export class Listeners {
  /** @type {Map<string, Set<Function>>} */
  #byType;
  /** @type {Set<{start: string}>} How the messages begin that a caller has just been thrown. */
  #thrown = new Set();

  /** @param {string[]} types */
  constructor(types) {
    this.#byType = new Map(types.map((type) => [type, new Set()]));
  }

  /**
   * @param {string} type
   * @param {Function} listener
   */
  add(type, listener) {
    indexAmong([...this.#byType.keys()], type);
    this.#byType.get(type)?.add(listener);
    return () => void this.#byType.get(type)?.delete(listener);
  }

  /** @param {string} type */
  has(type) {
    return Boolean(this.#byType.get(type)?.size);
  }

  clear() {
    this.#byType.forEach((listeners) => listeners.clear());
  }

  /**
   * @param {string} type
   * @param {unknown} event
   */
  emit(type, event) {
    const listeners = this.#byType.get(type);
    for (const listener of [...(listeners ?? [])]) {
      try {
        if (listeners?.has(listener)) {
          listener(event);
        }
      } catch (error) {
        reportError(error); // one listener's mistake stops neither the others nor the frames
      }
    }
  }

  /**
   * The engine logs a failure even when it returns it, so the console waits to see whether this one is thrown.
   * @param {'error' | 'warning'} type
   * @param {string} message
   */
  complain(type, message) {
    if (this.has(type)) {
      this.emit(type, { message });
      return;
    }
    setTimeout(() => {
      if (![...this.#thrown].some(({ start }) => message.startsWith(start))) {
        console[type === 'error' ? 'error' : 'warn'](`Diorama: ${message}`);
      }
    });
  }

  /** @param {string} start Of messages that the console need not repeat. */
  noteThrown(start) {
    const note = { start };
    this.#thrown.add(note);
    setTimeout(() => setTimeout(() => this.#thrown.delete(note)));
  }
}
