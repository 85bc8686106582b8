// Sound in Chromium. A second worklet records, on the audio thread, whatever the mixer sends to the speakers.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { BUILD, ROOT, useBrowser, write } from './support.js';

const RATE = 48000;
const site = useBrowser();
site.mounts['/probe/'] = join(BUILD, 'tests/audio/probe');

const tones = readFileSync(join(ROOT, 'tests/audio/tones.ogg'));
write('tones.ogg', tones);
write('short.ogg', tones.subarray(0, -100));
write(
  'recorder.js',
  `registerProcessor('recorder', class extends AudioWorkletProcessor {
    process([[left]]) {
      this.port.postMessage({ samples: left ?? new Float32Array(128), at: Date.now() });
      return true;
    }
  });`,
);
write(
  'index.html',
  `<link rel="icon" href="data:,"><canvas></canvas><script type="module">
    import create from '/probe/program.js';
    import { Runner } from '/probe/runner.js';
    window.blocks = [];
    window.log = [];
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
      this.context.audioWorklet.addModule('recorder.js').then(() => {
        const recorder = new AudioWorkletNode(this.context, 'recorder', { numberOfOutputs: 0 });
        recorder.port.onmessage = ({ data }) => blocks.push(data);
        connect.call(this, recorder);
      });
      return connect.call(this, target);
    };
    const notify = (type, detail) => type === 'log' && log.push(detail.message);
    const args = ['--size', '16x16', '--channel', 'basecolor'];
    const wasm = { create, url: new URL('/probe/program.wasm', location) };
    window.runner = await Runner.start(document.querySelector('canvas'), args, { wasm, notify });
    await runner.loaded;
    await new Promise((resolve) => setTimeout(resolve, 500));
    console.log('ready; context: ' + blocks.length + '; activated: ' + navigator.userActivation.hasBeenActive);
  </script>`,
);

/** Playwright runs scripts as if after a gesture, so none may run until the page has said that it is ready. */
async function open(t, options) {
  let ready;
  const prepare = (page) => void (ready = page.waitForEvent('console', (line) => line.text().startsWith('ready')));
  const page = await site.open(t, 'index.html', { prepare, hasTouch: true, ...options });
  assert.equal((await ready).text(), 'ready; context: 0; activated: false');
  await page.touchscreen.tap(10, 10);
  return page;
}

const recorded = (page, from) =>
  page.evaluate((first) => window.blocks.slice(first).flatMap(({ samples }) => [...samples]), from);

/** The amplitude of one frequency. */
function level(samples, hz) {
  const sum = (wave) => samples.reduce((total, value, i) => total + value * wave((2 * Math.PI * hz * i) / RATE), 0);
  return (2 * Math.hypot(sum(Math.cos), sum(Math.sin))) / samples.length;
}

/** Waits until a frequency has a level, and returns those 50 ms. */
async function hear(page, hz, expected, tolerance = 0.002) {
  let samples = [];
  for (let attempt = 0; attempt < 400; attempt++) {
    samples = (await recorded(page, -19)).slice(-RATE / 20);
    if (samples.length === RATE / 20 && Math.abs(level(samples, hz) - expected) < tolerance) {
      return samples;
    }
    await sleep(50);
  }
  assert.fail(`${hz} Hz is at ${level(samples, hz)}, not ${expected}`);
}

test('after the first tap, a loop that was asked for starts and a one-shot does not', async (t) => {
  const page = await open(t);
  assert.ok(level(await hear(page, 1000, 0.25), 3000) < 0.001);
  assert.deepEqual(await page.evaluate(() => window.log), []);
  assert.equal(await page.evaluate(() => window.runner.stop()), 0);
});

test('a tone plays on through a stall of the main thread, without shared memory', async (t) => {
  const page = await open(t);
  await hear(page, 1000, 0.25, 0.0002);
  const { first, began, ended, shared } = await page.evaluate(() => {
    const began = Date.now();
    while (Date.now() < began + 300) {
      // the stall
    }
    return { first: window.blocks.length, began, ended: Date.now(), shared: typeof SharedArrayBuffer };
  });
  assert.equal(shared, 'undefined');
  await page.waitForFunction((time) => window.blocks.at(-1).at > time, ended + 50);
  const times = await page.evaluate(() => window.blocks.map(({ at }) => at));
  const secondsMixedMeanwhile = (times.filter((at) => at > began && at < ended).length * 128) / RATE;
  assert.ok(secondsMixedMeanwhile > 0.1, `${secondsMixedMeanwhile} s`);
  const samples = await recorded(page, first);
  const period = RATE / 1000;
  for (let i = 0; i + period <= samples.length; i += period / 2) {
    assert.ok(Math.abs(level(samples.slice(i, i + period), 1000) - 0.25) < 0.002, `a gap at sample ${i}`);
  }
});

test('the browser decodes a file, and a damaged one is a clear error', async (t) => {
  const page = await open(t);
  const loop = (path) =>
    page.evaluate((file) => window.runner.host.withString(file, window.runner.program._probe_loop_file), path);
  await loop('tones.ogg');
  await hear(page, 440, 0.5, 0.02);
  await loop('short.ogg');
  await hear(page, 440, 0);
  await page.waitForFunction(() => /short.ogg: byte \d+: the Ogg file is cut short/.test(window.log));
  await sleep(400);
  await loop('tones.ogg');
  await hear(page, 440, 0.5, 0.02);
  assert.equal(await page.evaluate(() => window.runner.stop()), 0);
});

test('a volume comes back when the page is opened again', async (t) => {
  const page = await open(t);
  await page.evaluate(() => window.runner.program._probe_set_music_volume(0.5));
  await page.waitForFunction(() => localStorage.getItem('diorama/Probe.json')?.includes('"audio.music":0.5'));
  await page.reload();
  await page.waitForFunction(() => window.runner);
  await page.touchscreen.tap(10, 10);
  await hear(page, 1000, 0.125);
});

test('a program without sound comes without its files', () => {
  const soundFiles = (folder) => readdirSync(join(BUILD, folder)).filter((name) => /audio|mixer/.test(name));
  assert.deepEqual(soundFiles('sites/viewer'), []);
  assert.deepEqual(soundFiles('tests/audio/probe').sort(), ['audio-worklet.js', 'audio.js', 'mixer.wasm']);
});
