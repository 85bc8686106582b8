import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { BACKGROUND, drain, eyeFor, FOV, RADII, SHADOW_SIZE, SUN, SUN_INTENSITY } from './stage.js';

const FRAME_SECONDS = 1 / 60;

/** Diorama always lights from its sky, so three.js gets image-based light too, of the same size. */
function bakeSky(renderer) {
  const sky = new THREE.Scene();
  sky.background = new THREE.Color(0xb0c4e8);
  return new THREE.PMREMGenerator(renderer).fromScene(sky, 0, 0.1, 10, { size: 64 }).texture;
}

export function makeStage(radius) {
  const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas'), antialias: false });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(BACKGROUND);
  const sun = new THREE.DirectionalLight(0xffffff, SUN_INTENSITY);
  sun.position.set(...SUN).multiplyScalar(radius * 2);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_SIZE);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: radius * 4 });
  scene.add(sun);
  scene.environment = bakeSky(renderer);
  const camera = new THREE.PerspectiveCamera(FOV, 320 / 180, radius / 2, radius * 5);
  camera.position.set(...eyeFor(radius));
  camera.lookAt(0, 0, 0);
  return { renderer, scene, camera, sun };
}

/** The scene as GLTFLoader gives it. Returns the update for a frame. */
function addAsLoaded(scene, gltf) {
  gltf.scene.traverse((node) => (node.castShadow = node.receiveShadow = true));
  scene.add(gltf.scene);
  const mixer = new THREE.AnimationMixer(gltf.scene);
  mixer.clipAction(gltf.animations[0]).play();
  return () => mixer.update(FRAME_SECONDS);
}

/** One InstancedMesh for each mesh, with the moving props first so that only their matrices are sent again. */
function addInstanced(scene, gltf) {
  const [clip] = gltf.animations;
  const movingNames = new Set(clip.tracks.map((track) => track.name.split('.')[0]));
  const moving = new THREE.Group();
  const batches = [...Map.groupBy(gltf.scene.children, (node) => node.geometry).values()].map((nodes) => {
    const movers = nodes.filter((node) => movingNames.has(node.name));
    const mesh = new THREE.InstancedMesh(nodes[0].geometry, nodes[0].material, nodes.length);
    [...movers, ...nodes.filter((node) => !movingNames.has(node.name))].forEach((node, index) => {
      node.updateMatrix();
      mesh.setMatrixAt(index, node.matrix);
    });
    Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false, matrixAutoUpdate: false });
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    moving.children.push(...movers);
    scene.add(mesh);
    return { mesh, movers };
  });
  const mixer = new THREE.AnimationMixer(moving);
  mixer.clipAction(clip).play();
  return () => {
    mixer.update(FRAME_SECONDS);
    for (const { mesh, movers } of batches) {
      for (let index = 0; index < movers.length; index++) {
        movers[index].updateMatrix();
        mesh.setMatrixAt(index, movers[index].matrix);
      }
      mesh.instanceMatrix.addUpdateRange(0, movers.length * 16);
      mesh.instanceMatrix.needsUpdate = true;
    }
  };
}

/** Times frames as window.dio.measure does. */
export async function timeFrames({ renderer, scene, camera }, update, warmUp, frames) {
  const gl = renderer.getContext();
  const samples = [];
  for (let frame = 0; frame < warmUp + frames; frame++) {
    await new Promise((resolve) => setTimeout(resolve));
    drain(gl);
    const begun = performance.now();
    update();
    renderer.render(scene, camera);
    const submitted = performance.now();
    drain(gl);
    samples.push([submitted - begun, performance.now() - begun]);
  }
  const median = (column) =>
    samples
      .slice(warmUp)
      .map((sample) => sample[column])
      .sort((a, b) => a - b)[frames >> 1];
  const { calls, triangles } = renderer.info.render;
  return { cpu_ms: median(0), frame_ms: median(1), draw_calls: calls, triangles };
}

export async function run(name, warmUp, frames, instanced) {
  const start = performance.now();
  const { renderer, scene, camera } = makeStage(RADII[name]);
  const gl = renderer.getContext();
  drain(gl);

  const loadStart = performance.now();
  const update = (instanced ? addInstanced : addAsLoaded)(
    scene,
    await new GLTFLoader().loadAsync(`/scenes/${name}.glb`),
  );
  const load_ms = performance.now() - loadStart;

  renderer.render(scene, camera);
  drain(gl);
  const first_frame_ms = performance.now() - start;

  return { ...(await timeFrames({ renderer, scene, camera }, update, warmUp, frames)), load_ms, first_frame_ms };
}
