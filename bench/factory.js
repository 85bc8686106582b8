// node bench/factory.js BUILD-FOLDER: the factory's view beside three.js instanced by hand, and its growth.

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { host, launch } from '../tools/js/browser.js';
import { medianOfRuns, NO_DRAWING, printTable, printTargets } from './report.js';
import { FINE_CLOCK, here, RUNS } from './web.js';

/** A frame of the larger scene takes SwiftShader seconds. */
const SCENES = [
  { stress: 1, frames: 31 },
  { stress: 20, frames: 9 },
];
const WARM_UP_FRAMES = 240;

/**
 * Left to itself, a page would go on drawing, and SwiftShader would still be at it during the next measurement.
 * While `warming`, its instanced draws are dropped, so that a JIT gets as many frames as it would in a game.
 */
const PRELUDE = `{
  const request = requestAnimationFrame;
  requestAnimationFrame = (f) => window.still || request(f);
  const gl = WebGL2RenderingContext.prototype;
  const draw = gl.drawElementsInstanced;
  gl.drawElementsInstanced = function (mode, count, type, offset, instances) {
    if (!window.warming) draw.call(this, mode, count, type, offset, instances);
  };
  window.warming = true;
}`;

const [build] = process.argv.slice(2);
const folder = join(build, 'bench/factory');
const data = here('../worlds/factory');

/** @param {string} program @param {string[]} flags @param {NodeJS.ProcessEnv} [env] */
function desktopStats(program, flags, env) {
  const file = join(folder, 'stats.json');
  execFileSync(join(build, 'release', program), [...flags, '--size=320x180', `--stats=${file}`], { env });
  return JSON.parse(readFileSync(file, 'utf8'));
}

/**
 * One kind of frame, in a new browser context.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 * @param {(typeof SCENES)[number] & {engine: string, between: boolean}} contest
 * @returns {Promise<Record<string, any>>}
 */
async function measure(browser, url, { engine, stress, between, frames }) {
  const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
  const ours = engine === 'Diorama';
  await page.addInitScript(PRELUDE);
  await page.goto(ours ? `${url}/view/?stress=${stress}&data=../data${between ? '&between' : ''}` : `${url}/page/`);
  const opened = ours
    ? 'window.dio.ready.then(() => window.dio)'
    : `import('./factory-three.js').then((m) => m.open('/scenes/${stress}', ${between}))`;
  const result = await page.evaluate(`${opened}.then(async (contestant) => {
    window.still = true;
    await contestant.measure(${WARM_UP_FRAMES});
    window.warming = false;
    await contestant.measure(1);
    return contestant.measure(${frames});
  })`);
  await page.close();
  return /** @type {Record<string, any>} */ (result);
}

/**
 * At 60 frames a second every other frame has a new snapshot, so a frame costs the mean of the two kinds.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 * @param {(typeof SCENES)[number]} scene
 */
async function compare(browser, url, scene) {
  /** @type {Record<string, Record<string, any>[]>} */
  const runs = { Diorama: [], 'three.js': [] };
  for (let run = 0; run < RUNS; run++) {
    for (const engine of Object.keys(runs)) {
      const fresh = await measure(browser, url, { ...scene, engine, between: false });
      const between = await measure(browser, url, { ...scene, engine, between: true });
      const name = `--stress ${scene.stress}: ${engine}`;
      runs[engine].push({ ...fresh, name, between: between.cpu_ms, mean: (fresh.cpu_ms + between.cpu_ms) / 2 });
    }
  }
  return Object.values(runs).map(medianOfRuns);
}

async function benchBrowser() {
  for (const { stress } of SCENES) {
    mkdirSync(join(folder, `${stress}`), { recursive: true });
    desktopStats('bench-factory', [`--stress=${stress}`, `--data=${data}`, `--export=${join(folder, `${stress}`)}`]);
  }
  const mounts = {
    '/page/': here('page'),
    '/three/': here('../node_modules/three'),
    '/view/': join(build, 'web/sites/bench-factory'),
    '/data/': data,
    '/scenes/': folder,
  };
  const [server, browser] = await Promise.all([host(mounts, { headers: FINE_CLOCK }), launch()]);
  try {
    const pairs = [];
    for (const scene of SCENES) {
      pairs.push(await compare(browser, server.url, scene));
    }
    printTable(`The view in Chromium ${browser.version()} on SwiftShader, 320x180; medians of ${RUNS} runs`, [
      ['', 'main thread ms', 'with a snapshot', 'between', 'whole frame ms', 'draws', 'triangles'],
      ...pairs.flat().map((r) => [r.name, r.mean, r.cpu_ms, r.between, r.frame_ms, r.draw_calls, r.triangles]),
    ]);
    return pairs.map(([ours, theirs]) => theirs.mean / ours.mean);
  } finally {
    await browser.close();
    server.close();
  }
}

const [small, large] = await benchBrowser();
const [one, hundred] = [1, 100].map((n) => ({
  ...desktopStats('worlds/factory/factory', [`--stress=${n}`, '--frames=6']),
  alone: desktopStats('worlds/factory/factory', [`--stress=${n}`, '--frames=120'], NO_DRAWING).cpu_ms,
}));
printTable(`The whole game on ${one.device}, 320x180`, [
  ['', 'frame CPU ms', 'with a no-op driver', 'draws', 'instances', 'MiB'],
  ...Object.entries({ '--stress 1': one, '--stress 100': hundred }).map(([name, r]) => [
    name,
    r.cpu_ms,
    r.alone,
    r.draw_calls,
    r.instances,
    r.cpu_bytes / 2 ** 20,
  ]),
]);
printTargets([
  ['--stress 1: main thread, times below three.js', small, 'at least', 2],
  ['--stress 20: main thread, times below three.js', large, 'at least', 2],
  ['--stress 1: draw calls', one.draw_calls, 'at most', 150],
  ['--stress 100: draw calls', hundred.draw_calls, 'at most', 150],
  ['--stress 100: frame CPU, times --stress 1', hundred.cpu_ms / one.cpu_ms, 'at most', 100],
  ['  the same with a no-op driver', hundred.alone / one.alone, 'at most', 100],
]);
