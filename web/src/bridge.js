// Speaks the umicat:* protocol with the parent frame. docs/host.md describes the messages.

import { Capture } from './capture.js';

const PROTOCOL_VERSION = 1;
const SDK_VERSION = 'diorama/0.1.0';
const HELLO_EVERY_MS = 200;
const HELLO_FOR_MS = 5000;
const WARNING = 1;

/** A failure's code and message, or no code and the result as JSON. @typedef {{code: string | null, text: string}} Answer */

/** @param {unknown} value */
const isText = (value) => typeof value === 'string';

/** @param {unknown} value */
const isTextOrAbsent = (value) => isText(value ?? '');

/**
 * Throws for what JSON cannot hold. Half of a surrogate pair, as a cut in a model's text leaves, is replaced.
 * @param {unknown} value
 */
const toJson = (value) =>
  JSON.stringify(value, (_, item) => (typeof item === 'string' ? item.replace(/\p{Cs}/gu, '\ufffd') : item)) ?? 'null';

/** @param {any} message */
function readInit({ gameId, user, capabilities, realtimeUrl, locale }) {
  if (!isText(gameId) || gameId === '') {
    throw new TypeError('it has no gameId');
  }
  if ((user ?? null) !== null && !(isText(user.id) && [user.name, user.avatar].every(isTextOrAbsent))) {
    throw new TypeError('its user is not {id, name} or null');
  }
  if (!Array.isArray(capabilities ?? []) || ![...(capabilities ?? []), realtimeUrl, locale].every(isTextOrAbsent)) {
    throw new TypeError('its capabilities, realtimeUrl or locale are not text');
  }
  const player = user && { id: user.id, name: user.name, avatar: user.avatar };
  return toJson({ gameId, user: player, capabilities: capabilities?.filter(isText), realtimeUrl, locale });
}

/**
 * @param {any} message
 * @returns {Answer}
 */
function readResult({ ok, result, error }) {
  if (typeof ok !== 'boolean') {
    throw new TypeError('its ok is not true or false');
  }
  if (ok) {
    return { code: null, text: toJson(result) };
  }
  return {
    code: (isText(error?.code) && error.code) || 'HOST_ERROR',
    text: isText(error?.message) ? error.message : 'the host gave no reason',
  };
}

export class Bridge {
  #host;
  #capture;
  /** Anyone's, until the host has answered. */
  #origin = '*';
  /** @type {((init: string | null) => void) | null} */
  #endHandshake = null;
  /** @type {Map<string, (answer: Answer) => void>} By id. */
  #waiting = new Map();
  /** Keeps ids apart from those of a page that was in this frame before, or of another game on this page. */
  #idPrefix = Math.random().toString(36).slice(2);
  #calls = 0;

  /**
   * @param {import('./host.js').Host} host
   * @param {HTMLCanvasElement} canvas
   */
  constructor(host, canvas) {
    const { signal } = host;
    this.#host = host;
    this.#capture = new Capture(host, canvas, (message) => this.#post(message));
    addEventListener('message', (event) => this.#hear(event), { signal });
    signal.addEventListener('abort', () => {
      this.#endHandshake?.(null);
      this.#waiting.forEach((finish) => finish({ code: 'UNAVAILABLE', text: 'the game has ended' }));
    });
  }

  /** @returns {Promise<string | null>} The host's init message as JSON, or null if none comes. */
  greet() {
    return new Promise((resolve) => {
      // Counting hellos, not time, so that a page too busy to read its messages does not miss its host.
      let hellosLeft = HELLO_FOR_MS / HELLO_EVERY_MS;
      const hello = () =>
        hellosLeft-- > 0
          ? this.#post({ type: 'umicat:hello', protocolVersion: PROTOCOL_VERSION, sdkVersion: SDK_VERSION })
          : this.#endHandshake?.(null);
      const timer = setInterval(hello, HELLO_EVERY_MS);
      this.#endHandshake = (init) => {
        this.#endHandshake = null;
        clearInterval(timer);
        resolve(init);
      };
      hello();
    });
  }

  /**
   * @param {string} method
   * @param {string | null} params JSON.
   * @param {number} seconds
   * @returns {Promise<Answer>} It never rejects.
   */
  call(method, params, seconds) {
    return new Promise((resolve) => {
      const id = `${this.#idPrefix}-${++this.#calls}`;
      const finish = (/** @type {Answer} */ answer) => {
        this.#waiting.delete(id);
        clearTimeout(timer);
        resolve(answer);
      };
      const late = { code: 'TIMEOUT', text: `the host did not answer within ${Number(seconds.toPrecision(3))} s` };
      const timer = setTimeout(finish, seconds * 1000, late);
      this.#waiting.set(id, finish);
      try {
        this.#post({ type: 'umicat:rpc', id, method, ...(params !== null && { params: JSON.parse(params) }) });
      } catch (/** @type {any} */ error) {
        finish({ code: 'INVALID_ARGUMENT', text: error.message });
      }
    });
  }

  /** @param {object} message */
  #post(message) {
    parent.postMessage(message, this.#origin);
  }

  /** @param {MessageEvent} event */
  #hear({ source, origin, data }) {
    if (source !== parent) {
      return;
    }
    const type = isText(data) ? data : data?.type;
    try {
      if (type === 'umicat:init') {
        this.#hearInit(data, origin);
      } else if (type === 'umicat:rpc.result') {
        this.#hearResult(data);
      } else if (!isText(type)) {
        throw new TypeError('it has no type');
      } else if (!this.#capture.hear(type) && type.startsWith('umicat:')) {
        throw new TypeError('its type is unknown');
      }
    } catch (/** @type {any} */ error) {
      const what = isText(type) ? JSON.stringify(type.slice(0, 60)) : 'a message';
      this.#host.log(WARNING, `Ignored ${what} from the host: ${error.message}`);
    }
  }

  /**
   * @param {any} message
   * @param {string} origin
   */
  #hearInit(message, origin) {
    const init = readInit(message);
    if (!this.#endHandshake) {
      return; // a host answers each hello that it hears
    }
    if (message.protocolVersion !== PROTOCOL_VERSION) {
      const theirs = toJson(message.protocolVersion).slice(0, 20);
      this.#host.log(WARNING, `The host speaks protocol ${theirs}, and this game speaks ${PROTOCOL_VERSION}`);
    }
    this.#origin = origin === 'null' ? '*' : origin; // a sandboxed page has none that can be named
    this.#endHandshake(init);
  }

  /** @param {any} message */
  #hearResult(message) {
    if (!isText(message.id)) {
      throw new TypeError('it has no id');
    }
    this.#waiting.get(message.id)?.(readResult(message));
  }
}
