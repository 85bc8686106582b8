// Exported pages, under a sub-path of a host that sends no special headers.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';

import { host } from '../../tools/js/browser.js';
import { BLUE_PNG, dio, exportSite, path, square, useBrowser, write } from './support.js';

const site = useBrowser();
const NAME = '<b onclick=x>#1 50% "blue".glb';
const STILL = '?time=0&quality=low';

write('art/My Blue.PNG', BLUE_PNG);
const model = write(`art/models/${NAME}`, square('..\\my%20blue.png').bytes());
exportSite(model, 'site');

const picture = (frame, channel) => frame.evaluate((name) => window.readPicture(window.dio.screenshot(name)), channel);
const failure = async (page) => {
  await page.waitForSelector('body.stopped');
  return page.textContent('#message');
};

test('a model with awkward names loads, and its name stays text', async (t) => {
  const page = await site.open(t, `site/${STILL}&utm_source=elsewhere`);
  assert.deepEqual((await picture(page, 'basecolor')).middle, [0x20, 0x80, 0xe0, 255]);
  assert.equal(await page.title(), NAME);
  assert.equal(await page.locator('b').count(), 0);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  await page.waitForSelector('#cover', { state: 'hidden' });
});

test('the lit picture is the one that the desktop draws', async (t) => {
  const page = await site.open(t, `site/${STILL}`);
  assert.equal(dio('view', model, '--time=0', '--quality=low', '--size=96x64', '--shot=desktop.png').status, 0);
  const desktop = await page.evaluate(async () => window.readPicture((await fetch('../desktop.png')).blob()));
  const { bytes } = await picture(page);
  const meanDifference =
    bytes.reduce((sum, byte, index) => sum + Math.abs(byte - desktop.bytes[index]), 0) / bytes.length;
  assert.ok(meanDifference < 1, `the pictures differ by ${meanDifference}`);
});

test('measure gives the statistics of --stats, and clips move meanwhile', async (t) => {
  const page = await site.open(t, 'site/?quality=low');
  const stats = await page.evaluate(() => window.dio.measure(3));
  assert.deepEqual([stats.frames, stats.shader_compiles_after_load], [3, 0]);
  assert.equal(
    stats.draw_calls,
    stats.passes.reduce((sum, pass) => sum + pass.draw_calls, 0),
  );
  assert.ok(stats.draw_calls >= 4 && stats.frame_ms >= stats.cpu_ms && stats.gpu_bytes > 0);
  const { entities } = await page.evaluate(() => window.dio.state());
  assert.ok(entities.find(({ id }) => id === 'model/face').position[0] > 0);
});

test('the canvas follows the page and its pixel ratio', async (t) => {
  const page = await site.open(t, `site/${STILL}`, { deviceScaleFactor: 2 });
  assert.equal((await picture(page)).width, 192);
  await page.setViewportSize({ width: 50, height: 80 });
  await page.waitForFunction(() => document.querySelector('canvas').width === 100);
  const { width, height } = await picture(page);
  assert.deepEqual([width, height], [100, 160]);
});

test('it runs in a frame of another origin, from a host that does not know wasm', async (t) => {
  const other = await host(site.mounts, { types: { '.html': 'text/html', '.js': 'text/javascript' } });
  t.after(other.close);
  write(
    'outer.html',
    `<link rel="icon" href="data:,"><iframe width="64" height="48" src="${other.url}/some/path/site/${STILL}"></iframe>`,
  );
  const page = await site.open(t, 'outer.html');
  assert.deepEqual((await picture(page.frames()[1], 'basecolor')).middle, [0x20, 0x80, 0xe0, 255]);
});

test('after the context is lost and restored, the same picture returns, baked sky and all', async (t) => {
  const page = await site.open(t, `site/${STILL}`);
  const before = await picture(page);
  for (let round = 0; round < 2; round++) {
    const control = await page.evaluateHandle(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await control.evaluate((extension) => extension.loseContext());
    assert.match(await failure(page), /paused WebGL/);
    await control.evaluate((extension) => extension.restoreContext());
    await page.waitForSelector('body.running');
    assert.deepEqual(await picture(page), before);
  }
});

test('a context lost and restored between two frames, as in a hidden tab, brings no complaint', async (t) => {
  const page = await site.open(t, `site/${STILL}`);
  const before = await picture(page);
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const heard = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    const request = window.requestAnimationFrame;
    const frame = await new Promise((resolve) => (window.requestAnimationFrame = resolve));
    await Promise.all([heard('webglcontextlost'), control.loseContext()]);
    await Promise.all([heard('webglcontextrestored'), control.restoreContext()]);
    window.requestAnimationFrame = request;
    request(frame);
  });
  assert.deepEqual(await picture(page), before);
});

test('a context lost during the load is explained, and the loading bar returns with it', async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const prepare = (page) => page.route('**/0-*', (route) => held.then(() => route.continue()));
  const page = await site.open(t, `site/${STILL}`, { prepare });
  await page.waitForFunction(() => document.querySelector('canvas').width === 96);
  const control = await page.evaluateHandle(() =>
    document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  const lose = async () => {
    await control.evaluate((extension) => extension.loseContext());
    assert.match(await failure(page), /paused WebGL/);
  };
  const restore = async () => {
    await control.evaluate((extension) => extension.restoreContext());
    await page.waitForSelector('body:not(.stopped)');
    return page.getAttribute('body', 'class');
  };
  await lose();
  assert.equal(await restore(), '');
  await lose();
  release();
  await page.evaluate(() => window.dio.ready);
  assert.equal(await page.getAttribute('body', 'class'), 'stopped');
  assert.equal(await restore(), 'running');
  assert.deepEqual((await picture(page, 'basecolor')).middle, [0x20, 0x80, 0xe0, 255]);
});

test('a missing model is a readable error, even if the server answers with a page', async (t) => {
  cpSync(path('site'), path('broken'), { recursive: true });
  rmSync(path(`broken/${/^0-.*/m.exec(readFileSync(path('broken/dio-site.txt'), 'utf8'))[0]}`));
  const page = await site.open(t, 'broken/', { expected: /404/ });
  assert.match(await failure(page), /blue"\.glb: file not found: the server answered HTTP 404/);
  await assert.rejects(
    page.evaluate(() => window.dio.ready),
    /404/,
  );

  const forgiving = await host(site.mounts, { fallback: '\n<!DOCTYPE html><title>My app</title>' });
  t.after(forgiving.close);
  const second = await site.open(t, `${forgiving.url}/some/path/broken/`, { expected: /HTML page/ });
  assert.match(await failure(second), /blue"\.glb: the server answered with an HTML page/);
  rmSync(path('broken/program.wasm'));
  await second.reload();
  assert.match(await failure(second), /program\.wasm: the server answered with an HTML page/);
});

test('a scene of a pack is chosen by the address', async (t) => {
  write('scenes/a.glb', square().bytes());
  write('scenes/home/blue.glb', square(`data:image/png;base64,${BLUE_PNG.toString('base64')}`).bytes());
  assert.equal(dio('pack', 'scenes', '-o', 'all.pack').status, 0);
  exportSite('all.pack', 'packed');
  const page = await site.open(t, `packed/${STILL}&scene=home/blue`, { expected: /not in the pack/ });
  assert.deepEqual((await picture(page, 'basecolor')).middle, [0x20, 0x80, 0xe0, 255]);
  await page.goto(`${site.url}packed/?scene=attic`);
  assert.match(await failure(page), /"attic" is not in the pack; it has a, home\/blue/);
});

test('a wrong flag in the address names the choices', async (t) => {
  const page = await site.open(t, 'site/?quality=ultra', { expected: /--quality/ });
  assert.match(await failure(page), /'ultra' is not one of medium, low, high/);
});

test('a browser without WebGL2 is told so', async (t) => {
  const prepare = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await site.open(t, 'site/', { prepare, expected: /WebGL2/ });
  assert.match(await failure(page), /does not provide WebGL2/);
});
