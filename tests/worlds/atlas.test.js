// A map in a browser: an exported run as plain files on nginx, and the npm package over a poor connection.

import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { serveMap } from '../../tools/js/map-server.js';
import { freePort, startNginx } from '../web/nginx.js';
import { BUILD, dio, exportSite, path, useBrowser, widgetPlace, write } from '../web/support.js';

/* global early, heard, map, readPicture */

const RUN = process.env.DIO_MAP_RUN;
const site = useBrowser();
exportSite(RUN, 'www/atlas');
cpSync(join(BUILD, 'package'), path('www/package'), { recursive: true });
symlinkSync(RUN, path('www/run'));
write(
  'www/map.html',
  `<!doctype html><link rel="icon" href="data:,"><canvas style="width: 96px; height: 64px"></canvas>
  <script type="module">
    import { MapRenderer } from './package/map.js';
    const abandoned = new MapRenderer();
    abandoned.mount(document.querySelector('canvas'));
    abandoned.dispose();
    window.map = new MapRenderer({ quality: 'low', antialias: false });
    map.mount(document.querySelector('canvas'));
    map.setTerrainVisualConfig({ haze: 0 });
    window.early = [map.hoverAt(1, 1).target, map.getCameraState(), await abandoned.loadRun('run').catch((e) => e.code)];
    window.heard = [];
    map.onEvent((event) => heard.push(event));
  </script>`,
);

/** With nothing but a root, the media types that come with it, and gzip. */
async function serveFiles(t) {
  const port = await freePort();
  await startNginx(
    t,
    `gzip on; gzip_types application/json; server { listen 127.0.0.1:${port}; root ${path('www')}; }`,
  );
  return `http://127.0.0.1:${port}/`;
}

test('an exported run streams from nginx, decodes in workers, and looks as it does on the desktop', async (t) => {
  const url = await serveFiles(t);
  assert.ok(!existsSync(path('www/atlas/run/height.f32.bin')));
  const flags = { mode: 'political', layers: 'terrain,water,borders', panels: 'closed', size: '96x64', quality: 'low' };
  const options = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  assert.equal(dio('view', `${url}atlas/run/`, ...options, '--shot=www/desktop.png').stderr, '');

  const page = await site.open(t, `${url}atlas/?${new URLSearchParams(flags)}`);
  await page.evaluate(() => window.dio.ready);
  assert.ok(page.workers().length >= 2);
  const difference = () =>
    page.evaluate(async () => {
      const desktop = await readPicture((await fetch('../desktop.png')).blob());
      const { bytes } = await readPicture(window.dio.screenshot());
      return bytes.reduce((sum, value, at) => sum + Math.abs(value - desktop.bytes[at]), 0) / bytes.length;
    });
  for (let tries = 0, apart; (apart = await difference()) > 2; tries++) {
    assert.ok(tries < 60, `the pictures stay ${apart} apart`);
    await sleep(200);
  }
  assert.match(readFileSync(path('access.log'), 'utf8'), /raster-tiles\.pack HTTP\/1\.1" 206 .*Chrome/);
});

test("the atlas's search selects a place by name, and its panels fit a phone", async (t) => {
  const server = await serveMap(path('www'));
  t.after(server.close);
  const page = await site.open(t, `${server.url}atlas/?quality=low&layers=labels`, {
    viewport: { width: 340, height: 380 },
  });
  await page.waitForSelector('#cover', { state: 'hidden' });
  const { name } = JSON.parse(readFileSync(join(RUN, 'mapFeatureAnchors.json'))).features[0];
  const [x, y] = await widgetPlace(page, 'Find');
  await page.mouse.click(x + 30, y);
  await page.evaluate(() => window.dio.measure(2));
  await page.keyboard.type(name);
  const hasResult = async () =>
    (await page.evaluate(() => window.dio.state())).widgets.some(({ label }) => label.includes(`${name}, `));
  for (let tries = 0; !(await hasResult()); tries++) {
    assert.ok(tries < 300, `${name} was not found`);
    await sleep(100);
  }
  await page.keyboard.press('Enter');
  await widgetPlace(page, 'Fly to');

  const { widgets } = await page.evaluate(() => window.dio.state());
  const overlap = (a, b) => [0, 1].every((i) => a[i] < b[i] + b[i + 2] - 1 && b[i] < a[i] + a[i + 2] - 1);
  const covered = widgets.filter((one) => widgets.some((other) => one !== other && overlap(one.area, other.area)));
  assert.deepEqual(covered, []);
});

test('a page in the place of a pack is shown as the failure that it is', async (t) => {
  const server = await serveMap(path('www'), { fallback: '<!doctype html><title>App</title>' });
  const pack = path('www/atlas/run/tiles/mesh-tiles.pack');
  renameSync(pack, `${pack}.away`);
  t.after(() => (server.close(), renameSync(`${pack}.away`, pack)));
  const page = await site.open(t, `${server.url}atlas/?quality=low`, { expected: /an HTML page/ });
  await page.waitForSelector('body.stopped');
  assert.match(await page.textContent('#message'), /run\/tiles\/mesh-tiles\.pack: an HTML page/);
});

test('the package loads, picks, paints, flies and reports over a failing server, and outlives its context', async (t) => {
  const server = await serveMap(path('www'), { latencyMs: 5, failEvery: 9 });
  t.after(server.close);
  const page = await site.open(t, `${server.url}map.html`, { expected: /Failed to load resource/ });
  await page.waitForFunction(() => window.heard);
  const [feature] = JSON.parse(readFileSync(join(RUN, 'mapFeatureAnchors.json'))).features;
  const seen = await page.evaluate(async ({ name, point }) => {
    const until = async (done) => {
      while (!done()) {
        await new Promise(requestAnimationFrame);
      }
    };
    const refusal = await map.loadRun('nowhere/manifest.json').catch((error) => [error.code, error.message]);
    await until(() => heard.some(({ type }) => type === 'error'));
    map.setLayerState({ water: false, routes: false, markers: false, labels: false, borders: false });
    const { levels } = await map.loadRun('run/manifest.json');
    map.startZoomTrace();
    map.markZoomTrace('dive', { to: name });
    const found = (await map.search(name)).map(({ id }) => id);
    const { target, ancestry } = await map.inspectWorld(point, 'location');
    map.setCameraState({ centerKm: point, spanKm: 20 });
    map.setMapMode('normal');
    map.setOverlayState({ locationColors: Uint32Array.from({ length: 16001 }, (_, n) => (n === 1 ? 0x20c040ff : 0)) });
    await until(() => map.getZoomTraceReport().frames.at(-1)?.spanKm === 20 && map.getTileLoadState().settled);
    const canvas = document.querySelector('canvas');
    const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const context = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    const picture = () => new Promise(requestAnimationFrame).then(() => readPicture(map.screenshot()));
    let before = await picture();
    for (let still = 0; still < 3;) {
      const next = await picture();
      [before, still] = [next, String(next.bytes) === String(before.bytes) ? still + 1 : 0];
    }
    await Promise.all([context('webglcontextlost'), control.loseContext()]);
    await Promise.all([context('webglcontextrestored'), control.restoreContext()]);
    const after = await picture();
    map.selectAt(48, 32, 'province');
    await until(() => heard.some(({ type, payload }) => type === 'selection-changed' && payload.exact));
    const selected = heard.findLast(({ type }) => type === 'selection-changed').payload;
    const hit = map.raycastSurfaceAtCanvasPx(48, 32);
    const results = {
      refusal,
      levels,
      found,
      target,
      kinds: ancestry.map(({ kind }) => kind),
      changeOnRestoring: after.bytes.reduce((sum, value, at) => sum + Math.abs(value - before.bytes[at]), 0),
      early: [...early, map.getTerrainVisualConfig().haze],
      middle: before.middle.slice(0, 3).map((value) => Math.round(value / 16)),
      province: selected.target.id === ancestry[2].id && selected.displayName === ancestry[2].displayName,
      missKm: Math.round(10 * Math.hypot(hit.worldKm[0] - point[0], hit.worldKm[1] - point[1])),
      cleared: map.clearSelection('escape').clearReason,
      marks: map.stopZoomTrace().marks,
      retried: map.getTileLoadState().retries > 0,
      types: [...new Set(heard.map(({ type }) => type))].sort(),
    };
    map.frameWorld(point, 25);
    await until(() => Math.abs(map.getCameraState().distanceKm - 25) < 1e-6);
    results.spanKm = Math.round(map.getCameraState().spanKm);
    map.dispose();
    return results;
  }, feature);
  const { refusal, levels, found, ...rest } = seen;
  assert.equal(refusal[0], 'not_found');
  assert.match(refusal[1], /nowhere\/manifest\.json: file not found/);
  assert.ok(levels >= 6 && found.includes(feature.id));
  assert.deepEqual(rest, {
    target: { kind: 'location', id: 'location-1' },
    kinds: ['continent', 'realm', 'province'],
    changeOnRestoring: 0,
    early: [null, null, 'disposed', 0],
    spanKm: 16,
    middle: [2, 12, 4],
    province: true,
    missKm: 0,
    cleared: 'escape',
    marks: [{ frame: 0, label: 'dive', detail: { to: feature.name } }],
    retried: true,
    types: [
      'camera-changed',
      'error',
      'load-progress',
      'mode-changed',
      'run-loaded',
      'selection-changed',
      'tile-load-state',
    ],
  });
});
