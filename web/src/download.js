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

/**
 * A file's reference to another, as a URL. Exporters write backslashes, and leave '#' and '?' unencoded.
 * @param {string} reference
 * @param {URL} base
 */
export function resolveReference(reference, base) {
  const path = reference.replace(/\\/g, '/').replace(/[#?\s]|%(?![0-9a-f]{2})/gi, encodeURIComponent);
  return new URL(`./${path}`, base);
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
export function refuseHtml(response, start) {
  const labelled = response.headers.get('content-type')?.startsWith('text/html');
  const text = new TextDecoder().decode(start.subarray(0, 256));
  if (/^\s*<(!doctype html|html)/i.test(text) || (labelled && /^\s*</.test(text))) {
    throw new DownloadError(STATUS.notFound, 'the server answered with an HTML page, so the file is probably missing');
  }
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
