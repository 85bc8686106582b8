// Published models in Chromium, against the same references and by the same rule as on the desktop.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { exportSite, FULL, PROGRAMS, useBrowser, write } from './support.js';

const corpus = process.env.DIO_CORPUS;
if (!corpus) {
  console.log('skipped: DIO_CORPUS is not set');
  process.exit(77);
}

/** One of each kind that the browser decodes or filters in its own way. */
const QUICK =
  /\/(Fox|CatWebp|DeccerCubes|SkinnedMeshopt|DracoPairs|MorphStressTest|TextureTransformTest|AlphaBlendModeTest)\//;
const views = JSON.parse(readFileSync(join(corpus, 'reference/views.json'), 'utf8'));
const site = useBrowser();

for (const view of views.filter(({ model }) => FULL || QUICK.test(`/${model}`))) {
  test(`${view.model} matches its reference`, async (t) => {
    exportSite(join(corpus, 'gltf', view.model), 'site');
    const pose = view.clips > 0 ? { clip: 0, time: view.time } : {};
    const flags = { size: '256x256', channel: 'basecolor', eye: view.eye, target: view.target, fov: view.fov, ...pose };
    const page = await site.open(t, `site/?${new URLSearchParams(flags)}`, { expected: /\.gl(b|tf): \// });
    const png = await page.evaluate(async () =>
      Array.from(new Uint8Array(await (await window.dio.screenshot()).arrayBuffer())),
    );
    const pictures = [write('shot.png', Buffer.from(png)), join(corpus, 'reference', view.image)];
    const result = spawnSync(join(PROGRAMS, 'compare-picture'), pictures, { encoding: 'utf8' });
    assert.equal(result.status, 0, result.stdout + result.stderr);
  });
}
