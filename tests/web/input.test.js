// Input in a real browser window. The mouse and Escape come from the X server, as a person's would: pointer
// lock is the browser's own business, and does not answer to simulated events.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { exportSite, useBrowser, write } from './support.js';

const site = useBrowser({ headless: false });
const WALK = 'walk/?size=32x24&channel=basecolor';
const ESCAPE_NOTE = 'Click to look around again.';
exportSite('walk', 'walk');

const xdotool = (...args) => execFileSync('xdotool', args.map(String), { encoding: 'utf8' });

/** Where the player is, which way they face, and whether the mouse steers. */
async function player(frame) {
  await frame.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const { entities } = await frame.evaluate(() => window.dio.state());
  const [eye, gaze] = ['player', 'gaze'].map((name) => entities.find(({ id }) => id === name));
  const yaw = Math.atan2(eye.position[0] - gaze.position[0], eye.position[2] - gaze.position[2]);
  return { position: eye.position, yaw, looking: gaze.visible };
}

async function until(frame, condition, meanwhile = () => {}) {
  for (let attempt = 0; attempt < 200; attempt++) {
    const now = await player(frame);
    if (condition(now)) {
      return now;
    }
    await meanwhile();
    await sleep(50);
  }
  assert.fail(`never came true: ${condition}`);
}

async function openWalk(t, address = WALK, options = {}) {
  const page = await site.open(t, address, { viewport: { width: 400, height: 300 }, ...options });
  const frame = page.frames().at(-1);
  await frame.waitForSelector('#cover', { state: 'hidden' });
  return { page, frame, start: await player(frame) };
}

test('keys walk, and losing focus releases them without a key-up', async (t) => {
  const { page, frame, start } = await openWalk(t);
  await page.keyboard.down('w');
  await until(frame, ({ position }) => position[2] < start.position[2] - 0.2);
  await page.evaluate(() => document.querySelector('canvas').blur());
  const stopped = await player(frame);
  assert.deepEqual((await player(frame)).position, stopped.position);
});

test('a click locks the pointer, Escape is heard, a refusal is harmless, and a later click locks again', async (t) => {
  const { page, frame, start } = await openWalk(t, WALK, { viewport: null });
  const notes = [];
  page.on('console', (message) => notes.push(message.text()));
  xdotool('mousemove', 300, 350);
  xdotool('windowfocus', /window:(\d+)/.exec(xdotool('getmouselocation'))[1]);
  xdotool('mousemove_relative', 40, 0);
  assert.equal((await player(frame)).yaw, start.yaw, 'nothing steers before the click');

  xdotool('click', 1);
  await until(frame, ({ looking }) => looking);
  assert.ok(await page.evaluate(() => document.pointerLockElement !== null));
  await until(
    frame,
    ({ yaw }) => yaw < start.yaw - 0.05,
    () => xdotool('mousemove_relative', 15, 0),
  );

  await page.evaluate(() => addEventListener('keyup', (event) => (window.kept = event.defaultPrevented)));
  xdotool('key', 'Alt_L'); // which is now the game's, and opens no menu
  await page.waitForFunction(() => window.kept);

  xdotool('key', 'Escape', 'sleep', 0.2, 'click', 1);
  await until(frame, () => notes.includes(ESCAPE_NOTE));
  await sleep(1500);
  if (!(await player(frame)).looking) {
    xdotool('click', 1);
  }
  await until(frame, ({ looking }) => looking);
  assert.ok(await page.evaluate(() => document.pointerLockElement !== null), 'by the lock, not the fallback');
  assert.equal(notes.filter((note) => note === ESCAPE_NOTE).length, 1);
});

test('where raw movement is rejected, the lock is asked for again without it', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      window.requests = [];
      Element.prototype.requestPointerLock = async (options) => {
        window.requests.push(options ?? null);
        if (options) {
          throw new DOMException('no raw movement', 'NotSupportedError');
        }
      };
    });
  const { page } = await openWalk(t, WALK, { prepare });
  await page.mouse.click(200, 150);
  assert.deepEqual(await page.evaluate(() => window.requests), [{ unadjustedMovement: true }, null]);
});

test('a frame that may not lock steers with a free pointer, and keeps turning at its edge', async (t) => {
  const frameTag = `<iframe sandbox="allow-scripts allow-same-origin" style="border: 0" width="400" height="300" src="${WALK}">`;
  write('embed.html', `<link rel="icon" href="data:,"><body style="margin: 0; overflow: hidden">${frameTag}</iframe>`);
  const { page, frame, start } = await openWalk(t, 'embed.html', { expected: /sandbox|pointer lock/i });
  await page.mouse.click(200, 150);
  await until(frame, ({ looking }) => looking);
  await page.mouse.move(300, 150, { steps: 4 });
  const turned = await until(frame, ({ yaw }) => yaw < start.yaw - 0.1);
  await page.mouse.move(398, 150);
  const atEdge = await player(frame);
  assert.notEqual(atEdge.yaw, turned.yaw);
  await until(frame, ({ yaw }) => yaw !== atEdge.yaw);
  await page.keyboard.press('Escape');
  await until(frame, ({ looking }) => !looking);
});

test('a finger drags the view round', async (t) => {
  const { page, frame, start } = await openWalk(t, WALK, { hasTouch: true });
  const screen = await page.context().newCDPSession(page);
  for (const [type, x] of [['touchStart', 100], ['touchMove', 175], ['touchMove', 250], ['touchEnd']]) {
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints: x ? [{ x, y: 150 }] : [] });
  }
  await until(frame, ({ yaw }) => Math.abs(yaw - start.yaw - 1) < 0.01); // half the height, at two radians for all of it
});

test('a gamepad walks until it is unplugged', async (t) => {
  const { page, frame, start } = await openWalk(t);
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { connected: true, buttons: [], axes: [0, -1, 0.05, 0] }];
    dispatchEvent(new Event('gamepadconnected'));
  });
  const moved = await until(frame, ({ position }) => position[2] < start.position[2] - 0.2);
  assert.ok(Math.abs(moved.yaw - start.yaw) < 1e-5, 'the dead zone holds');
  await page.evaluate(() => (navigator.getGamepads = () => []));
  const stopped = await player(frame);
  assert.deepEqual((await player(frame)).position, stopped.position);
});
