import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { loadNodeProgram } from '../../tools/js/node-program.js';

const build = fileURLToPath(new URL('../../build', import.meta.url));

// Pitfall 26.
test('10,000 ticks of turning and jumping give equal hashes on the desktop and in wasm', async () => {
  const program = join(process.env.DIO_PROGRAMS, 'sim-replay');
  const desktop = execFileSync(program, { encoding: 'utf8' }).trimEnd().split('\n');
  const wasm = [];
  await loadNodeProgram(build, 'sim-replay', (line) => wasm.push(line));

  assert.equal(desktop.length, 10000);
  desktop.forEach((line, tick) => assert.equal(wasm[tick], line, `tick ${tick}`));

  const ticksOf = (ending) => desktop.filter((line) => line.endsWith(ending)).length;
  for (const doing of ['jump 0', 'fall 0', 'walk 1', 'walk 2', 'walk 3']) {
    assert.ok(ticksOf(doing) > 100, `only ${ticksOf(doing)} ticks of "${doing}"`);
  }
  assert.ok(new Set(desktop).size > 9900);
});

// The browser's Bullet is compiled from source by another compiler, so it has to prove itself too.
test('the rigid-body tests pass in wasm', async () => {
  const lines = [];
  await loadNodeProgram(build, 'sim-physics', (line) => lines.push(line)).catch((error) => lines.push(`${error}`));
  assert.deepEqual(lines, ['passed']);
});
