// node bench/physics.js BUILD-FOLDER: 1,000 stacked boxes in our wasm and in Rapier's, stepped in turns.

import RAPIER from '@dimforge/rapier3d-compat';

import { loadNodeProgram } from '../tools/js/node-program.js';
import { median, printTable, printTargets } from './report.js';

const WARM_UP_STEPS = 120;
const ROUNDS = 30;
const STEPS_A_ROUND = 20;
const STANDING_METRES = 0.1; // a box that ends further than this from where it began has not stood

/**
 * @typedef {[number, number, number]} Place
 * @typedef {{ step: () => void, place: (box: number) => number[], close: () => void }} World
 */

/**
 * @param {number} count
 * @param {(index: number) => Place} place
 */
const times = (count, place) => Array.from({ length: count }, (_, index) => place(index));

/** Each scene is the centres of 1,000 one-metre cubes. @type {Record<string, Place[]>} */
const SCENES = {
  // 100 separate towers of 10, each box a little out of line with the one below.
  towers: times(1000, (i) => [
    (i % 10) * 2 - 9 + 0.03 * Math.sin(i * 1.7),
    0.5 + Math.floor(i / 100),
    (Math.floor(i / 10) % 10) * 2 - 9 + 0.03 * Math.cos(i * 2.3),
  ]),
  // 10 walls of 10 by 10, laid like bricks, so that most boxes rest on two others.
  walls: times(1000, (i) => {
    const row = Math.floor(i / 100);
    const inRow = i % 10;
    return [inRow * 1.05 + (row % 2) * 0.2 - 5, 0.5 + row, (Math.floor(i / 10) % 10) * 3 - 14];
  }),
};

const GROUND = { halfWidth: 50, halfHeight: 0.5 };

const program = await loadNodeProgram(process.argv[2], 'bench-physics');
await RAPIER.init();

/**
 * @param {Place[]} boxes
 * @returns {World}
 */
function openOurs(boxes) {
  const built =
    program._stack_open() &&
    boxes.every((place) => program._stack_add(1, ...place, 0.5, 0.5)) &&
    program._stack_add(0, 0, -GROUND.halfHeight, 0, GROUND.halfWidth, GROUND.halfHeight);
  if (!built) {
    throw new Error('the scene could not be built');
  }
  return {
    step: () => program._stack_step(),
    place: (box) => [0, 1, 2].map((axis) => program._stack_coordinate(box, axis)),
    close: () => program._stack_close(),
  };
}

/**
 * Rapier's own solver settings, with our gravity, tick, mass and friction.
 * @param {Place[]} boxes
 * @returns {World}
 */
function openRapier(boxes) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = 1 / 60;
  const bodies = boxes.map((place) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...place)
        .setCanSleep(false),
    );
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(10).setFriction(0.5), body);
    return body;
  });
  const ground = RAPIER.ColliderDesc.cuboid(GROUND.halfWidth, GROUND.halfHeight, GROUND.halfWidth);
  world.createCollider(ground.setTranslation(0, -GROUND.halfHeight, 0).setFriction(0.5));
  return {
    step: () => world.step(),
    place(box) {
      const { x, y, z } = bodies[box].translation();
      return [x, y, z];
    },
    close: () => world.free(),
  };
}

/**
 * The processor time of one step, in milliseconds, as the mean of several.
 * @param {World} world
 * @param {number} steps
 */
function timeSteps(world, steps) {
  const before = process.cpuUsage();
  for (let step = 0; step < steps; step++) {
    world.step();
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / steps;
}

/** @type {(string | number)[][]} */
const rows = [['', 'ms a step', 'worst drift, mm']];
/** @type {Parameters<typeof printTargets>[0]} */
const targets = [];
for (const [scene, boxes] of Object.entries(SCENES)) {
  const worlds = Object.entries({ Diorama: openOurs(boxes), Rapier: openRapier(boxes) });
  worlds.forEach(([, world]) => timeSteps(world, WARM_UP_STEPS));
  const rounds = Array.from({ length: ROUNDS }, () => worlds.map(([, world]) => timeSteps(world, STEPS_A_ROUND)));
  for (const [index, [name, world]] of worlds.entries()) {
    const drifts = boxes.map((start, box) => Math.hypot(...world.place(box).map((at, axis) => at - start[axis])));
    const drift = Math.max(...drifts);
    rows.push([`${scene}: ${name}`, median(rounds.map((round) => round[index])), drift * 1000]);
    if (!(drift <= STANDING_METRES)) {
      console.error(`${name}'s ${scene} did not stay standing, so its time means nothing`);
      process.exitCode = 1;
    }
    world.close();
  }
  targets.push([
    `${scene}: our time over Rapier's`,
    median(rounds.map(([ours, theirs]) => ours / theirs)),
    'at most',
    1,
  ]);
}
printTable(`1,000 stacked boxes, sleeping off, beside Rapier ${RAPIER.version()}`, rows);
printTargets(targets);
