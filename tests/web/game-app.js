// A page that uses the npm package's games, and the scene3d files that it loads.

import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';

import { dio, write } from './support.js';

const xyz = ([x, y, z]) => ({ x, y, z });

function box(id, position, size, { collider, color = '#888888', ...rest } = {}) {
  const shape = { kind: 'box', halfExtents: xyz(size.map((side) => side / 2)) };
  return {
    id,
    transform: { position: xyz(position) },
    primitive: { kind: 'box', size: xyz(size), color },
    ...(collider && { collider: { shape, ...collider } }),
    ...rest,
  };
}

const figure = (id, position, rest) => ({
  id,
  modelAssetId: 'figure',
  transform: { position: xyz(position) },
  ...rest,
});

const scene = (id, entities) => ({
  schemaVersion: 1,
  id,
  environment: { background: '#9cc4e4' },
  gravity: xyz([0, -9.81, 0]),
  lights: [{ id: 'sky', kind: 'hemisphere', intensity: 2, groundColor: '#666666' }],
  camera: { kind: 'follow', target: 'hero', offset: xyz([0, 3, 6]), fov: 50 },
  entities: [box('ground', [0, -0.5, 0], [40, 1, 40], { collider: { body: 'fixed' }, color: '#6a9955' }), ...entities],
});

const SCENES = {
  yard: [
    figure('hero', [0, 0, 0]),
    figure('guard', [-6, 0, 0], { character: { speed: 2 } }),
    box('crate', [3, 6, 0], [1, 1, 1], { collider: { body: 'dynamic', mass: 10 }, color: '#b07a3c' }),
    box('coin', [0, 1, -3], [1, 1, 1], { name: 'coin', data: { worth: 5 }, collider: { sensor: true } }),
    box('lift', [8, 0.25, 0], [2, 0.5, 2], { collider: { body: 'kinematic' } }),
    box('sword', [-3, 0.5, 5], [0.1, 1, 0.1], { collider: { body: 'dynamic' } }),
  ],
  cave: [figure('hero', [0, 0, 0]), box('rock', [2, 3, 0], [1, 1, 1], { collider: { body: 'dynamic' } })],
};

/** For one test, since `dio web` refuses a game that has such a scene. */
export function writeBrokenScene(t) {
  const entities = [figure('hero', [0, 0, 0]), figure('hero', [1, 0, 0]), { id: 'ghost' }];
  const file = write('scenes3d/broken.json', JSON.stringify(scene('broken', entities)));
  t.after(() => rmSync(file));
}

/** A tenth of a second of a tone, as a WAV file. */
function beep() {
  const samples = Int16Array.from({ length: 800 }, (_, index) => 8000 * Math.sin(index / 2));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x10001, 8000, 16000, 0x100002);
  const pieces = ['RIFF', words(1636), 'WAVEfmt ', format, 'data', words(1600), samples.buffer];
  return Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
}

export function writeGame() {
  const made = dio('figure', '-o', write('models/figure.glb', ''));
  assert.equal(made.status, 0, made.stderr);
  const model = {
    id: 'figure',
    path: 'models/figure.glb',
    animations: { walk: 'jog', run: 'sprint' },
    sockets: { hand: { bone: 'grip_r' } },
  };
  const scenes = ['yard', 'cave'].map((id) => ({ id, file: `${id}.json` }));
  write('scenes3d/manifest.json', JSON.stringify({ schemaVersion: 1, initialScene: 'yard', scenes, models: [model] }));
  for (const [id, entities] of Object.entries(SCENES)) {
    write(`scenes3d/${id}.json`, JSON.stringify(scene(id, entities)));
  }
  write('beep.wav', beep());
  write(
    'game.html',
    `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
    <canvas style="display: block; width: 100vw; height: 100vh"></canvas><script type="module">
    import { mountGame } from '/package/game.js';
    window.play = async (options, paused = true) => {
      const settings = { name: 'Yard', quality: 'low', shadowCascades: 0, antialias: false };
      window.game = await mountGame(document.querySelector('canvas'), settings);
      game.paused = paused;
      await game.loadScene('scenes3d/manifest.json', options);
      return game;
    };
    window.failureOf = async (action) => {
      try { await action(); } catch (error) { return (error.code ?? error.name) + ': ' + error.message; }
    };
    window.round = (value) => (value.map ? value.map(round) : Math.round(value * 10) / 10 + 0);
  </script>`,
  );
}
