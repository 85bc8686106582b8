// Chromium and a static host, for the tests and the benchmarks.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

import { chromium } from 'playwright-core';

import { stop } from './stop.js';
import { TYPES } from './types.js';

/**
 * Starts Chromium's headless shell or else the `whole` browser, which opens pages more slowly, and draws once a second
 * in a window so small that its toolbar fills it.
 * @param {{headless?: boolean, whole?: boolean, flags?: string[]}} [options]
 */
export function launch({ flags = [], headless = true, whole = !headless } = {}) {
  return chromium.launch({
    executablePath: process.env.DIO_CHROMIUM ?? (whole ? '/usr/bin/chromium' : '/usr/bin/chromium-headless-shell'),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--js-flags=--expose-gc', ...flags],
    headless,
  });
}

/**
 * Serves folders on loopback, each under its own path.
 * @param {Record<string, string>} mounts Such as { '/site/': folder }.
 * @param {{headers?: Record<string, string>, fallback?: string, types?: Record<string, string>}} [options]
 *   The fallback is HTML for every missing file.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function host(mounts, { headers, fallback, types = TYPES } = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname;
    const prefix = Object.keys(mounts).find((candidate) => path.startsWith(candidate));
    const file =
      prefix &&
      join(mounts[prefix], decodeURIComponent(path.slice(prefix.length)), path.endsWith('/') ? 'index.html' : '');
    if (file && existsSync(file) && statSync(file).isFile()) {
      const body = readFileSync(file);
      const type = types[extname(file)] ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type, 'content-length': body.length, ...headers }).end(body);
    } else {
      response.writeHead(fallback ? 200 : 404, { 'content-type': 'text/html' }).end(fallback);
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(null)));
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, close: () => stop(server) };
}
