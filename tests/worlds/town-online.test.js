// The town in Chromium: with a desktop client on one server, and saved in the browser when it is alone.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { startServer } from '../net/server.js';
import { BUILD, FULL, PROGRAMS, ROOT, useBrowser, write } from '../web/support.js';
import { arrive, prepare } from './town-page.js';

const site = useBrowser();
const TOWN = join(BUILD, 'sites/town');
const SPAWN = [49.1, 134];

/** Plays in about real time until `done` likes the places of the entities, by id. */
async function playUntil(page, done) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
    const { entities } = await page.evaluate(() => window.dio.step(6).then(window.dio.state));
    const places = Object.fromEntries(entities.map(({ id, position }) => [id, position]));
    if (await done(places)) {
      return places;
    }
  }
  assert.fail(`it never came to ${done}`);
}

const playFor = (page, steps) => playUntil(page, () => steps-- === 0);

async function passWelcome(page) {
  await playFor(page, 0);
  await page.keyboard.press('Enter');
  await playFor(page, 0);
}

test('a browser and a desktop client see each other move and build', { skip: !FULL && 'needs --full' }, async (t) => {
  const layout = { ...JSON.parse(readFileSync(join(ROOT, 'worlds/town/town.json'))), spawn: SPAWN, spawn_spread: 0 };
  const { url } = await startServer(t, ['--site', TOWN, '--layout', write('town.json', JSON.stringify(layout))]);
  const page = await site.open(t, `${url}?connect=/&quality=low`, { prepare });
  await arrive(page);
  await passWelcome(page);
  const partner = spawn(join(PROGRAMS, 'net-partner'), [url], { stdio: 'inherit' });
  t.after(() => partner.kill());
  await playUntil(page, ({ player }) => player);
  await page.keyboard.press('5');
  await playFor(page, 10);
  await page.keyboard.press('f');
  await playUntil(page, ({ player }) => player?.[0] < SPAWN[0] - 2);
  await page.keyboard.press('6');
  await playFor(page, 2);
  await page.keyboard.press('f'); // which names the other player's wall, so the page must have it
  await playFor(page, 2);
  await page.keyboard.down('s');
  await playUntil(page, () => partner.exitCode !== null);
  assert.equal(partner.exitCode, 0);
});

test('alone, what is built is in IndexedDB on the next visit', { skip: !FULL && 'needs --full' }, async (t) => {
  site.mounts['/town/'] = TOWN;
  const page = await site.open(t, `/town/?quality=low&at=${SPAWN}`, { prepare });
  await arrive(page);
  await page.keyboard.press('5');
  await playFor(page, 10);
  await page.keyboard.press('f');
  await playFor(page, 3);
  await page.keyboard.press('5');
  await page.keyboard.down('w');
  await playFor(page, 45);
  await page.keyboard.up('w');
  await page.goto(new URL('/town/?quality=low', site.url).href);
  await arrive(page);
  await passWelcome(page); // which a link to a place had left out
  await page.keyboard.down('w');
  const { hero } = await playFor(page, 10);
  assert.ok(
    Math.abs(hero[0] - SPAWN[0]) < 0.5 && Math.abs(hero[2] - 129.45) < 0.1,
    `the wall is gone: the hero is at ${hero}`,
  );
});
