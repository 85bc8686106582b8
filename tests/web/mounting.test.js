// The npm package: the canvas, the view's settings, and its life from mount to dispose.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { writeApp } from './app.js';
import { useBrowser } from './support.js';

const site = useBrowser();
const BLUE = [32, 128, 224, 255];
writeApp();

/* global addCanvas, causeOf, middleOf, start */

test('a signal ends a mount or its view, and the canvas can be mounted again at once', async (t) => {
  const page = await site.open(t, 'app.html');
  const seen = await page.evaluate(async () => {
    const canvas = addCanvas();
    const [first, second] = [new AbortController(), new AbortController()];
    const abandoned = causeOf(() => start(canvas, { signal: first.signal }));
    await null;
    first.abort(new Error('unmounted'));
    const view = await start(canvas, { signal: second.signal });
    const tile = await view.load('blue.glb');
    const middle = await middleOf(view);
    second.abort();
    tile.remove();
    return [await abandoned, middle, view.disposed, tile.alive];
  });
  assert.deepEqual(seen, ['unmounted', BLUE, true, false]);
});

test('a view mounted and loaded while the context is lost draws when it returns', async (t) => {
  const page = await site.open(t, 'app.html');
  const middle = await page.evaluate(async () => {
    const canvas = addCanvas();
    const first = await start(canvas);
    const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    await new Promise((resolve) => first.on('contextlost', resolve) && control.loseContext());
    first.dispose();
    const view = await start(canvas);
    await view.load('blue.glb');
    await new Promise((resolve) => setTimeout(resolve));
    await new Promise((resolve) => view.on('contextrestored', resolve) && control.restoreContext());
    return middleOf(view);
  });
  assert.deepEqual(middle, BLUE);
});

test('a padded canvas, attached late, keeps its size, picks true, and is left as it was', async (t) => {
  const page = await site.open(t, 'app.html', { deviceScaleFactor: 2 });
  const seen = await page.evaluate(async () => {
    const canvas = addCanvas();
    canvas.style.paddingLeft = '30px';
    canvas.remove();
    const view = await start(canvas);
    await view.load('plain.glb');
    document.body.append(canvas);
    while (canvas.width === 48) {
      await new Promise(requestAnimationFrame);
    }
    await view.measure(2);
    const sizes = () => [canvas.clientWidth, canvas.width, canvas.height, canvas.style.width];
    const mounted = [sizes(), Math.abs(view.pick(30 + 24, 24).position[0]) < 1e-3];
    view.dispose();
    return [...mounted, sizes()];
  });
  assert.deepEqual(seen, [[78, 96, 96, '48px'], true, [78, 48, 48, '']]);
});

test('a field of view leaves framing on, and a shadow distance holds while orbiting', async (t) => {
  const page = await site.open(t, 'app.html');
  const seen = await page.evaluate(async () => {
    const { mount } = await import('/package/index.js');
    const view = await mount(addCanvas(), { quality: 'low', shadowSize: 128 });
    view.setCamera({ fov: 20, eye: undefined });
    await view.load('plain.glb', { position: [100, 0, 0] });
    const picture = async () => String((await window.readPicture(view.screenshot())).bytes);
    const [before, again] = [await picture(), await picture()];
    view.setSun({ shadowDistance: 0.5 });
    view.setSun({});
    return [
      Math.round(view.camera.target[0]),
      Math.round(view.camera.fov),
      before === again,
      before === (await picture()),
    ];
  });
  assert.deepEqual(seen, [100, 20, true, false]);
});

test('frame listeners see no jump after a stall, as when a hidden tab returns', async (t) => {
  const page = await site.open(t, 'app.html');
  const seconds = await page.evaluate(async () => {
    const request = requestAnimationFrame;
    let time = 0;
    window.requestAnimationFrame = (callback) => request(() => callback((time += 60_000)));
    const view = await start();
    return new Promise((resolve) => view.on('frame', ({ seconds }) => seconds && resolve(seconds)));
  });
  assert.equal(seconds, 0.25);
});

test('settings out of range, and a canvas with another context, are refused by name', async (t) => {
  const page = await site.open(t, 'app.html');
  const causes = await page.evaluate(async () => {
    const view = await start();
    const actions = [
      () => start(addCanvas(), { maxPixelRatio: NaN }),
      () => start(addCanvas(), { shadowCascades: 9 }),
      () => start(addCanvas(), { shadowSize: 'big' }),
      () => view.setCamera({ fov: 400 }),
      () => view.setSun({ shadowDistance: -1 }),
      () => start(addCanvas().getContext('2d').canvas),
    ];
    return Promise.all(actions.map(causeOf));
  });
  [
    /^maxPixelRatio must/,
    /^shadowCascades must be a number from 0 to 4/,
    /^shadowSize must/,
    /^fov must/,
    /^shadowDistance must/,
    /another kind of context/,
  ].forEach((pattern, index) => assert.match(causes[index], pattern));
});
