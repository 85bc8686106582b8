// What every contestant is given: one sun with one shadow map, light from a sky, no anti-aliasing, and all of the scene in view.

export const SUN = [-0.28, 0.78, 0.56];
export const SUN_INTENSITY = 2.6;
export const SHADOW_SIZE = 1024;
export const BACKGROUND = 0x9aa3b0;
export const FOV = 40;
export const RADII = { props: 100, crowd: 13 };

/** @param {number} radius */
export const eyeFor = (radius) => [0, radius * 1.2, radius * 2];

/**
 * Sets the clock going only once the GPU has finished whatever came before.
 * @param {WebGL2RenderingContext} gl
 */
export function drain(gl) {
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}
