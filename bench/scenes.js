// The benchmark scenes, as plain glTF 2.0 that any engine can load.

import { Glb } from './glb.js';

const PROP_MESHES = 20;
const JOINTS = 32;
const GAITS = 16; // distinct sets of keys that the crowd's members share out
const KEYS = 31;
const CLIP_SECONDS = 2;
const BONE_METRES = 0.06;

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * The place of one of `count` things in a square grid, a little off its mark.
 * @param {number} index
 * @param {number} count
 * @param {number} spacing
 */
function gridPlace(index, count, spacing) {
  const side = Math.ceil(Math.sqrt(count));
  const cells = [(index % side) + 0.2 * Math.sin(index * 12.9), Math.floor(index / side) + 0.2 * Math.sin(index * 7.3)];
  const [x, z] = cells.map((cell) => Math.round((cell - side / 2) * spacing * 1000) / 1000);
  return [x, 0, z];
}

/**
 * The accessors of a shape turned about the Y axis.
 * @param {Glb} glb
 * @param {number[][]} profile (radius, height) points, going up.
 * @param {number} sides
 */
function lathe(glb, profile, sides) {
  const rings = profile.map(([radius, height], ring) => {
    const [below, above] = [profile[ring - 1] ?? profile[ring], profile[ring + 1] ?? profile[ring]];
    const slope = Math.atan2(below[0] - above[0], above[1] - below[1]);
    return times(sides, (side) => {
      const [x, z] = [Math.sin((side / sides) * 2 * Math.PI), Math.cos((side / sides) * 2 * Math.PI)];
      return {
        position: [radius * x, height, radius * z],
        normal: [Math.cos(slope) * x, Math.sin(slope), Math.cos(slope) * z],
      };
    });
  });
  const quads = times((profile.length - 1) * sides, (corner) => {
    const next = corner - (corner % sides) + ((corner + 1) % sides);
    return [corner, next, next + sides, corner, next + sides, corner + sides];
  });
  const vertices = rings.flat();
  return {
    attributes: {
      POSITION: glb.accessor(new Float32Array(vertices.flatMap((vertex) => vertex.position)), 'VEC3'),
      NORMAL: glb.accessor(new Float32Array(vertices.flatMap((vertex) => vertex.normal)), 'VEC3'),
    },
    indices: glb.accessor(new Uint16Array(quads.flat()), 'SCALAR'),
  };
}

/**
 * @param {Glb} glb
 * @param {number} hue From 0 to 1.
 */
function paint(glb, hue) {
  const color = [0, 1 / 3, 2 / 3].map((phase) => 0.38 + 0.3 * Math.cos((hue - phase) * 2 * Math.PI));
  return glb.add('materials', {
    pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor: 0.6 },
  });
}

/**
 * Keys that turn about one axis.
 * @param {Glb} glb
 * @param {number} axis
 * @param {(phase: number) => number} angleAt For a phase from 0 to 2 pi.
 */
function turns(glb, axis, angleAt) {
  const keys = times(KEYS, (key) => {
    const half = angleAt((key / (KEYS - 1)) * 2 * Math.PI) / 2;
    return [...times(3, (lane) => (lane === axis ? Math.sin(half) : 0)), Math.cos(half)];
  });
  return glb.accessor(new Float32Array(keys.flat()), 'VEC4');
}

/**
 * @param {Glb} glb
 * @param {number[][]} tracks (node, output accessor) pairs.
 */
function addClip(glb, tracks) {
  const input = glb.accessor(new Float32Array(times(KEYS, (key) => (key / (KEYS - 1)) * CLIP_SECONDS)), 'SCALAR');
  glb.add('animations', {
    name: 'move',
    samplers: tracks.map(([, output]) => ({ input, output })),
    channels: tracks.map(([node], sampler) => ({ sampler, target: { node, path: 'rotation' } })),
  });
}

/** Root nodes over 20 small meshes with a material each. Every tenth node turns. @param {number} count */
export function props(count) {
  const glb = new Glb();
  for (let mesh = 0; mesh < PROP_MESHES; mesh++) {
    const height = 0.5 + 0.04 * mesh;
    const profile = [
      [0.2 + 0.05 * (mesh % 4), 0],
      [0.45 - 0.06 * (mesh % 5), height * 0.6],
      [0.01, height],
    ];
    glb.add('meshes', {
      primitives: [{ ...lathe(glb, profile, 3 + (mesh % 4)), material: paint(glb, mesh / PROP_MESHES) }],
    });
  }
  glb.json.scenes[0].nodes = times(count, (index) => {
    const mesh = (index + Math.floor(index / 10)) % PROP_MESHES;
    return glb.add('nodes', { name: `prop_${index}`, mesh, translation: gridPlace(index, count, 1.4) });
  });
  const spins = times(GAITS, (gait) => turns(glb, 1, (phase) => phase + gait));
  addClip(
    glb,
    times(count / 10, (index) => [index * 10, spins[index % GAITS]]),
  );
  return glb.bytes();
}

/** A stalk with a ring of vertices at each joint, each ring weighted to two joints. @param {Glb} glb */
function addStalk(glb) {
  const sides = 5;
  const profile = times(JOINTS + 1, (ring) => [0.16 * Math.sqrt(1.001 - ring / JOINTS), ring * BONE_METRES]);
  const stalk = lathe(glb, profile, sides);
  const rings = times(profile.length * sides, (vertex) => Math.floor(vertex / sides));
  const single = (/** @type {number} */ ring) => ring === 0 || ring === JOINTS;
  const joints = rings.flatMap((ring) => [Math.max(ring - 1, 0), single(ring) ? 0 : ring, 0, 0]);
  const weights = rings.flatMap((ring) => (single(ring) ? [1, 0, 0, 0] : [0.5, 0.5, 0, 0]));
  const skinning = {
    JOINTS_0: glb.accessor(new Uint8Array(joints), 'VEC4'),
    WEIGHTS_0: glb.accessor(new Float32Array(weights), 'VEC4'),
  };
  const primitive = { ...stalk, attributes: { ...stalk.attributes, ...skinning }, material: paint(glb, 0.4) };
  return glb.add('meshes', { primitives: [primitive] });
}

/** Skins of 32 joints on one mesh. Every joint moves. @param {number} count */
export function crowd(count) {
  const glb = new Glb();
  const mesh = addStalk(glb);
  const binds = times(JOINTS, (joint) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -joint * BONE_METRES, 0, 1]);
  const inverseBindMatrices = glb.accessor(new Float32Array(binds.flat()), 'MAT4');
  const sways = times(GAITS * JOINTS, (index) =>
    turns(glb, (index % 2) * 2, (phase) => 0.13 * Math.sin(phase + index * 0.21)),
  );
  const tracks = times(count, (member) => {
    const first = member * (JOINTS + 1);
    const joints = times(JOINTS, (joint) =>
      glb.add('nodes', {
        name: `joint_${member}_${joint}`,
        translation: joint === 0 ? gridPlace(member, count, 1.1) : [0, BONE_METRES, 0],
        children: joint + 1 < JOINTS ? [first + joint + 1] : undefined,
      }),
    );
    const skin = glb.add('skins', { joints, inverseBindMatrices });
    glb.json.scenes[0].nodes.push(first, glb.add('nodes', { name: `member_${member}`, mesh, skin }));
    return joints.map((node, joint) => [node, sways[(member % GAITS) * JOINTS + joint]]);
  });
  addClip(glb, tracks.flat());
  return glb.bytes();
}

export const SCENES = {
  props: () => props(10_000),
  'props-x10': () => props(100_000),
  crowd: () => crowd(256),
  'crowd-x10': () => crowd(2560),
};
