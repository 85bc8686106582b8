// Where files are. The C side knows a file by a name, which it shares models by and puts in messages.

import { STATUS } from './codes.js';
import { DownloadError } from './download.js';

const LONGEST_NAME = 160; // a message must have room for its cause

/** @param {string} address */
function parse(address) {
  try {
    return new URL(address, address ? document.baseURI : undefined); // an empty one would mean the page
  } catch {
    throw new TypeError(`"${address.slice(0, LONGEST_NAME)}" is not a URL`);
  }
}

export class Addresses {
  /** @type {Map<string, string>} From each name given out to its URL, which is empty once forgotten. */
  #named = new Map();
  #stored;

  /** @param {Record<string, string>} stored The names under which an export stored files. */
  constructor(stored) {
    this.#stored = stored;
  }

  /**
   * A short name for what the address means now: the same for the same URL, and another for any other.
   * @param {string} address
   * @param {string} [shown] What messages call it.
   */
  name(address, shown = address) {
    const { href, protocol } = parse(address);
    const cut = shown.length > LONGEST_NAME ? `${shown.slice(0, LONGEST_NAME)}...` : shown;
    const label = protocol === 'data:' ? 'data URL' : cut;
    let name = label;
    for (let count = 2; (this.#named.get(name) ?? href) !== href; count++) {
      name = `${label} (${count})`;
    }
    this.#named.set(name, href);
    return name;
  }

  /** @param {File} file One of the user's. The prefix keeps it apart from the site's own files. */
  nameFile(file) {
    return this.name(URL.createObjectURL(file), `dropped ${file.name}`);
  }

  /**
   * Call when a load is over. A data URL is as large as its file, so it is not kept.
   * @param {string} name
   */
  release(name) {
    if (this.#named.get(name)?.startsWith('data:')) {
      this.#named.set(name, '');
    }
  }

  /**
   * @param {string} path
   * @param {string | null} reference What the file at `path` refers to, or null for that file itself.
   */
  locate(path, reference) {
    if (path.startsWith('dio:')) {
      return new URL(path.slice('dio:'.length), import.meta.url); // a file of the engine's own
    }
    const name = reference ?? path;
    if (Object.hasOwn(this.#stored, name)) {
      return new URL(this.#stored[name], document.baseURI);
    }
    const url = new URL(this.#named.get(path) ?? path, document.baseURI);
    if (reference === null) {
      return url;
    }
    if (url.protocol === 'blob:' || url.protocol === 'data:') {
      throw new DownloadError(STATUS.notFound, `a ${url.protocol} URL has no folder to find other files in`);
    }
    // Exporters write backslashes, and leave '#' and '?' unencoded.
    const relative = reference.replace(/\\/g, '/').replace(/[#?\s]|%(?![0-9a-f]{2})/gi, encodeURIComponent);
    return new URL(`./${relative}`, url);
  }
}
