// The town as a site: the keyboard walks it, and it looks as it does on the desktop.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { dio, exportSite, FULL, useBrowser, widgetPlace } from '../web/support.js';
import { arrive, prepare } from './town-page.js';

const site = useBrowser();
exportSite('town', 'site');

test('the page draws what the desktop does, and the keyboard walks over the bridge', async (t) => {
  const flags = { quality: FULL ? 'high' : 'low', time: 'day', weather: 'clear', at: '72,126', size: '160x90' };
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
  assert.equal(dio('run', 'town', ...args, '--shot', 'desktop.png').status, 0);
  const page = await site.open(t, `site/?${new URLSearchParams(flags)}`, { prepare });
  await arrive(page);
  const difference = await page.evaluate(async () => {
    const ours = (await window.readPicture(window.dio.screenshot())).bytes;
    const theirs = (await window.readPicture((await fetch('../desktop.png')).blob())).bytes;
    return theirs.reduce((sum, value, i) => sum + Math.abs(value - ours[i]), 0) / theirs.length;
  });
  t.diagnostic(`it differs from the desktop by ${difference.toFixed(2)} of 255`);
  assert.ok(difference < 5);
  await page.keyboard.down('w');
  const { entities } = await page.evaluate(() => window.dio.step(360).then(window.dio.state));
  const { position, clip } = entities.find(({ id }) => id === 'hero');
  assert.ok(position[2] < 108 && Math.abs(position[1]) < 0.1, `the hero is at ${position}`);
  assert.equal(clip, 'jog');
});

test('the menu enters and leaves full screen', async (t) => {
  const page = await site.open(t, 'site/?quality=low&at=72,126', { prepare, viewport: { width: 360, height: 420 } });
  await arrive(page);
  const step = () => page.evaluate(() => window.dio.step(2));
  const click = async (label) => {
    await page.mouse.move(...(await widgetPlace(page, label)));
    for (const half of ['down', 'up']) {
      await page.mouse[half]();
      await step();
    }
  };
  await page.keyboard.press('Escape');
  await step();
  await click('View');
  for (const wanted of [true, false]) {
    await click('Full screen');
    await page.waitForFunction((on) => Boolean(document.fullscreenElement) === on, wanted, { polling: 50 });
    await step();
  }
});
