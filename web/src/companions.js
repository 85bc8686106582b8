// Addresses for the npm package, where the files that a model refers to may be Blobs.

import { Addresses } from './addresses.js';

/** @typedef {Record<string, Blob> | Iterable<File>} Files */

/**
 * A path however an exporter or a file system spelt it.
 * @param {string} path
 */
function plain(path) {
  const decoded = path.replace(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`_=${run}`).get('_') ?? run);
  return decoded
    .replace(/\\/g, '/')
    .replace(/^(\.\/)+/, '')
    .normalize()
    .toLowerCase();
}

/** @param {string} path */
const lastPart = (path) => path.slice(path.lastIndexOf('/') + 1);

export class Companions extends Addresses {
  /** @type {Map<string, {path: string, url: URL}[]>} By the name of the model that is loading. */
  #lent = new Map();
  #own;

  /** @param {Record<string, URL>} own Files of the engine's, which a bundler may have moved. */
  constructor(own) {
    super({});
    this.#own = own;
  }

  /**
   * Offers files to one load, until `release`.
   * @param {string} label
   * @param {Files} files
   * @returns {string} The name to load it under.
   */
  lend(label, files) {
    const entries =
      Symbol.iterator in files
        ? Array.from(files, (file) => /** @type {const} */ ([file.webkitRelativePath || file.name, file]))
        : Object.entries(files);
    if (!entries.every(([path, blob]) => typeof path === 'string' && blob instanceof Blob)) {
      throw new TypeError('files must be Files, or Blobs by their paths');
    }
    let name = label;
    for (let count = 2; this.#lent.has(name); count++) {
      name = `${label} (${count})`;
    }
    this.#lent.set(
      name,
      entries.map(([path, blob]) => ({ path: plain(path), url: new URL(URL.createObjectURL(blob)) })),
    );
    return name;
  }

  /** @param {string} name */
  release(name) {
    this.#lent.get(name)?.forEach(({ url }) => URL.revokeObjectURL(url.href));
    this.#lent.delete(name);
    super.release(name);
  }

  /**
   * A dropped file has lost its folder, or gained some, so its own name is enough when nothing fits better.
   * @param {string} path
   * @param {string | null} reference
   */
  locate(path, reference) {
    const files = (reference !== null && this.#lent.get(path)) || [];
    const wanted = plain(reference ?? '');
    const found =
      files.find((file) => file.path === wanted) ??
      files.find((file) => file.path.endsWith(`/${wanted}`)) ??
      files.find((file) => lastPart(file.path) === lastPart(wanted));
    return found?.url ?? (Object.hasOwn(this.#own, path) ? this.#own[path] : super.locate(path, reference));
  }
}
