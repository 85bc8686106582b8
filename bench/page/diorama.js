import { mount } from 'diorama-engine';

import { BACKGROUND, drain, eyeFor, FOV, RADII, SHADOW_SIZE, SUN, SUN_INTENSITY } from './stage.js';

export async function run(scene, warmUp, frames) {
  const canvas = document.querySelector('canvas');
  const start = performance.now();
  const view = await mount(canvas, {
    antialias: false,
    shadowSize: SHADOW_SIZE,
    shadowCascades: 1,
    background: BACKGROUND,
    orbit: false,
  });
  view.setCamera({ eye: eyeFor(RADII[scene]), target: [0, 0, 0], fov: FOV });
  view.setSun({ direction: SUN, intensity: SUN_INTENSITY, shadowDistance: RADII[scene] * 8 });
  drain(canvas.getContext('webgl2'));

  const loadStart = performance.now();
  await view.load(`/scenes/${scene}.glb`, { clip: 0 });
  const load_ms = performance.now() - loadStart;

  await new Promise(requestAnimationFrame); // the view's own callback was requested first, so it has drawn
  drain(canvas.getContext('webgl2'));
  const first_frame_ms = performance.now() - start;

  await view.measure(warmUp);
  return { ...(await view.measure(frames)), load_ms, first_frame_ms };
}
