// Hot swap through dio serve, and the interface in a page.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { dio, exportSite, FULL, path, PROGRAMS, useBrowser, widgetPlace, write } from './support.js';

const site = useBrowser();
let server;
let served;

function bake(color) {
  const recipe = { version: 1, pieces: [{ box: [1, 1, 1], color }] };
  write('cube.model.json', JSON.stringify(recipe));
  const result = dio('bake', 'cube.model.json', '-o', 'cube.glb');
  assert.equal(result.status, 0, result.stderr);
  return readFileSync(path('cube.glb'));
}

before(async () => {
  exportSite('kit', 'kit');
  server = spawn(join(PROGRAMS, 'dio'), ['serve', path('kit'), '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  served = String((await once(server.stdout, 'data'))[0]).trim();
});

after(() => server.kill('SIGINT'));

async function waitForColor(page, color) {
  await page.evaluate(async (wanted) => {
    for (const deadline = performance.now() + 60_000; performance.now() < deadline;) {
      const picture = await window.readPicture(window.dio.screenshot('basecolor'));
      if (String(picture.middle) === String(wanted)) {
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
    throw new Error(`the statue never became ${wanted}`);
  }, color);
}

test('a saved model swaps in, the program carries on, and memory stays level', async (t) => {
  const models = [bake('#ff0000'), bake('#0000ff')];
  const colors = [
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ];
  const page = await site.open(t, `${served}?eye=0,0.5,4&target=0,0.5,0&quality=low`, {
    expected: /404|stays as it was/,
  });
  await page.evaluate(() => window.dio.ready.then(() => (window.sameRun = true)));
  const measure = () => page.evaluate(() => window.dio.measure(1));
  let early;
  for (let swap = 0; swap < (FULL ? 104 : 12); swap++) {
    write('kit/models/statue.glb', models[swap % 2]);
    await waitForColor(page, colors[swap % 2]);
    early = swap === 3 ? await page.evaluate(() => window.dio.measure(90)).then(measure) : early;
  }
  const late = await measure();
  t.diagnostic(
    `bytes: ${early.cpu_bytes} then ${late.cpu_bytes}; on the GPU ${early.gpu_bytes} then ${late.gpu_bytes}`,
  );
  assert.deepEqual([late.cpu_bytes, late.gpu_bytes], [early.cpu_bytes, early.gpu_bytes]);
  assert.ok(late.frame > early.frame);

  const complaint = page.waitForEvent('console', (message) => /truncated.*stays as it was/.test(message.text()));
  write('kit/models/statue.glb', models[0].subarray(0, 200));
  await complaint;
  await waitForColor(page, colors[1]);
  assert.equal(await page.evaluate(() => window.sameRun), true);

  const reloaded = page.waitForEvent('load');
  appendFileSync(path('kit/page.js'), '\n');
  await reloaded;
});

const labels = (page) => page.evaluate(async () => (await window.dio.state()).widgets.map((widget) => widget.label));

test('the interface takes clicks, taps and typing on a dense screen, and F3 loads on demand', async (t) => {
  exportSite('kit', 'plain');
  const page = await site.open(t, 'plain/?quality=low', {
    expected: /404/,
    viewport: { width: 310, height: 190 },
    deviceScaleFactor: 1.5,
    hasTouch: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.evaluate(() => window.dio.ready);
  await page.touchscreen.tap(...(await widgetPlace(page, 'Flame')));
  await page.mouse.click(...(await widgetPlace(page, 'Fire')));
  while ((await labels(page)).includes('Fire')) {
    continue;
  }

  await page.mouse.click(...(await widgetPlace(page, 'Name')));
  await page.waitForSelector('input', { state: 'attached' });
  await page.keyboard.press('Control+A');
  await page.keyboard.type('<b>Zoë!!');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Control+A');
  await page.keyboard.press('Control+C');
  await page.keyboard.press('Enter');
  await page.waitForSelector('input', { state: 'detached' });
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), '<b>Zoë!');

  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some((entry) => /statistics/.test(entry.name)));
  assert.equal(await fetched(), false);
  await page.keyboard.press('F3');
  assert.match(await page.textContent('.dio-statistics'), /Draw calls\d+/);
  await page.keyboard.press('F3');
  await page.waitForSelector('.dio-statistics', { state: 'detached' });
});
