// The editor as an exported page: it edits, plays, saves by download, and asks before the page is left.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { dio, square, useBrowser, widgetPlace, write } from './support.js';

const SCENE = [
  '\ufeff{',
  '\t"entities": [',
  '\t\t{"id": "sign", "mine": 1.0, "modelAssetId": "square", "transform": {"position": {"x": 0.0, "y": 1, "z": 0}}},',
  '\t\t{"id": "ball", "primitive": {"kind": "sphere"}, "transform": {"position": {"x": 2, "y": 3, "z": 0}},',
  '\t\t "collider": {"body": "dynamic", "shape": {"kind": "sphere", "radius": 0.5}}}',
  '\t]',
  '}',
].join('\r\n');

write('game/square.glb', square().bytes());
write('game/scenes3d/yard.json', SCENE);
write('game/scenes3d/manifest.json', '{"initialScene": "yard", "models": [{"id": "square", "path": "square.glb"}]}');
assert.equal(dio('web', 'game/scenes3d/manifest.json', '--edit', '-o', 'site').status, 0);

const site = useBrowser();
const open = (t) => site.open(t, 'site/?quality=low', { viewport: { width: 640, height: 420 } });

async function until(page, id, holds) {
  for (const deadline = Date.now() + 60_000; ;) {
    const { entities } = await page.evaluate(() => window.dio.state());
    const position = entities.find((entity) => entity.id === id)?.position;
    if (position && holds(position)) {
      return;
    }
    assert.ok(Date.now() < deadline, `${id} stayed at ${position}`);
  }
}

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  assert.equal(download.suggestedFilename(), 'yard.json');
  return readFileSync(await download.path(), 'utf8');
}

test('an edit is downloaded as the same file with one number changed', async (t) => {
  const page = await open(t);
  await page.mouse.click(...(await widgetPlace(page, 'sign')));
  await page.keyboard.press('ArrowRight');
  assert.equal(await save(page), SCENE.replace('"x": 0.0', '"x": 0.25'));
  await page.keyboard.press('Control+z');
  assert.equal(await save(page), SCENE);

  await page.mouse.click(...(await widgetPlace(page, 'Position.y')));
  await page.waitForSelector('input', { state: 'attached' });
  await page.keyboard.type('7');
  assert.equal(await save(page), SCENE.replace('"y": 1', '"y": 7'));
});

test('it places, plays and comes back, and then asks before the page is left', async (t) => {
  const page = await open(t);
  await page.mouse.click(...(await widgetPlace(page, 'Place square')));
  await page.mouse.click(300, 300);
  await until(page, 'square', ([, y]) => y === 0);
  await page.keyboard.press('Control+p');
  await until(page, 'ball', ([, y]) => y < 2);
  await page.keyboard.press('Escape');
  await until(page, 'ball', ([, y]) => y === 3);

  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await asked).type(), 'beforeunload');
  await (await asked).dismiss();
});

test('only a scene3d game can be exported in the editor', () => {
  const result = dio('web', 'game/square.glb', '--edit', '-o', 'other');
  assert.equal(result.status, 1);
  assert.match(result.stderr, /--edit takes a scene3d/);
});
