// The page that hosts a game, through diorama/host.h. docs/host.md is the manual.

import { checkRange } from '../checks.js';

/**
 * All of it is the host's or the player's own text, so show it with `textContent`.
 * @typedef {object} Identity
 * @property {boolean} hosted
 * @property {string} gameId "standalone" with no host.
 * @property {string} locale
 * @property {{id: string, name: string, avatar: string | null} | null} user Null when nobody is signed in.
 * @property {string | null} realtimeUrl
 */

/** A call to the host, or to the browser's storage in its place, that failed. */
export class HostError extends Error {
  name = 'HostError';

  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    /** Such as "TIMEOUT", "VERSION_MISMATCH" or "UNAVAILABLE". A host may have its own. @readonly */
    this.code = code;
  }
}

/**
 * @param {import('../link.js').Link} link
 * @param {number} call
 * @returns {Promise<any>}
 */
async function resultOf(link, call) {
  if (!call) {
    throw new HostError('OUT_OF_MEMORY', 'out of memory');
  }
  await link.until(() => link.call('host_reply', call));
  const [code, message, json] = link.vector(link.call('host_reply', call)).map((pointer) => link.text(pointer));
  link.call('host_release', call);
  if (code) {
    throw new HostError(code, message ?? '');
  }
  return JSON.parse(json ?? 'null');
}

/** Keys and JSON values. A value's version is 1 when first set, and one more after each change. */
export class Shelf {
  #link;
  #name;

  /**
   * @param {import('../link.js').Link} link
   * @param {'saves' | 'gameData'} name
   */
  constructor(link, name) {
    this.#link = link;
    this.#name = name;
  }

  /**
   * @template [Value=unknown]
   * @param {string} key
   * @returns {Promise<{value: Value | null, version: number}>} Null and zero if it is not set.
   */
  async get(key) {
    const result = await this.#ask('get', { key });
    return { value: result?.value ?? null, version: result?.version ?? 0 };
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @param {{ifVersion?: number}} [options] Fail with "VERSION_MISMATCH" unless it still has this version.
   * @returns {Promise<number>} Its new version, or zero from a host that keeps none.
   */
  async set(key, value, { ifVersion } = {}) {
    checkRange({ ifVersion }, 0, Number.MAX_SAFE_INTEGER);
    const shelf = this.#name === 'saves' ? 0 : 1; // dio_shelf
    const text = typeof key === 'string' ? key : null;
    const call = this.#link.call('host_set', shelf, text, JSON.stringify(value) ?? null, ifVersion ?? -1);
    return (await resultOf(this.#link, call))?.version ?? 0;
  }

  /**
   * @param {string} key
   * @returns {Promise<boolean>} False if it was not set.
   */
  async delete(key) {
    return (await this.#ask('delete', { key }))?.deleted ?? true;
  }

  /** @returns {Promise<string[]>} */
  async list() {
    return (await this.#ask('list', {}))?.keys ?? [];
  }

  /**
   * @param {string} verb
   * @param {object} params
   */
  #ask(verb, params) {
    return resultOf(this.#link, this.#link.call('host_call', `${this.#name}.${verb}`, JSON.stringify(params), 0));
  }
}

/** With no host, saves are kept in the browser, and a call that needs one rejects with the code "UNAVAILABLE". */
export class HostServices {
  #link;

  /** @param {import('../link.js').Link} link */
  constructor(link) {
    this.#link = link;
    /** This player's, for this game. @readonly */
    this.saves = new Shelf(link, 'saves');
    /** Shared by all who play it. @readonly */
    this.gameData = new Shelf(link, 'gameData');
  }

  /** Whether the page's address asks for the authored scene, with no play and no saves. */
  get designMode() {
    return Boolean(this.#link.call('host_design_mode'));
  }

  /** The scene that the page's address names, or null. */
  get scene() {
    return this.#link.text(this.#link.call('host_scene'));
  }

  /** @returns {Promise<Identity>} In a frame whose parent never answers, it takes five seconds. */
  async identity() {
    const link = this.#link;
    const { id, name, avatar, ...rest } = JSON.parse(await link.until(() => link.text(link.call('host_identity'))));
    return { ...rest, user: id === null ? null : { id, name, avatar } };
  }

  /**
   * Whether the host listed a capability, such as "realtime".
   * @param {string} capability
   */
  async can(capability) {
    await this.identity();
    return Boolean(this.#link.call('host_can', String(capability)));
  }

  /**
   * Asks the host's language model. A refusal rejects with the host's reason, such as "SIGN_IN_REQUIRED".
   * @param {string} prompt
   * @param {{maxTokens?: number}} [options]
   * @returns {Promise<string>}
   */
  async complete(prompt, { maxTokens = 0 } = {}) {
    checkRange({ maxTokens }, 0, 2 ** 31 - 1);
    const result = await resultOf(this.#link, this.#link.call('host_complete', String(prompt), maxTokens));
    return typeof result?.text === 'string' ? result.text : '';
  }

  /**
   * A token for one connection to the identity's `realtimeUrl`.
   * @param {string} [purpose]
   * @returns {Promise<{token: string, expiresAt?: number}>}
   */
  async realtimeToken(purpose) {
    return resultOf(this.#link, this.#link.call('host_token', purpose === undefined ? null : String(purpose)));
  }

  /**
   * Any method of the host's.
   * @template [Result=unknown]
   * @param {string} method
   * @param {unknown} [params] Whatever JSON can hold.
   * @param {{timeout?: number}} [options] In seconds.
   * @returns {Promise<Result>}
   */
  async call(method, params, { timeout = 10 } = {}) {
    checkRange({ timeout }, 0.001);
    return resultOf(this.#link, this.#link.call('host_call', String(method), JSON.stringify(params) ?? null, timeout));
  }
}
