// Voice between the town in Chromium, whose microphone is a file, and a desktop client on the same server.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { startServer } from '../net/server.js';
import { BUILD, FULL, PROGRAMS, useBrowser, widgetPlace, write } from '../web/support.js';
import { arrive, prepare } from './town-page.js';

const RATE = 48000;

/** Beeps of 1,000 Hz, since noise suppression would take a steady tone away. */
function beeps() {
  const wave = (i) => (i % (RATE / 2) < RATE / 4 ? 12000 * Math.sin((2 * Math.PI * 1000 * i) / RATE) : 0);
  const samples = Int16Array.from({ length: RATE }, (_, i) => wave(i));
  const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
  const format = words(16, 0x10001, RATE, 2 * RATE, 0x100002); // mono PCM, in 16 bits
  const parts = ['RIFF', words(36 + 2 * RATE), 'WAVEfmt ', format, 'data', words(2 * RATE), samples.buffer];
  return write('beeps.wav', Buffer.concat(parts.map((part) => Buffer.from(part))));
}

const site = useBrowser({
  whole: true, // the shell has no microphone to grant or refuse
  flags: ['--use-fake-device-for-media-stream', `--use-file-for-fake-audio-capture=${beeps()}`],
});

/** Runs in the page. It notes the microphones that are opened, taps the speakers, and can spoil the packets. */
function instrument() {
  window.tracks = [];
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await getUserMedia(wanted);
    window.tracks.push(...stream.getTracks());
    return stream;
  };

  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target === this.context.destination) {
      connect.call(this, (window.speakers = new AnalyserNode(this.context, { smoothingTimeConstant: 0 })));
    }
    return connect.call(this, target);
  };
  window.decibels = (hz) => {
    const bins = new Float32Array(1024).fill(-Infinity);
    window.speakers?.getFloatFrequencyData(bins);
    return Math.max(bins[Math.round((hz * 2048) / 48000)], -200);
  };

  const { copyTo } = AudioData.prototype;
  window.decoded = [];
  AudioData.prototype.copyTo = function (samples, options) {
    copyTo.call(this, samples, options);
    window.decoded.push(Math.max(...samples));
  };

  const { decode } = AudioDecoder.prototype;
  window.concealed = 0;
  AudioDecoder.prototype.decode = function (chunk) {
    window.concealed += chunk.byteLength === 1;
    decode.call(this, chunk);
  };

  const onmessage = Object.getOwnPropertyDescriptor(WebSocket.prototype, 'onmessage');
  Object.defineProperty(WebSocket.prototype, 'onmessage', {
    set(listener) {
      const spoil = (event) => typeof event.data !== 'string' && window.spoil?.(new Uint8Array(event.data));
      onmessage.set.call(this, listener && ((event) => spoil(event) || listener(event)));
    },
  });
}

async function until(done) {
  for (const deadline = Date.now() + 60_000; !(await done()); await sleep(50)) {
    assert.ok(Date.now() < deadline, `it never came to ${done}`);
  }
}

test('a page and a desktop talk, once the page has agreed', { skip: !FULL && 'needs --full' }, async (t) => {
  const { url } = await startServer(t, ['--site', join(BUILD, 'sites/town')]);
  const talker = spawn(join(PROGRAMS, 'town-talker'), [url], { stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => talker.kill());
  const desktop = { played: 0, discarded: 0, loudest: 0 };
  createInterface(talker.stdout).on('line', (line) => {
    const [played, discarded, level] = line.split(' ').map(Number);
    Object.assign(desktop, { played, discarded, loudest: Math.max(desktop.loudest, level) });
  });

  const log = [];
  const listen = (page) => page.on('console', (line) => log.push(line.text())).addInitScript(instrument);
  const page = await site.open(t, `${url}?connect=/&quality=low`, {
    prepare: (page) => Promise.all([prepare(page), listen(page)]),
    viewport: { width: 340, height: 340 },
  });
  await arrive(page);
  await page.evaluate(() => setInterval(() => window.dio.step(1), 1000 / 60)); // in real time
  const click = async (label) => {
    await page.mouse.click(...(await widgetPlace(page, label)), { delay: 50 });
    await sleep(100);
  };
  await widgetPlace(page, 'Preview');
  await page.keyboard.press('Enter'); // past the welcome
  await sleep(300);
  await page.keyboard.press('Escape');
  await click('Sound');
  assert.equal(await page.evaluate(() => window.tracks.length), 0);

  await t.test('without permission it says so, and still hears the desktop', async () => {
    await click('Voice chat');
    await until(() => log.some((line) => line.includes('The microphone is blocked')));
    await until(() => page.evaluate(() => window.decibels(400) > -40 && window.decibels(700) < -55));
    await click('Voice chat');
    await until(() => page.evaluate(() => window.decibels(400) < -55));
  });

  await t.test('the desktop hears the page while T is held, and not before', async () => {
    await page.context().grantPermissions(['microphone']);
    await click('Voice chat');
    await widgetPlace(page, 'Push to talk');
    await click('Resume');
    await until(() => page.evaluate(() => window.decibels(400) > -40));
    await sleep(300);
    assert.equal(desktop.played, 0);
    await page.keyboard.down('t');
    await until(() => desktop.loudest > 0.05);
    await page.keyboard.up('t');
    assert.equal(desktop.discarded, 0);
  });

  await t.test('lost packets are filled in, and speech goes on after one that the decoder refuses', async () => {
    await page.evaluate(() => void ((window.decoded = []), (window.spoil = (packet) => packet[4] % 4 === 0)));
    await until(() => page.evaluate(() => window.decoded.length >= 50));
    const { peaks, concealed } = await page.evaluate(() => ({ peaks: window.decoded, concealed: window.concealed }));
    assert.ok(concealed > 5 && Math.min(...peaks) > 0.1, `${concealed} concealed; peaks of ${peaks}`);
    await page.evaluate(() => {
      window.spoil = (packet) => {
        packet.fill(0xff, 7).set([0xfb, 0x41], 5); // one frame, with more padding than there are bytes
        window.spoil = null;
      };
    });
    await until(() => page.evaluate(() => !window.spoil));
    await page.evaluate(() => (window.decoded = []));
    await until(() => page.evaluate(() => window.decoded.length > 25 && window.decoded.at(-1) > 0.2));
  });

  await t.test('switching it off lets go of the microphone', async () => {
    await page.keyboard.press('Escape');
    await click('Voice chat');
    assert.deepEqual(await page.evaluate(() => window.tracks.map((track) => track.readyState)), ['ended']);
  });
});
