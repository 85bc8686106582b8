// node bench/atlas.js BUILD-FOLDER: streams the continent from disk and over a throttled loopback server.

import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { serveMap } from '../tools/js/map-server.js';
import { median, NO_DRAWING, printTable, printTargets } from './report.js';

const LINE = { latencyMs: 30, bytesPerSecond: 2.5e6 }; // 20 Mbit/s
const UPLOAD_BUDGET_MS = 5;
const LEGS = { first: 'first picture', whole: 'whole continent, settled', jump: 'jump to a 2 km view, settled' };
const FLIGHTS = [
  { name: 'update and uploads', task: 'update' },
  { name: 'and submitting the draws', task: 'submit', env: NO_DRAWING },
  { name: 'and drawing them in software', task: 'draw' },
];

/** @typedef {{cpu: number, upload: number, bytes: number, tiles: number}} Frame */

const [build] = process.argv.slice(2);
const run = join(build, 'bench/continent');
if (!existsSync(join(run, 'manifest.json'))) {
  execFileSync(join(build, 'release/bin/dio'), ['map', 'generate', '--preset', 'continent', '-o', run]);
}

/** @param {string} address @param {string} task @param {NodeJS.ProcessEnv} [env] */
async function measure(address, task, env) {
  const program = join(build, 'release/bin/bench-atlas');
  return JSON.parse((await promisify(execFile)(program, [address, task], { env })).stdout);
}

/** @param {number[]} values */
const percentile99 = (values) => [...values].sort((a, b) => a - b)[Math.ceil(0.99 * values.length) - 1];

await measure(run, 'times'); // fills the disk's cache, and the driver's cache of shaders
const server = await serveMap(run, LINE);
const [disk, line] = [await measure(run, 'times'), await measure(server.url, 'times')];

printTable('Seconds at 1280 x 720, from disk and over 20 Mbit/s with 30 ms of latency', [
  ['', 'MB', 'disk', 'line', 'the bytes alone', 'line / bytes alone'],
  ...Object.entries(LEGS).map(([leg, name]) => {
    const least = line[leg].bytes / LINE.bytesPerSecond;
    return [name, line[leg].bytes / 1e6, disk[leg].seconds, line[leg].seconds, least, line[leg].seconds / least];
  }),
]);

const figures = [];
for (const { name, task, env } of FLIGHTS) {
  const { frames, firstDrawsMs } = await measure(server.url, task, env);
  const of = (/** @type {keyof Frame} */ key) => frames.map((/** @type {Frame} */ frame) => frame[key]);
  figures.push({ name, middle: median(of('cpu')), worst: percentile99(of('cpu')), of, firstDrawsMs });
}
server.close();

printTable("Milliseconds of the main thread's CPU in a frame of a flight over that line", [
  ['', 'median', '99th percentile', 'uploads, 99th (wall)', 'most tiles', 'most MiB', 'first draws'],
  ...figures.map(({ name, middle, worst, of, firstDrawsMs }) => [
    name,
    middle,
    worst,
    percentile99(of('upload')),
    Math.max(...of('tiles')),
    Math.max(...of('bytes')) / 2 ** 20,
    firstDrawsMs ?? '',
  ]),
]);

printTargets([
  ['MB for the first picture', line.first.bytes / 1e6, 'at most', 2],
  ...figures.map(
    /** @returns {[string, number, 'at most', number]} */
    ({ name, middle, worst }) => [
      `${name}: 99th percentile / (3 x median + 5 ms)`,
      worst / (3 * middle + UPLOAD_BUDGET_MS),
      'at most',
      1,
    ],
  ),
]);
