// The factory's stress scene, instanced by hand: the same models and snapshots, with one InstancedMesh for each
// primitive. Its machines stand still and have no heat, and its belts and floor are plain.

import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { makeStage, timeFrames } from './three.js';

const HEIGHT_PER_SIDE = 0.45; // as in ../factory.c
const DECK_METRES = 0.14;
const STEP_X = [1, 0, -1, 0];
const STEP_Z = [0, 1, 0, -1];
const INLET_RIGHT = 1;

async function addInstanced(scene, url, count) {
  const meshes = [];
  (await new GLTFLoader().loadAsync(url)).scene.traverse((node) => {
    if (node.isMesh) {
      const mesh = new THREE.InstancedMesh(node.geometry, node.material, count);
      meshes.push(
        Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false, matrixAutoUpdate: false }),
      );
    }
  });
  scene.add(...meshes);
  return meshes;
}

async function addBuildings(scene, folder, buildings) {
  const matrix = new THREE.Matrix4();
  for (const [model, sites] of Map.groupBy(buildings, ([model]) => model)) {
    for (const mesh of await addInstanced(scene, `${folder}/machine-${model}.glb`, sites.length)) {
      sites.forEach(([, x, z, facing], index) =>
        mesh.setMatrixAt(index, matrix.makeRotationY((-facing * Math.PI) / 2).setPosition(x, 0, z)),
      );
    }
  }
}

/** Follows items by id. Those of one kind share a mesh, and a list that each snapshot refills. */
class Cargo {
  tracks = new Map();
  kinds = [];
  snapshots = 0;
  matrix = new THREE.Matrix4();

  async load(scene, folder, items) {
    for (const [kind, ofKind] of Map.groupBy(items, ({ kind }) => kind)) {
      const [mesh] = await addInstanced(scene, `${folder}/item-${kind}.glb`, ofKind.length);
      mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
      this.kinds[kind] = { mesh, tracks: [] };
    }
  }

  take(items) {
    const seen = ++this.snapshots;
    this.kinds.forEach(({ mesh }) => (mesh.count = 0));
    for (const item of items) {
      let ahead = item.progress - 0.5;
      let right = 0;
      if (item.inlet) {
        const angle = (item.progress * Math.PI) / 2;
        ahead = (1 - Math.cos(angle)) / 2;
        right = (1 - Math.sin(angle)) / (item.inlet === INLET_RIGHT ? 2 : -2);
      }
      const x = item.x + 0.5 + STEP_X[item.facing] * ahead - STEP_Z[item.facing] * right;
      const z = item.z + 0.5 + STEP_Z[item.facing] * ahead + STEP_X[item.facing] * right;
      let track = this.tracks.get(item.id);
      if (!track) {
        this.tracks.set(item.id, (track = { x, z, fromX: x, fromZ: z, seen }));
      }
      track.fromX = track.x;
      track.fromZ = track.z;
      track.x = x;
      track.z = z;
      track.seen = seen;
      const kind = this.kinds[item.kind];
      kind.tracks[kind.mesh.count++] = track;
    }
    if (this.tracks.size > items.length) {
      this.tracks.forEach((track, id) => track.seen === seen || this.tracks.delete(id));
    }
  }

  show(blend) {
    this.kinds.forEach(({ mesh, tracks }) => {
      for (let index = 0; index < mesh.count; index++) {
        const { x, z, fromX, fromZ } = tracks[index];
        mesh.setMatrixAt(
          index,
          this.matrix.setPosition(fromX + (x - fromX) * blend, DECK_METRES, fromZ + (z - fromZ) * blend),
        );
      }
      mesh.instanceMatrix.needsUpdate = true;
    });
  }
}

function makeFloor([width, depth]) {
  const height = (width + depth) * HEIGHT_PER_SIDE;
  const { renderer, scene, sun } = makeStage(height);
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(width, depth).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: 0x262636 }),
  );
  floor.position.set(width / 2, 0, depth / 2);
  floor.receiveShadow = true;
  scene.add(floor);
  sun.position.add(floor.position);
  sun.target = floor;
  const across = (height * 320) / 180;
  const camera = new THREE.OrthographicCamera(-across / 2, across / 2, height / 2, -height / 2, 0, height * 4);
  camera.position.setScalar(height).add(floor.position);
  camera.lookAt(floor.position);
  return { renderer, scene, camera };
}

export async function open(folder, between) {
  const { size, buildings, ticks } = await (await fetch(`${folder}/scene.json`)).json();
  const snapshots = ticks.map((items) =>
    items.map(([id, kind, x, z, facing, inlet, progress]) => ({ id, kind, x, z, facing, inlet, progress })),
  );
  const stage = makeFloor(size);
  const cargo = new Cargo();
  await addBuildings(stage.scene, folder, buildings);
  await cargo.load(stage.scene, folder, snapshots[0]);
  cargo.take(snapshots[0]);
  cargo.take(snapshots[1]);

  const last = snapshots.length - 1;
  let frame = 0;
  const update = () => {
    frame++;
    if (!between) {
      cargo.take(snapshots[last - Math.abs((frame % (2 * last)) - last)]);
    }
    cargo.show(frame % 2 ? 0.25 : 0.75);
  };
  return { measure: (frames) => timeFrames(stage, update, 0, frames) };
}
