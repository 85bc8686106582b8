// Draws SVG with the browser's decoder. It is shown as an image, so its scripts and links do nothing.

const NAMESPACE = 'http://www.w3.org/2000/svg';

/**
 * @param {string} text
 * @param {number} width
 * @param {number} height
 * @returns {Promise<Uint8ClampedArray>} RGBA, scaled to fit and centred. It rejects with the cause.
 */
export async function drawSvg(text, width, height) {
  const parsed = new DOMParser().parseFromString(text, 'image/svg+xml');
  const mistake = parsed.querySelector('parsererror');
  const root = parsed.documentElement;
  if (mistake) {
    throw new Error((mistake.querySelector('div') ?? mistake).textContent?.trim());
  }
  if (!(root instanceof SVGSVGElement)) {
    throw new Error(`its root is not <svg xmlns="${NAMESPACE}">`);
  }
  if (!root.hasAttribute('viewBox')) {
    if (!root.hasAttribute('width') || !root.hasAttribute('height')) {
      throw new Error('it needs a viewBox, or a width and a height');
    }
    root.setAttribute('viewBox', `0 0 ${root.width.baseVal.value} ${root.height.baseVal.value}`);
  }
  root.setAttribute('width', `${width}`);
  root.setAttribute('height', `${height}`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width, height);
  const options = { willReadFrequently: true }; // so it is drawn without a round trip through the GPU
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d', options));
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
}
