// Fetches a whole file, with a limit, progress, and errors that name their cause.

import { STATUS } from './codes.js';

export class DownloadError extends Error {
  /**
   * @param {number} status A dio_status.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {Map<string, number>} How often each file that a registry watches has changed, by servedPath. */
export const stamps = new Map();
/** Whether the page comes from `dio serve`, which alone reports changes. */
export let following = false;

/**
 * A path as `dio serve` spells it.
 * @param {URL} url
 */
export function servedPath(url) {
  const decoded = url.pathname.replace(/\+/g, ' ').replace(/(%[0-9a-f]{2})+/gi, (run) => {
    return new TextDecoder().decode(Uint8Array.from(run.slice(1).split('%'), (byte) => parseInt(byte, 16)));
  });
  return decoded.replace(/;/g, '&');
}

/**
 * @param {URL} url
 * @param {AbortSignal} [signal]
 */
export async function request(url, signal) {
  const response = await fetch(url, { signal }).catch(() => {
    const hint = url.protocol === 'file:' ? 'serve the folder, with "dio serve"' : 'the network or CORS refused it';
    throw new DownloadError(STATUS.io, `cannot be fetched: ${hint}`);
  });
  const changes = url.origin === location.origin ? response.headers.get('x-dio-changes') : null;
  if (changes !== null && !following) {
    following = true;
    void import('./live.js').then((live) => live.follow(Number(changes)));
  }
  if (!response.ok) {
    const missing = response.status === 404 || response.status === 410;
    const cause = `the server answered HTTP ${response.status}`;
    throw new DownloadError(missing ? STATUS.notFound : STATUS.io, missing ? `file not found: ${cause}` : cause);
  }
  return response;
}

/**
 * Single-page hosts answer any unknown path with their index page, and a status of 200.
 * @param {Response} response
 * @param {Uint8Array} start The first bytes of its body.
 */
function refuseHtml(response, start) {
  const labelled = response.headers.get('content-type')?.startsWith('text/html');
  const text = new TextDecoder().decode(start.subarray(0, 256));
  if (/^\s*<(!doctype html|html)/i.test(text) || (labelled && /^\s*</.test(text))) {
    throw new DownloadError(STATUS.notFound, 'the server answered with an HTML page, so the file is probably missing');
  }
}

/**
 * The bytes of a module that was not streamed, because a host need not know its type.
 * @param {Response} response
 */
export async function wasmBytes(response) {
  const bytes = await response.arrayBuffer();
  refuseHtml(response, new Uint8Array(bytes));
  return bytes;
}

/**
 * @param {URL} url
 * @param {number} limit In bytes.
 * @param {AbortSignal} signal
 * @param {(loaded: number, total: number) => void} onProgress The total is zero if it is not known.
 * @returns {Promise<Uint8Array[]>} The file, in pieces.
 */
export async function download(url, limit, signal, onProgress) {
  const response = await request(url, signal);
  const total = Number(response.headers.get('content-length'));
  const reader = response.body?.getReader();
  const pieces = [];
  for (let loaded = 0; reader;) {
    if (Math.max(loaded, total) > limit) {
      void reader.cancel();
      throw new DownloadError(STATUS.limit, `the file is above the limit of ${limit / 2 ** 20} MiB`);
    }
    const { value } = await reader.read().catch(() => {
      throw new DownloadError(STATUS.io, `the download broke off after ${loaded} bytes`);
    });
    if (!value) {
      break;
    }
    if (loaded === 0) {
      refuseHtml(response, value);
    }
    pieces.push(value);
    loaded += value.length;
    onProgress(loaded, total);
  }
  return pieces;
}
