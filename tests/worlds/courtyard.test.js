// The courtyard as a site, won by keyboard and by touch along the route that the desktop test takes.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { exportSite, FULL, useBrowser } from '../web/support.js';

const ROUTE = JSON.parse(readFileSync(new URL('courtyard_route.json', import.meta.url), 'utf8'));
const VIEWPORT = { width: 320, height: 240 };
const [ARRIVED_METRES, STRIKING_METRES, METRES_A_SECOND] = [0.4, 2, 4.6];
const [SHORTEST_FRAME, LONGEST_FRAME, SECONDS_FOR_A_LEG] = [0.05, 0.25, 30];

const site = useBrowser();
exportSite('courtyard', 'site');

/** Runs in the page: the display stands still until `nextFrame` lets it show one more frame, of any length. */
function crankTheDisplay() {
  let [waiting, now] = [[], 1000];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.nextFrame = async (seconds) => {
    now += seconds * 1000;
    const due = waiting;
    waiting = [];
    due.forEach((callback) => callback(now));
    const { entities, widgets } = await window.dio.state();
    const places = entities.filter(({ id }) => !id.includes('/')).map(({ id, position }) => [id, position]);
    return JSON.stringify({ places: Object.fromEntries(places), widgets });
  };
}

/** Runs in the page. Chromium may answer for a touch before the page hears of it, and a frame would then miss it. */
function watchTouches() {
  let latest;
  for (const type of ['pointerdown', 'pointermove']) {
    addEventListener(type, (event) => (latest = event), true);
  }
  window.touched = async ({ x, y }) => {
    const deadline = Date.now() + 1000; // in case Chromium drops a very small move
    while (!(Math.hypot(latest?.clientX - x, latest?.clientY - y) < 0.9) && Date.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve));
    }
  };
}

async function openGame(t, options) {
  const prepare = (page) => Promise.all([page.addInitScript(crankTheDisplay), page.addInitScript(watchTouches)]);
  const page = await site.open(t, 'site/?quality=low', {
    viewport: VIEWPORT,
    deviceScaleFactor: 0.5,
    prepare,
    ...options,
  });
  await page.waitForFunction(() => window.dio, null, { polling: 50 });
  await page.evaluate(() => window.dio.ready);
  const game = { page };
  game.frame = async (seconds) =>
    Object.assign(game, JSON.parse(await page.evaluate((s) => window.nextFrame(s), seconds)));
  game.widget = (label) => {
    const area = game.widgets.find((widget) => widget.label === label)?.area;
    return area && { x: area[0] + area[2] / 2, y: area[1] + area[3] / 2 };
  };
  await game.frame(0);
  return game.frame(LONGEST_FRAME);
}

/** Hands take a level direction, of length 1 or 0, and which buttons are down. The camera looks along -Z. */
function keyboard({ page }) {
  const diagonal = 0.38;
  const held = {};
  return async ([x, z], jump, attack) => {
    const wanted = { a: x < -diagonal, d: x > diagonal, w: z < -diagonal, s: z > diagonal, Space: jump, j: attack };
    for (const [key, down] of Object.entries(wanted)) {
      if (down !== Boolean(held[key])) {
        await page.keyboard[down ? 'down' : 'up'](key);
        held[key] = down;
      }
    }
  };
}

async function thumbs(game) {
  const session = await game.page.context().newCDPSession(game.page);
  const [base, reach] = [{ x: 75, y: 150 }, 47];
  const fingers = new Map();
  const touch = async (id, place) => {
    const before = fingers.get(id);
    if (place && (place.x !== before?.x || place.y !== before?.y)) {
      fingers.set(id, { id, ...place });
      const type = before ? 'touchMove' : 'touchStart';
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: [...fingers.values()] });
      await game.page.evaluate((at) => window.touched(at), place);
    } else if (!place && fingers.delete(id)) {
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [before] });
    }
  };
  await touch(0, base);
  return async ([x, z], jump, attack) => {
    await touch(0, { x: base.x + Math.round(x * reach), y: base.y + Math.round(z * reach) });
    await touch(1, jump && game.widget('Jump'));
    await touch(2, attack && game.widget('Attack'));
  };
}

function hasHappened(game, { widget, of, axis, below = -Infinity, above = Infinity }) {
  return widget ? game.widget(widget) : game.places[of][axis] < below || game.places[of][axis] > above;
}

async function playLeg(game, hands, leg) {
  for (let [frame, elapsed] = [0, 0]; elapsed < SECONDS_FOR_A_LEG; frame++) {
    const { hero, [leg.fight]: enemy } = game.places;
    const [x, z] = leg.to ?? [(enemy ?? hero)[0], (enemy ?? hero)[2]];
    const distance = Math.hypot(x - hero[0], z - hero[2]);
    const near = distance < (enemy ? STRIKING_METRES : ARRIVED_METRES);
    if (leg.fight ? !enemy : leg.until ? hasHappened(game, leg.until) : near) {
      return;
    }
    const way = near ? [0, 0] : [(x - hero[0]) / distance, (z - hero[2]) / distance];
    await hands(way, Boolean(leg.jump) && frame % 3 < 2, Boolean(enemy) && near && frame % 2 === 0);
    const seconds = near
      ? LONGEST_FRAME
      : Math.min(Math.max(distance / METRES_A_SECOND, SHORTEST_FRAME), LONGEST_FRAME);
    await game.frame(seconds);
    elapsed += seconds;
  }
  assert.fail(`"${leg.name}" never ended; the hero is at ${game.places.hero}`);
}

async function win(game, hands) {
  for (const leg of ROUTE) {
    await playLeg(game, hands, leg);
  }
  await hands([0, 0], false, false);
  const { hero, crown } = game.places;
  assert.ok(Math.hypot(crown[0] - hero[0], crown[1] - hero[1] - 1.7, crown[2] - hero[2]) < 0.7, 'it is worn');
}

test('the keyboard wins the game', async (t) => {
  const game = await openGame(t);
  assert.equal(game.widget('Jump'), undefined);
  await win(game, keyboard(game));
});

// Chromium waits for a real frame after each touch, so the whole route is long.
test('two thumbs win the game', { skip: !FULL && 'needs --full' }, async (t) => {
  const game = await openGame(t, { hasTouch: true, isMobile: true });
  await win(game, await thumbs(game));
});
