// The npm package, installed in a strict TypeScript project and bundled.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSync } from 'esbuild';

import { writeApp } from './app.js';
import { writeGame } from './game-app.js';
import { BUILD, path, ROOT, useBrowser, write } from './support.js';

const site = useBrowser();
const PACKAGE = join(BUILD, 'package');
const README = readFileSync(join(PACKAGE, 'README.md'), 'utf8');
const EXAMPLES = [...README.matchAll(/^```ts\n(.*?)^```/gms)].map((match) => match[1]);

writeApp();
writeGame();
cpSync(PACKAGE, path('node_modules/diorama-engine'), { recursive: true });

const VIEWER = `import { mount, type Hit } from 'diorama-engine';
  const view = await mount(document.querySelector('canvas')!, { quality: 'low' });
  view.on('click', ({ hit }: { hit: Hit | null }) => hit?.entity.tint('#f00'));
  const tile = await view.load('blue.glb', { name: 'tile' });
  document.title = tile.clips.join();`;

const MISTAKES = `import { Entity, mount } from 'diorama-engine';
  import type { Game } from 'diorama-engine/game';
  declare const game: Game;
  // @ts-expect-error: only the engine makes one
  new Entity();
  // @ts-expect-error: a position has three numbers
  game.find('a')?.moveTo([1, 2]);
  // @ts-expect-error: only a game has ticks
  (await mount(document.querySelector('canvas')!)).on('tick', () => {});
  // @ts-expect-error: no such state
  void (game.player?.character?.state === 'fly');
  // @ts-expect-error: no such kind
  game.on('contact', ({ kind }) => kind === 'touch');
  // @ts-expect-error: a tag is text
  game.pick(0, 0)?.entity.owner.tag.toFixed();
  // @ts-expect-error: no such bus
  game.audio.setVolume('bass', 1);`;

/** Bundles a source as NAME/main.js, copies the package's other files beside that, and returns a page for it. */
function bundle(name, source, files) {
  const options = { bundle: true, minify: true, format: 'esm', splitting: true, outdir: path(name) };
  buildSync({ entryPoints: { main: write(`${name}.ts`, source) }, ...options });
  files.forEach((file) => cpSync(join(PACKAGE, file), path(`${name}/${file}`)));
  const body = `<canvas width="96" height="64"></canvas><p id="hud"></p><script type="module" src="${name}/main.js"></script>`;
  write(`${name}.html`, `<!doctype html><link rel="icon" href="data:,">${body}`);
  return `${name}.html`;
}

test("the README's examples type-check, and mistakes do not", () => {
  assert.ok(EXAMPLES.length >= 3);
  const sources = [VIEWER, MISTAKES, ...EXAMPLES].map((source, index) => write(`check-${index}.ts`, source));
  const options = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'es2022', '--moduleResolution', 'bundler'];
  const check = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), [...options, ...sources], {
    encoding: 'utf8',
    cwd: path(''),
  });
  assert.equal(check.status, 0, check.stdout);
});

test("a bundled view needs nothing of the game's", async (t) => {
  const page = await site.open(t, bundle('viewer', VIEWER, ['program.wasm']));
  await page.waitForFunction(() => document.title === 'slide');
  assert.doesNotMatch(readFileSync(path('viewer/main.js'), 'utf8'), /game-program/);
});

test("the README's game plays when bundled, and remembers its score", async (t) => {
  const files = ['game-program.wasm', 'mixer.wasm', 'audio-worklet.js', 'Inter-Medium.otf', 'Inter-Bold.otf'];
  const example = EXAMPLES.find((source) => source.includes('loadScene'));
  const page = await site.open(t, bundle('played', example, files));
  await page.getByText('0 coins').waitFor();
  await page.keyboard.down('w');
  await page.getByText('5 coins').waitFor();
  await page.reload();
  await page.getByText('5 coins').waitFor();
});
