// Opens the tutorial's hosted page, and lets the game there win itself.

import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

import { launch } from '../../tools/js/browser.js';

const address = process.argv[2];
for (let tries = 0; !(await fetch(address).catch(() => false)); tries++) {
  assert.ok(tries < 600, 'the server never answered');
  await setTimeout(100);
}
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 96, height: 64 } });
  await page.goto(`${address}?autoplay&quality=low`);
  await page.waitForFunction(() => window.dio);
  const ids = await page.evaluate(async () => {
    await window.dio.step(1200);
    return (await window.dio.state()).entities.map(({ id }) => id);
  });
  assert.ok(ids.includes('hero'));
  assert.deepEqual(
    ids.filter((id) => id.startsWith('gem')),
    [],
  );
} finally {
  await browser.close();
}
