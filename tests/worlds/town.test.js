// The town as a site: the keyboard walks it, and it looks as it does on the desktop.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { dio, exportSite, FULL, useBrowser } from '../web/support.js';

const site = useBrowser();
exportSite('town', 'site');

test('the page draws what the desktop does, and the keyboard walks over the bridge', async (t) => {
  const flags = { quality: FULL ? 'high' : 'low', time: 'day', weather: 'clear', at: '72,126', size: '160x90' };
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
  assert.equal(dio('run', 'town', ...args, '--shot', 'desktop.png').status, 0);
  // Software GL takes seconds over a frame, so the display shows one and then stands still.
  const prepare = (page) =>
    page.addInitScript(() => {
      const request = window.requestAnimationFrame;
      window.requestAnimationFrame = (callback) => window.still || request(callback);
    });
  const page = await site.open(t, `site/?${new URLSearchParams(flags)}`, { prepare });
  await page.waitForFunction(() => window.dio, null, { polling: 50 });
  const difference = await page.evaluate(async () => {
    await window.dio.ready;
    window.still = true;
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
