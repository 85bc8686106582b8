// The exported scene3d player: its size, its light beside three.js's, and a desktop recording in wasm.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { dio, exportSite, FULL, path, PROGRAMS, ROOT, useBrowser, write } from './support.js';

const SIZE_BUDGET_BYTES = 450_000;
const site = useBrowser();
site.mounts['/three/'] = join(ROOT, 'node_modules/three/build');

const xyz = (x, y, z) => ({ x, y, z });

function writeLevel(name, scene, models = []) {
  write(`${name}/scenes3d/main.json`, JSON.stringify({ schemaVersion: 1, id: 'main', ...scene }));
  const manifest = { schemaVersion: 1, initialScene: 'main', scenes: [{ id: 'main', file: 'main.json' }], models };
  return write(`${name}/scenes3d/manifest.json`, JSON.stringify(manifest));
}

function block(id, position, size, rotation) {
  const halfExtents = xyz(size.x / 2, size.y / 2, size.z / 2);
  const collider = { body: 'fixed', shape: { kind: 'box', halfExtents } };
  return { id, transform: { position, rotation }, primitive: { kind: 'box', size }, collider };
}

write('yard/models/hero.glb', '');
dio('figure', '-o', 'yard/models/hero.glb');
const yard = writeLevel(
  'yard',
  {
    camera: { kind: 'follow', target: 'hero', offset: xyz(2, 3, 6), fov: 50 },
    entities: [
      { id: 'hero', modelAssetId: 'hero' },
      block('floor', xyz(0, -0.5, 0), xyz(14, 1, 14)),
      block('step', xyz(2, 0.1, -2), xyz(3, 0.2, 3)),
      block('ramp', xyz(-3, 0, 1), xyz(4, 1, 3), [0, 0, 0.173648, 0.984808]),
      ...[-6, 6].flatMap((at) => [
        block(`x${at}`, xyz(at, 2, 0), xyz(1, 4, 14)),
        block(`z${at}`, xyz(0, 2, at), xyz(14, 4, 1), [0, 0.049979, 0, 0.99875]),
      ]),
    ],
  },
  [{ id: 'hero', path: 'models/hero.glb', importScale: 1, animations: { walk: 'jog' } }],
);
exportSite(yard, 'site');

test('the player, with physics and without the game, fits its size budget', (t) => {
  const sizes = readdirSync(path('site'))
    .filter((name) => statSync(path(`site/${name}`)).isFile())
    .map((name) => gzipSync(readFileSync(path(`site/${name}`))).length);
  const total = sizes.reduce((a, b) => a + b);
  t.diagnostic(`${total} bytes gzipped`);
  assert.ok(total > 200_000 && total <= SIZE_BUDGET_BYTES);
});

test('the keyboard moves the hero, and the page explains it', async (t) => {
  const page = await site.open(t, 'site/?quality=low');
  const hero = () => page.evaluate(async () => (await window.dio.state()).entities.find(({ id }) => id === 'hero'));
  await page.evaluate(() => window.dio.ready);
  await page.keyboard.down('w');
  await page.evaluate(() => window.dio.step(30));
  assert.ok((await hero()).position[2] < -1);
  assert.match(await page.evaluate(() => window.dio.explain('hero')), /^"hero" is visible/);
});

test('a recording of walking, turning and jumping on the desktop replays in wasm', async (t) => {
  const ticks = FULL ? 10_000 : 1500;
  const recorder = spawn(join(PROGRAMS, 'wander'), [yard, '--frames', ticks, '--record', path('site/walk.json')]);
  assert.equal((await once(recorder, 'exit'))[0], 0);
  const recording = JSON.parse(readFileSync(path('site/walk.json'), 'utf8'));
  assert.ok(recording.ticks.filter(({ events }) => events).length > ticks / 2);

  const replay = async (name, expected) => {
    const words = [];
    const prepare = (page) => page.on('console', (message) => words.push(message.text()));
    const page = await site.open(t, `site/?quality=low&size=64x36&replay=${name}`, { prepare, expected });
    await page.evaluate((count) => window.dio.step(count).catch(() => {}), ticks);
    return words.join('\n');
  };
  assert.match(await replay('walk.json'), new RegExp(`all ${ticks} ticks match`));
  recording.ticks[200].events = [{ type: 'blur' }];
  write('site/other.json', JSON.stringify(recording));
  assert.match(await replay('other.json', /differs/), /first differs from the recording at tick 2\d\d /);
});

/** Runs in a page: the scene as the three.js SDK builds it. */
async function drawWithThree({ lights, entities, camera }) {
  const THREE = await import('/three/three.module.js');
  const scene = new THREE.Scene();
  for (const { kind, color, groundColor, intensity, position, angle, penumbra } of lights) {
    const light = {
      hemisphere: () => new THREE.HemisphereLight(color, groundColor, intensity),
      directional: () => new THREE.DirectionalLight(color, intensity),
      point: () => new THREE.PointLight(color, intensity),
      spot: () => new THREE.SpotLight(color, intensity, 0, angle, penumbra),
    }[kind]();
    scene.add(light);
    light.position.copy(position ?? light.position);
  }
  for (const { transform, primitive } of entities) {
    const { x, y, z } = primitive.size;
    const mesh = new THREE.Mesh(
      new THREE.BoxGeometry(x, y, z),
      new THREE.MeshStandardMaterial({ color: primitive.color }),
    );
    mesh.position.copy(transform.position);
    scene.add(mesh);
  }
  const eye = new THREE.PerspectiveCamera(camera.fov, 96 / 64);
  eye.position.copy(camera.position);
  eye.lookAt(0, 0, 0);
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(96, 64);
  renderer.render(scene, eye);
  return (await window.readPicture(new Promise((resolve) => renderer.domElement.toBlob(resolve)))).bytes;
}

const LIGHTS = [
  { kind: 'hemisphere', color: '#bcd8ff', groundColor: '#705030', intensity: 2.1 },
  { kind: 'directional', color: '#fff0d8', intensity: 2.2, position: xyz(4, 6, 2) },
  { kind: 'point', color: '#ffc080', intensity: 18, position: xyz(2, 3, 2) },
  { kind: 'spot', color: '#ffffff', intensity: 40, position: xyz(1, 5, 2), angle: 0.6, penumbra: 0.3 },
];

test('each kind of light is as bright as in three.js', async (t) => {
  const box = (id, position, size, color) => ({ id, transform: { position }, primitive: { kind: 'box', size, color } });
  write('blank.html', '<!doctype html><link rel="icon" href="data:,">');
  const page = await site.open(t, 'blank.html');
  for (const light of LIGHTS) {
    const scene = {
      lights: [{ id: 'light', ...light }],
      camera: { kind: 'fixed', position: xyz(3, 5, 4), fov: 40 },
      entities: [
        box('floor', xyz(0, -0.5, 0), xyz(40, 1, 40), '#70a050'),
        box('box', xyz(0, 0.75, 0), xyz(1.5, 1.5, 1.5), '#c09070'),
      ],
    };
    assert.equal(dio('view', writeLevel('lit', scene), '--size', '96x64', '--shot', `${light.kind}.png`).status, 0);
    const ours = await page.evaluate(
      async (name) => (await window.readPicture((await fetch(name)).blob())).bytes,
      `${light.kind}.png`,
    );
    const theirs = await page.evaluate(drawWithThree, scene);
    const mean = (measure) =>
      theirs.reduce((sum, value, i) => sum + (i % 4 < 3 ? measure(value, ours[i]) : 0), 0) / (96 * 64 * 3);
    const difference = mean((a, b) => Math.abs(a - b));
    t.diagnostic(`${light.kind}: ${difference.toFixed(2)} of 255`);
    assert.ok(
      mean((a) => a) > 20 && difference < (light.kind === 'hemisphere' ? 5 : 2),
      `${light.kind} differs by ${difference}`,
    );
  }
});
