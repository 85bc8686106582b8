// node bench/run.js BUILD-FOLDER desktop|web: writes the scenes, and runs one half of the benchmarks.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { SCENES } from './scenes.js';

const [build, half] = process.argv.slice(2);
const folder = join(build, 'bench');
mkdirSync(folder, { recursive: true });
for (const [name, generate] of Object.entries(SCENES)) {
  writeFileSync(join(folder, `${name}.glb`), generate());
}
console.log(`The scenes are in ${folder}`);

if (half === 'desktop') {
  (await import('./desktop.js')).benchDesktop(build, folder);
} else {
  await (await import('./web.js')).benchWeb(build, folder);
}
