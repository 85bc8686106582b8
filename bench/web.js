// The browser build beside three.js, in one Chromium.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

import { host, launch } from '../tools/js/browser.js';
import { medianOfRuns, printTable, printTargets } from './report.js';

export const RUNS = Number(process.env.DIO_BENCH_RUNS ?? 3);
const WARM_UP_FRAMES = 10;
const FRAMES = 21;

/** Neither engine needs these. They make performance.now() tick in 5 microseconds rather than 100. */
export const FINE_CLOCK = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

const CONTESTANTS = [
  { name: 'props: Diorama', script: 'diorama', scene: 'props' },
  { name: 'props: three.js as loaded', script: 'three', scene: 'props' },
  { name: 'props: three.js instanced', script: 'three', scene: 'props', instanced: true },
  { name: 'crowd: Diorama', script: 'diorama', scene: 'crowd' },
  { name: 'crowd: three.js', script: 'three', scene: 'crowd' },
];

/** @param {string} path */
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {string} site */
function gzippedKilobytes(site) {
  const files = readdirSync(site).filter((name) => !name.startsWith('draco_decoder'));
  return files.reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name)), { level: 9 }).length, 0) / 1000;
}

/**
 * Each run has a new browser context, so nothing is cached from the last.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 * @param {(typeof CONTESTANTS)[number]} contestant
 */
async function measure(browser, url, { script, scene, instanced }) {
  const page = await browser.newPage({ viewport: { width: 340, height: 200 } });
  await page.goto(`${url}/page/`);
  const result = await page.evaluate(
    `import('./${script}.js').then((m) => m.run('${scene}', ${WARM_UP_FRAMES}, ${FRAMES}, ${instanced}))`,
  );
  await page.close();
  return /** @type {Record<string, any>} */ (result);
}

/** @param {Record<string, any>[]} results In the order of the contestants. @param {string} build */
function printRatios([props, loaded, instanced, crowd, threeCrowd], build) {
  printTargets([
    ['props: main thread, times below as loaded', loaded.cpu_ms / props.cpu_ms, 'at least', 30],
    ['props: main thread, times below instanced', instanced.cpu_ms / props.cpu_ms, 'at least', 1.5],
    ['crowd: main thread, times below', threeCrowd.cpu_ms / crowd.cpu_ms, 'at least', 8],
    ['props: load, times below', loaded.load_ms / props.load_ms, 'at least', 2],
    ['crowd: load, times below', threeCrowd.load_ms / crowd.load_ms, 'at least', 2],
    ['props: whole frame, times below as loaded', loaded.frame_ms / props.frame_ms, 'at least', 1],
    ['props: whole frame, times below instanced', instanced.frame_ms / props.frame_ms, 'at least', 1],
    ['crowd: whole frame, times below', threeCrowd.frame_ms / crowd.frame_ms, 'at least', 1],
    ['exported viewer, KB gzipped', gzippedKilobytes(join(build, 'web/sites/viewer')), 'at most', 169],
  ]);
}

/**
 * @param {string} build
 * @param {string} folder Holds the scenes.
 */
export async function benchWeb(build, folder) {
  const three = here('../node_modules/three');
  const mounts = {
    '/page/': here('page'),
    '/three/': three,
    '/package/': join(build, 'web/package'),
    '/scenes/': folder,
  };
  const server = await host(mounts, { headers: FINE_CLOCK });
  const browser = await launch();
  try {
    /** @type {Record<string, any>[][]} */
    const runs = CONTESTANTS.map(() => []);
    for (let turn = 0; turn < RUNS * CONTESTANTS.length; turn++) {
      runs[turn % CONTESTANTS.length].push(await measure(browser, server.url, CONTESTANTS[turn % CONTESTANTS.length]));
    }
    const results = runs.map(medianOfRuns);
    const { version } = JSON.parse(readFileSync(join(three, 'package.json'), 'utf8'));
    printTable(`Chromium ${browser.version()} on SwiftShader, 320x180, three.js ${version}; medians of ${RUNS} runs`, [
      ['', 'main thread ms', 'whole frame ms', 'load ms', 'first frame ms', 'draws', 'triangles'],
      ...results.map((r, index) => [
        CONTESTANTS[index].name,
        r.cpu_ms,
        r.frame_ms,
        r.load_ms,
        r.first_frame_ms,
        r.draw_calls,
        r.triangles,
      ]),
    ]);
    printRatios(results, build);
  } finally {
    await browser.close();
    server.close();
  }
}
