// A static host on loopback that answers range requests, and can be slow or unreliable on purpose.
// node map-server.js FOLDER OPTIONS-AS-JSON FILE writes its URL to FILE, and serves until it is terminated.

import { closeSync, existsSync, openSync, readSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

import { stop } from './stop.js';
import { TYPES } from './types.js';

/**
 * @typedef {object} Conditions
 * @property {number} [latencyMs]
 * @property {number} [bytesPerSecond] For all requests together.
 * @property {number} [failEvery] So many requests for a run's files apart, a new one gets a 503 or a broken connection.
 * @property {string} [downWhile] While this file exists, every answer is a 503.
 * @property {boolean} [ranges] False ignores them.
 * @property {string} [fallback] HTML for every missing file.
 */

/**
 * @param {string} file
 * @param {number} start
 * @param {number} length
 */
function readRange(file, start, length) {
  const [bytes, descriptor] = [Buffer.alloc(length), openSync(file, 'r')];
  readSync(descriptor, bytes, 0, length, start);
  closeSync(descriptor);
  return bytes;
}

/**
 * @param {string} file
 * @param {string | undefined} range
 * @param {string | undefined} fallback
 * @returns {[number, Record<string, string>, Buffer]}
 */
function answer(file, range, fallback) {
  const info = statSync(file, { throwIfNoEntry: false });
  if (!info?.isFile()) {
    return [fallback ? 200 : 404, { 'content-type': 'text/html' }, Buffer.from(fallback ?? '')];
  }
  const [, first, last] = (/^bytes=(\d+)-(\d+)$/.exec(range ?? '') ?? []).map(Number);
  if (first === undefined) {
    return [200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' }, readRange(file, 0, info.size)];
  }
  const end = Math.min(last, info.size - 1);
  return first > end
    ? [416, {}, Buffer.alloc(0)]
    : [206, { 'content-range': `bytes ${first}-${end}/${info.size}` }, readRange(file, first, end - first + 1)];
}

/**
 * @param {string} folder
 * @param {Conditions} [conditions]
 */
export async function serveMap(folder, conditions = {}) {
  const { latencyMs = 0, bytesPerSecond = Infinity, failEvery = Infinity, ranges = true, fallback } = conditions;
  const failed = new Set();
  let [requests, lineFreeAt] = [0, 0];
  const server = createServer({ noDelay: true }, async (request, response) => {
    const path = normalize(new URL(request.url ?? '', 'http://localhost').pathname.replace(/\/$/, '/index.html'));
    const [status, headers, body] = answer(join(folder, path), ranges ? request.headers.range : undefined, fallback);
    const subject = `${path} ${request.headers.range}`;
    const fails =
      /\.(json|pack)$/.test(path) && ++requests % failEvery === 0 && !failed.has(subject) && failed.add(subject).size;
    lineFreeAt = Math.max(lineFreeAt, performance.now() + latencyMs) + (1000 * body.length) / bytesPerSecond;
    await sleep(lineFreeAt - performance.now());
    response.writeHead(existsSync(conditions.downWhile ?? '') || (fails && fails % 2) ? 503 : status, {
      ...headers,
      'content-length': body.length,
    });
    if (fails && fails % 2 === 0) {
      response.write(body.subarray(0, body.length >> 1), () => response.destroy());
    } else {
      response.end(body);
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(null)));
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, close: () => stop(server) };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [folder, conditions, announcement] = process.argv.slice(2);
  const { url } = await serveMap(folder, JSON.parse(conditions));
  const parent = process.ppid;
  process.on('SIGTERM', () => process.exit(0));
  setInterval(() => process.ppid !== parent && process.exit(0), 1000); // a failed test does not stop it
  writeFileSync(`${announcement}.part`, url);
  renameSync(`${announcement}.part`, announcement);
}
