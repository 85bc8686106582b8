// The host bridge, between a C game and a page that hosts it.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { hostScreenshot, openHosted } from './host-page.js';
import { BUILD, fillLocalStorage, useBrowser } from './support.js';

/* global hear, heard, readPicture, stored, tell */

const site = useBrowser();
const wholeBrowser = useBrowser({ whole: true }); // the shell refuses storage to nobody
site.mounts['/probe/'] = wholeBrowser.mounts['/probe/'] = join(BUILD, 'sites/host_probe');
const GAME = '/probe/?channel=basecolor&quality=low';

/** Collects the probe's lines. `all()` waits for the seven of one run, and gives them by name. */
function listen() {
  const lines = [];
  const prepare = (page) => page.on('console', (message) => lines.push(message.text()));
  const all = async () => {
    const own = () => lines.filter((line) => /^(identity|address|save|shared|ai|token|slow): /.test(line));
    for (const deadline = Date.now() + 60_000; own().length < 7; await sleep(20)) {
      assert.ok(Date.now() < deadline, lines.join('\n'));
    }
    const run = Object.fromEntries(own().map((line) => line.split(/: (.*)/s).slice(0, 2)));
    return { ...run, warnings: lines.splice(0).filter((line) => /^Ignored|protocol/.test(line)) };
  };
  return { prepare, all };
}

test('identity comes from the host, and saves and the language model go over RPC', async (t) => {
  const { prepare, all } = listen();
  const { page, frame } = await openHosted(site, t, GAME, { prepare });
  assert.deepEqual(await all(), {
    identity: 'g1, <i>Zoë</i>, fr',
    address: 'play, none',
    save: '{"version":1}',
    shared: '{"keys":["scores"]}',
    ai: 'Name a colour: <b>blue</b>',
    token: 'for lobby',
    slow: 'TIMEOUT',
    warnings: [],
  });
  const calls = await page.evaluate(() =>
    heard.filter(({ method }) => method).map(({ method, params }) => [method, params]),
  );
  assert.deepEqual(calls, [
    ['saves.get', { key: 'runs' }],
    ['saves.set', { key: 'runs', value: 1, ifVersion: 0 }],
    ['gameData.list', {}],
    ['ai.complete', { prompt: 'Name a colour', maxTokens: 8 }],
    ['realtime.getToken', { purpose: 'lobby' }],
    ['never.answered', [1]],
  ]);
  await frame.goto(frame.url());
  await all();
  assert.deepEqual(await page.evaluate(() => stored), { runs: { value: 2, version: 2 } });
  assert.equal(await frame.evaluate(() => localStorage.length), 0);
});

test('a screenshot and a recording come back and decode', async (t) => {
  const { page, frame } = await openHosted(site, t, GAME.replace('basecolor', 'color'));
  await page.evaluate(() => hear('umicat:hello'));
  const picture = await hostScreenshot(page);
  assert.deepEqual([picture.start, picture.width, picture.height], ['data:image/png;base64,', 96, 64]);
  const ask = (type, answer) => page.evaluate(([type, answer]) => (tell(type), hear(answer)), [type, answer]);
  assert.equal((await ask('stopRecording', 'recordingError')).error, 'no recording is under way');
  await ask('startRecording', 'recordingStarted');
  await frame.evaluate(async () => {
    for (let frames = 0; frames < 90; frames++) {
      await new Promise(requestAnimationFrame); // a busy machine may draw none in a fixed time
    }
  });
  const film = await page.evaluate(async () => {
    tell('stopRecording');
    const { data, mimeType } = await hear('recordingComplete');
    const video = Object.assign(document.createElement('video'), { src: data, muted: true });
    await Promise.all([new Promise((resolve) => video.requestVideoFrameCallback(resolve)), video.play()]);
    const { middle } = await readPicture(video);
    return { mimeType, size: [video.videoWidth, video.videoHeight], middle };
  });
  assert.deepEqual([film.mimeType, film.size], ['video/webm', [96, 64]]);
  const near = (a, b, slack) =>
    assert.ok(
      a.every((level, at) => Math.abs(b[at] - level) < slack),
      `${b} is not ${a}`,
    );
  near([32, 128, 224], picture.middle, 32); // the background, tone-mapped
  near(picture.middle, film.middle, 16);
});

test('only the parent is believed, and its malformed messages are logged', async (t) => {
  const { prepare, all } = listen();
  const { page, frame } = await openHosted(site, t, GAME, { prepare, silent: true, expected: /^Ignored|protocol 2/ });
  await page.evaluate(() => hear('umicat:hello'));
  await frame.evaluate(async () => {
    postMessage({ type: 'umicat:init', protocolVersion: 1, gameId: 'not the parent' });
    postMessage({ type: 'screenshot' });
    await new Promise((resolve) => addEventListener('message', resolve));
  });
  await page.evaluate(() => {
    const init = { type: 'umicat:init', protocolVersion: 2, gameId: 'real', user: null };
    [null, 7, { ...init, gameId: 4 }, { ...init, user: 'me' }, { ...init, capabilities: 'all' }].forEach(tell);
    [{ type: 'umicat:rpc.result' }, { type: 'umicat:rpc.result', id: 'unknown', ok: true }].forEach(tell);
    [init, { ...init, gameId: 'second' }].forEach(tell);
  });
  const run = await all();
  assert.match(run.identity, /^real, nobody/);
  assert.equal(run.warnings.length, 7, run.warnings.join('\n'));
  assert.equal(run.token, 'REALTIME_UNAVAILABLE');
  const asked = await page.evaluate(() => heard.map(({ method, type }) => method ?? type).join());
  assert.doesNotMatch(asked, /saves|screenshot/); // nobody is signed in, so saves stay local
  assert.deepEqual(await frame.evaluate(() => Object.keys(localStorage)), ['diorama/real.saves']);
});

test('outside a frame it is standalone with no handshake, and saves last in the browser', async (t) => {
  const { prepare, all } = listen();
  const page = await site.open(t, GAME, { prepare, locale: 'pt-BR' });
  const run = await all();
  assert.deepEqual([run.identity, run.shared, run.ai], ['standalone, nobody, pt-BR', '{"keys":[]}', 'UNAVAILABLE']);
  const fetched = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .join(),
  );
  assert.doesNotMatch(fetched, /bridge/);
  await page.reload();
  assert.equal((await all()).save, '{"version":2}');

  await page.goto(`${page.url()}&umicatEdit=1&umicatScene=a%20cave`);
  const design = await all();
  assert.deepEqual([design.address, design.save], ['design, a cave', 'UNAVAILABLE']);

  const stored = () => page.evaluate(() => localStorage.getItem('diorama/Probe.saves'));
  const firstVersion = '{"version":1,"records":{"runs":{"version":9,"value":"9"}}}';
  await page.evaluate((text) => localStorage.setItem('diorama/Probe.saves', text), firstVersion);
  await fillLocalStorage(page);
  await page.goto(new URL(GAME, site.url).href);
  assert.deepEqual([(await all()).save, await stored()], ['STORAGE_ERROR', firstVersion]);
  await page.evaluate(() => localStorage.removeItem('filler'));
  await page.reload();
  assert.equal((await all()).save, '{"version":10}');

  const later = '{"version": 2}';
  await page.evaluate((text) => localStorage.setItem('diorama/Probe.saves', text), later);
  await page.goto(new URL(GAME, site.url).href);
  assert.equal((await all()).save, 'STORAGE_ERROR');
  assert.equal(await stored(), later);
});

test('in a frame whose parent never answers, it goes standalone', async (t) => {
  const { prepare, all } = listen();
  const { page } = await openHosted(site, t, GAME, { prepare, silent: true });
  const run = await all();
  assert.deepEqual([run.identity.split(',')[0], run.save], ['standalone', '{"version":1}']);
  assert.deepEqual(await page.evaluate(() => heard.map(({ type }) => type)), Array(25).fill('umicat:hello'));
});

test('where the browser refuses storage, a local save says so', async (t) => {
  const { prepare, all } = listen();
  await openHosted(wholeBrowser, t, GAME, { prepare, thirdParty: true, init: { user: null } });
  const run = await all();
  assert.deepEqual([run.save, run.shared], ['STORAGE_ERROR', '{"keys":["scores"]}']);
});

test('a program that never asks for its host ships no bridge', () => {
  const has = (program) => existsSync(join(BUILD, 'sites', program, 'bridge.js'));
  assert.deepEqual([has('host_probe'), has('viewer')], [true, false]);
});
