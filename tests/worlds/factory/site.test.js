// The factory as a site: playing it, saves that outlast the page, and the showroom.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { exportSite, fillLocalStorage, useBrowser, widgetPlace, write } from '../../web/support.js';

const site = useBrowser();
exportSite('factory', 'site');

/** Each key without a file costs one 404. */
const OPTIONS = { viewport: { width: 480, height: 360 }, deviceScaleFactor: 0.25, expected: /status of 404/ };

async function open(t, query) {
  const page = await site.open(t, `site/?quality=low&${query}`, OPTIONS);
  await page.waitForSelector('#cover', { state: 'hidden' });
  return page;
}

const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function click(page, place, options) {
  await page.mouse.click(...(typeof place === 'string' ? await widgetPlace(page, place) : place), options);
  await frames(page);
}

async function exported(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Export')]);
  return JSON.parse(readFileSync(await download.path(), 'utf8')).buildings;
}

test('a drag lays belts, only the left button builds, and a save outlasts the page', async (t) => {
  const page = await open(t, '');
  const before = (await exported(page)).length;
  await click(page, 'fibre-belt');
  await click(page, [40, 130], { button: 'right' });
  await page.mouse.move(20, 180);
  await page.mouse.down();
  await page.mouse.move(60, 203);
  await page.mouse.up();
  await frames(page);
  await click(page, 'Save');
  const laid = (await exported(page)).slice(before);
  assert.ok(laid.length >= 4 && laid.length <= 8, `${laid.length} belts`);
  assert.ok(laid.every(({ machine }) => machine === 'fibre-belt'));
  assert.equal(laid[0].facing, 'east');

  await page.reload();
  await page.waitForSelector('#cover', { state: 'hidden' });
  await click(page, 'Load');
  assert.equal((await exported(page)).length, before + laid.length);
});

/** As from a file manager. */
async function drop(page, file) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 240, y: 180, data });
  }
}

test('a dropped file is played, and a save that the browser has no room for leaves the old one', async (t) => {
  const page = await open(t, '');
  const play = async (length) => {
    const buildings = [{ machine: 'belt', x: 0, z: 0, length }];
    await drop(page, write('factory-save.json', JSON.stringify({ version: 1, width: 9, depth: 9, buildings })));
    for (let tries = 0; (await exported(page)).length !== length; tries++) {
      assert.ok(tries < 20);
    }
  };
  await play(2);
  await click(page, 'Save');
  await fillLocalStorage(page);
  await play(9);
  await click(page, 'Save');
  await click(page, 'Load');
  assert.equal((await exported(page)).length, 2);
});

test('?showroom has a plinth for every machine and item, and its machines move', async (t) => {
  const page = await open(t, 'showroom');
  const { machines, items } = await page.evaluate(async () => (await fetch('codex.json')).json());
  const { entities } = await page.evaluate(() => window.dio.state());
  const plinths = entities.filter(({ position }) => Math.abs(position[1] + 0.075) < 1e-4);
  assert.equal(plinths.length, machines.length + items.length);
  assert.ok(entities.filter(({ clip }) => clip).length >= 21);
});
