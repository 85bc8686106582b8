// How the desktop build scales: each scene beside itself at ten times the size.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { medianOfRuns, printTable, printTargets } from './report.js';
import { SCENES } from './scenes.js';

const RUNS = 5;
const FRAMES = 9;
const MIB = 2 ** 20;

/**
 * @param {string} dio
 * @param {string} folder
 * @param {string} scene
 */
function measure(dio, folder, scene) {
  const stats = join(folder, 'stats.json');
  execFileSync(dio, ['view', join(folder, `${scene}.glb`), '--size=320x180', `--frames=${FRAMES}`, `--stats=${stats}`]);
  return JSON.parse(readFileSync(stats, 'utf8'));
}

/**
 * @param {string} build
 * @param {string} folder Holds the scenes.
 */
export function benchDesktop(build, folder) {
  const scenes = Object.keys(SCENES);
  // The scenes take turns, so that a noisy minute falls on all of them alike.
  const rounds = Array.from({ length: RUNS }, () =>
    scenes.map((scene) => measure(join(build, 'release/bin/dio'), folder, scene)),
  );
  const results = Object.fromEntries(
    scenes.map((scene, index) => [scene, medianOfRuns(rounds.map((round) => round[index]))]),
  );
  printTable(`Desktop, 320x180, medium quality, on ${results.props.device}; medians of ${RUNS} runs`, [
    ['', 'load ms', 'cpu ms', 'frame ms', 'draws', 'triangles', 'cpu MiB', 'peak MiB', 'gpu MiB'],
    ...Object.entries(results).map(([scene, r]) => [
      ...[scene, r.load_ms, r.cpu_ms, r.frame_ms, r.draw_calls, r.triangles],
      ...[r.cpu_bytes / MIB, r.cpu_peak_bytes / MIB, r.gpu_bytes / MIB],
    ]),
  ]);
  /** @type {Parameters<typeof printTargets>[0]} */
  const targets = [
    ['props: draw calls', results.props.draw_calls, 'at most', 100],
    ['crowd: draw calls', results.crowd.draw_calls, 'at most', 20],
  ];
  for (const scene of ['props', 'crowd']) {
    for (const field of ['load_ms', 'cpu_ms', 'cpu_bytes', 'cpu_peak_bytes', 'gpu_bytes']) {
      targets.push([
        `${scene} x10: growth of ${field}`,
        results[`${scene}-x10`][field] / results[scene][field],
        'at most',
        12,
      ]);
    }
  }
  printTargets(targets);
}
