// dio web: what it writes, and what it refuses to touch.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { BLUE_PNG, dio, exportSite, path, ROOT, square, write } from './support.js';

const SIZE_BUDGET_BYTES = 169_000;
const model = write('models/plain.glb', square().bytes());

test('an export lists every file, leaves out Draco, and fits the size budget', (t) => {
  const listing = exportSite(model, 'deep/new/site');
  const names = readdirSync(path('deep/new/site'));
  assert.deepEqual(
    listing
      .trim()
      .split('\n')
      .map((line) => line.split('/').pop()),
    names.sort(),
  );
  assert.ok(!names.some((name) => name.startsWith('draco_decoder')));
  const sizes = names
    .filter((name) => !name.endsWith('.glb'))
    .map((name) => gzipSync(readFileSync(path(`deep/new/site/${name}`))).length);
  const total = sizes.reduce((a, b) => a + b);
  t.diagnostic(`${total} bytes gzipped`);
  assert.ok(total <= SIZE_BUDGET_BYTES);
});

test('exporting again removes the old model and keeps files that others added', () => {
  write('models/Blue.png', BLUE_PNG);
  exportSite(write('models/first..glb', square('blue.png').bytes()), 'again');
  write('again/CNAME', 'mine');
  exportSite(model, 'again');
  const others = readdirSync(path('again')).filter((name) => !/\.(js|wasm|html|txt)$/.test(name));
  assert.deepEqual(others.sort(), ['0-plain.glb', 'CNAME']);
});

test('exporting again does not replace a file that others added', () => {
  exportSite(model, 'shared');
  write('shared/0-other.glb', 'mine');
  const result = dio('web', write('models/other.glb', square().bytes()), '-o', 'shared');
  assert.equal(result.status, 1);
  assert.match(result.stderr, /0-other\.glb: the earlier export did not write it/);
  assert.equal(readFileSync(path('shared/0-other.glb'), 'utf8'), 'mine');
  assert.ok(existsSync(path('shared/0-plain.glb')));
});

test('an export of the first version is replaced, and one of a later version is left alone', () => {
  for (const version of [1, 2, 10]) {
    write(`v${version}/dio-site.txt`, `dio-site ${version}\nold.js\n`);
    const old = write(`v${version}/old.js`, '');
    const { stderr } = dio('web', model, '-o', `v${version}`);
    assert.deepEqual([existsSync(old), /a later version/.test(stderr)], [version > 1, version > 1]);
  }
});

test('a folder that is not an export is left alone', () => {
  write('precious/index.html', 'mine');
  const result = dio('web', model, '-o', 'precious');
  assert.equal(result.status, 1);
  assert.match(result.stderr, /precious: it exists and is not an earlier export/);
  assert.deepEqual(readdirSync(path('precious')), ['index.html']);
  assert.equal(readFileSync(path('precious/index.html'), 'utf8'), 'mine');
});

test('a broken model, a missing texture or a missing file writes nothing', () => {
  const cases = [
    [write('cut.glb', square().bytes().subarray(0, 100)), /cut\.glb: byte 100: .*truncated/],
    [write('bare.glb', square('gone.png').bytes()), /\/images\/0\/uri: "gone\.png": file not found/],
    ['nothing', /nothing: file not found/],
    ['viewer', /viewer: file not found/],
  ];
  for (const [subject, message] of cases) {
    const result = dio('web', subject, '-o', 'never');
    assert.equal(result.status, 1);
    assert.match(result.stderr, message);
    assert.ok(!existsSync(path('never')));
  }
});

test('dio_game refuses assets that would not end up in the site, and stray words', () => {
  const cases = [
    ['ASSETS ../hero.glb', /not\s+\.\.\/hero\.glb/],
    [`ASSETS "${model}"`, /ASSETS takes files/],
    ['ASSETS models', /not\s+models/],
    ['TITLE My game', /unexpected game/],
  ];
  for (const [options, message] of cases) {
    const script = write('game.cmake', `include("${ROOT}/cmake/Game.cmake")\ndio_game(game SOURCES main.c ${options})`);
    assert.match(spawnSync('cmake', ['-P', script], { encoding: 'utf8', cwd: path('') }).stderr, message);
  }
});

test('wrong usage exits with 2', () => {
  assert.equal(dio('web', model).status, 2);
  assert.equal(dio('web', '-o', 'never').status, 2);
});
