// What the browser tests share: a scratch folder, the dio command, and pages that fail on a console error.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';

import { Glb } from '../../bench/glb.js';
import { host, launch } from '../../tools/js/browser.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = join(ROOT, 'build/web');
export const PROGRAMS = process.env.DIO_PROGRAMS ?? join(ROOT, 'build/test/bin');
export const FULL = Boolean(process.env.DIO_FULL);

const scratch = mkdtempSync(join(tmpdir(), 'dio-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const path = (name) => join(scratch, name);

export function write(name, contents) {
  mkdirSync(dirname(path(name)), { recursive: true });
  writeFileSync(path(name), contents);
  return path(name);
}

export function dio(...args) {
  const env = { ...process.env, DIO_SITES: join(BUILD, 'sites') };
  return spawnSync(join(PROGRAMS, 'dio'), args, { encoding: 'utf8', env, cwd: scratch });
}

export function exportSite(subject, folder) {
  const result = dio('web', subject, '-o', folder);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}

/** A white square, 2 m wide, facing +Z, whose clip "slide" takes it 4 m along X in a second. */
export function square(image) {
  const glb = new Glb();
  const positions = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
  const attributes = { POSITION: glb.accessor(positions, 'VEC3') };
  const material = { pbrMetallicRoughness: { metallicFactor: 0 } };
  if (image) {
    attributes.TEXCOORD_0 = glb.accessor(new Float32Array([0, 1, 1, 1, 1, 0, 0, 0]), 'VEC2');
    const texture = glb.add('textures', { source: glb.add('images', { uri: image }) });
    material.pbrMetallicRoughness.baseColorTexture = { index: texture };
  }
  const indices = glb.accessor(new Uint16Array([0, 1, 2, 0, 2, 3]), 'SCALAR');
  const mesh = glb.add('meshes', { primitives: [{ attributes, indices, material: glb.add('materials', material) }] });
  glb.json.scenes[0].nodes = [glb.add('nodes', { name: 'face', mesh })];
  const input = glb.accessor(new Float32Array([0, 1]), 'SCALAR');
  const output = glb.accessor(new Float32Array([0, 0, 0, 4, 0, 0]), 'VEC3');
  const channels = [{ sampler: 0, target: { node: 0, path: 'translation' } }];
  glb.add('animations', { name: 'slide', samplers: [{ input, output }], channels });
  return glb;
}

/** A PNG of one pixel, #2080e0. */
export const BLUE_PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVQI12NQaHgAAAJEAYGg4dnuAAAAAElFTkSuQmCC',
  'base64',
);

/** Runs in the page: a PNG's pixels, and a way to read one. */
function addPictureReader() {
  window.readPicture = async (blob) => {
    const bitmap = await createImageBitmap(await blob);
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data, width, height } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const at = (x, y) => Array.from(data.subarray((y * width + x) * 4, (y * width + x + 1) * 4));
    return { width, height, bytes: Array.from(data), middle: at(width >> 1, height >> 1), corner: at(0, 0) };
  };
}

/**
 * Starts Chromium for a test file, and a plain static host with the scratch folder under /some/path/.
 * `open` gives a page that fails its test if the console shows an error or a warning that is not expected.
 */
export function useBrowser(options) {
  const MOUNTS = { '/some/path/': scratch, '/package/': join(BUILD, 'package') };
  const site = { mounts: MOUNTS };
  before(async () => {
    [site.browser, site.server] = await Promise.all([launch(options), host(MOUNTS)]);
    site.url = `${site.server.url}/some/path/`;
  });
  after(async () => {
    await site.browser.close();
    site.server.close();
  });
  site.open = async (t, address, { expected = /^$/, prepare, ...pageOptions } = {}) => {
    const page = await site.browser.newPage({ viewport: { width: 96, height: 64 }, ...pageOptions });
    const complaints = [];
    // The browser's own remarks on a read-back and on a context that was lost on purpose.
    const harmless = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL/;
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => /error|warning|assert/.test(message.type()) && complaints.push(message.text()));
    t.after(async () => {
      await page.close();
      assert.deepEqual(
        complaints.filter((text) => !expected.test(text) && !harmless.test(text)),
        [],
      );
    });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(addPictureReader);
    await prepare?.(page);
    await page.goto(new URL(address, site.url).href);
    return page;
  };
  return site;
}

/** The middle of a widget, in CSS pixels, once it is on screen. */
export async function widgetPlace(page, label) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const { widgets } = await page.evaluate(() => window.dio.state());
    const [x, y, width, height] = widgets?.findLast((widget) => widget.label === label)?.area ?? [];
    if (width) {
      return [x + width / 2, y + height / 2];
    }
  }
  throw new Error(`no widget "${label}" came on screen`);
}

/** Uses up the page's quota to the last letter, with the item "filler". */
export const fillLocalStorage = (page) =>
  page.evaluate(() => {
    for (let size = 0, step = 1 << 23; step > 0; step >>= 1) {
      try {
        localStorage.setItem('filler', 'a'.repeat(size + step));
        size += step;
      } catch {
        // It does not fit, so half as much is tried.
      }
    }
  });
