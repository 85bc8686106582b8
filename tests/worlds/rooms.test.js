// The rooms world as a site: its address, its face from SVG layers, and a layer that is broken.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

import { dio, exportSite, path, useBrowser, widgetPlace, write } from '../web/support.js';

const site = useBrowser();
exportSite('rooms', 'site');

test('the address sets the location and the state', async (t) => {
  const page = await site.open(t, 'site/?location=home/garage&wealth=10&quality=low');
  const { entities } = await page.evaluate(() => window.dio.state());
  const visible = (id) => entities.find((entity) => entity.id === id).visible;
  assert.deepEqual([visible('room/IF_BICYCLE'), visible('room/IF_CAR')], [true, false]);
});

test('the panel changes the state, resets it, and steps to another location', async (t) => {
  const page = await site.open(t, 'site/?age=40&quality=low', { viewport: { width: 320, height: 480 } });
  const becomes = async (id, visible) => {
    const find = async () => (await page.evaluate(() => window.dio.state())).entities.find((e) => e.id === id);
    for (let tries = 0; (await find())?.visible !== visible; tries++) {
      assert.ok(tries < 200, `${id} never became ${visible ? 'visible' : 'hidden'}`);
      await page.waitForTimeout(100);
    }
  };
  const press = async (label, share) => {
    const { widgets } = await page.evaluate(() => window.dio.state());
    const [x, y, width, height] = widgets.find((widget) => widget.label === label).area;
    await page.mouse.click(x + 1 + share * width, y + height / 2);
  };
  await page.waitForSelector('#cover', { state: 'hidden' });
  await becomes('room/IF_CRIB', false);
  await press('Age', 0);
  await becomes('room/IF_CRIB', true);
  await press('Reset', 0.5);
  await becomes('room/IF_CRIB', false);
  await page.keyboard.press('ArrowRight');
  await becomes('room/IF_TV_SMALL', true);
});

test('on a phone on its side the controls start folded, and open beside the room', async (t) => {
  const page = await site.open(t, 'site/?quality=low', {
    viewport: { width: 640, height: 360 },
    deviceScaleFactor: 0.5,
  });
  await page.waitForSelector('#cover', { state: 'hidden' });
  const widgets = () => page.evaluate(async () => (await window.dio.state()).widgets);
  const title = await widgetPlace(page, 'Controls');
  assert.ok(!(await widgets()).some(({ label }) => label === 'Reset'));
  await page.mouse.click(...title);
  await widgetPlace(page, 'Reset');
  assert.ok((await widgets()).every(({ area: [x, , width] }) => x + width < 320));
});

test("the face that the browser's decoder composes is the desktop's", async (t) => {
  const flags = { seed: 5, panel: 'closed', eye: '0.35,1.6,2', target: '0.35,1.6,0', fov: 11, size: '96x40' };
  const page = await site.open(t, `site/?${new URLSearchParams(flags)}&quality=low`);
  const options = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  assert.equal(dio('run', 'rooms', ...options, '--channel=basecolor', '--shot=desktop.png').status, 0);
  const desktop = await page.evaluate(async () => window.readPicture((await fetch('../desktop.png')).blob()));
  const { bytes } = await page.evaluate(() => window.readPicture(window.dio.screenshot('basecolor')));
  const inked = (rgba) => rgba.filter((_, at) => at % 4 === 0 && rgba[at] < 70 && rgba[at + 1] < 50).length;
  assert.ok(inked(desktop.bytes) > 20);
  assert.ok(Math.abs(inked(bytes) / inked(desktop.bytes) - 1) < 0.25, `${inked(bytes)} to ${inked(desktop.bytes)}`);
});

for (const [text, cause] of [
  ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">\n<g></svg>', /line 2/],
  ['<svg viewBox="0 0 9 9"/>', /its root is not <svg/],
]) {
  test(`a broken layer is named, with its cause: ${cause}`, async (t) => {
    exportSite('rooms', 'broken');
    readdirSync(path('broken/sprites/nose')).forEach((name) => write(`broken/sprites/nose/${name}`, text));
    const page = await site.open(t, 'broken/?quality=low', { expected: /not a usable SVG/ });
    await page.waitForSelector('body.stopped');
    const message = await page.textContent('#message');
    assert.match(message, /nose_\d\.svg: not a usable SVG/);
    assert.match(message, cause);
  });
}
