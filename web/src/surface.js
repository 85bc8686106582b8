// The canvas: its WebGL2 context, its size in pixels, and the loss and return of that context.

import { EVENT } from './codes.js';

const EXTENSIONS = ['EXT_color_buffer_float', 'EXT_color_buffer_half_float', 'EXT_texture_filter_anisotropic'];

/** @type {WeakMap<HTMLCanvasElement, (() => Promise<unknown>) | null>} Null while in use; then how to revive it. */
const canvases = new WeakMap();

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @returns {Promise<void>} Settles once the event has been fully dispatched.
 */
function afterEvent(canvas, type) {
  return new Promise((resolve) => {
    const listener = (/** @type {Event} */ event) => {
      event.preventDefault(); // a context whose loss is not prevented never comes back
      setTimeout(resolve);
    };
    canvas.addEventListener(type, listener, { once: true });
  });
}

/**
 * Claims a canvas, reviving its context if an earlier user gave that up.
 * @param {HTMLCanvasElement} canvas
 */
export async function claim(canvas) {
  const revive = canvases.get(canvas);
  if (revive === null) {
    throw new Error('this canvas is in use; dispose of its view first');
  }
  canvases.set(canvas, null);
  await revive?.();
}

/**
 * Where the picture is, in CSS pixels from the canvas's padding edge, as an event's `offsetX` is.
 * @param {HTMLCanvasElement} canvas
 */
export function contentBox(canvas) {
  const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(canvas);
  const [left, top, right, bottom] = [paddingLeft, paddingTop, paddingRight, paddingBottom].map(
    (side) => parseFloat(side) || 0,
  );
  const size = [canvas.clientWidth - left - right, canvas.clientHeight - top - bottom];
  return { left, top, size: size.map((side) => Math.max(side, 0)) };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {() => void} Gives it back the sizes that it has now.
 */
function restorer(canvas) {
  const pixels = { width: canvas.width, height: canvas.height };
  const style = { width: canvas.style.width, height: canvas.style.height };
  return () => Object.assign(Object.assign(canvas, pixels).style, style);
}

export class Surface {
  /** @type {[number, number]} */
  size = [1, 1];
  /** @type {WebGL2RenderingContext | null} */
  #gl = null;
  /** @type {[number, number] | null} */
  #fixedSize = null;
  #cssSize = [0, 0];
  #lost = false;
  #canvas;
  #emit;
  /** Pixels in a point. */
  ratio = 1;
  #maxPixelRatio;
  /** @type {(() => void) | null} Undoes the sizes that were set on the canvas to hold it still. */
  #unpin = null;
  #observer = new ResizeObserver(() => this.#measure());

  /**
   * @param {HTMLCanvasElement} canvas Claimed already.
   * @param {import('./codes.js').Emit} emit
   * @param {AbortSignal} signal
   * @param {number} maxPixelRatio
   */
  constructor(canvas, emit, signal, maxPixelRatio) {
    this.#canvas = canvas;
    this.#emit = emit;
    this.#maxPixelRatio = maxPixelRatio;
    const onLost = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#setLost(true);
    };
    canvas.addEventListener('webglcontextlost', onLost, { signal });
    canvas.addEventListener('webglcontextrestored', () => this.#setLost(false), { signal });
  }

  /**
   * @param {number} width Zero to follow the canvas's size on the page.
   * @param {number} height
   */
  open(width, height) {
    this.#fixedSize = width > 0 ? [width, height] : null;
    this.#measure();
    this.#resize();
    this.#observer.observe(this.#canvas);
    this.#gl = this.#canvas.getContext('webgl2', { antialias: false, depth: false });
    this.#enableExtensions();
    return this.#gl;
  }

  /** Call before each frame. The event for a loss comes too late to keep a frame from drawing. */
  update() {
    this.#resize();
    if (this.#gl?.isContextLost()) {
      this.#setLost(true);
    }
  }

  get fullscreen() {
    return Boolean(document.fullscreenElement);
  }

  /** The whole page, since the field that takes typing is beside the canvas. A refusal leaves things as they are. */
  set fullscreen(wanted) {
    if (document.fullscreenEnabled) {
      (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
    }
  }

  /** Browsers allow few contexts and collect them late, so this one is given up now. */
  close() {
    const canvas = this.#canvas;
    const control = this.#gl?.getExtension('WEBGL_lose_context');
    this.#observer.disconnect();
    this.#unpin?.();
    canvases.delete(canvas);
    if (control) {
      canvases.set(canvas, reviver(canvas, control, afterEvent(canvas, 'webglcontextlost')));
      control.loseContext();
    }
  }

  #enableExtensions() {
    EXTENSIONS.forEach((name) => this.#gl?.getExtension(name));
  }

  /** @param {boolean} lost */
  #setLost(lost) {
    if (lost !== this.#lost) {
      this.#lost = lost;
      this.#enableExtensions();
      this.#emit(lost ? EVENT.contextLost : EVENT.contextRestored);
    }
  }

  #measure() {
    this.#cssSize = contentBox(this.#canvas).size;
  }

  #resize() {
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, this.#maxPixelRatio);
    const [cssWidth, cssHeight] = this.#cssSize;
    const shown = cssWidth > 0 && cssHeight > 0; // a hidden or detached canvas keeps the size it has
    const natural = shown ? [cssWidth * ratio, cssHeight * ratio] : [canvas.width, canvas.height];
    const [width, height] = (this.#fixedSize ?? natural).map((side) => Math.max(Math.round(side), 1));
    this.size = [width, height];
    this.ratio = this.#fixedSize ? 1 : ratio;
    if (canvas.width === width && canvas.height === height) {
      return;
    }
    const before = contentBox(canvas).size;
    const { width: styleWidth, height: styleHeight } = getComputedStyle(canvas);
    const undo = restorer(canvas);
    canvas.width = width;
    canvas.height = height;
    // A canvas that CSS does not size takes its size from its pixels, and would grow without end.
    if (!this.#fixedSize && contentBox(canvas).size[0] !== before[0]) {
      canvas.style.width = styleWidth;
      this.#unpin ??= undo;
    }
    if (!this.#fixedSize && Math.abs(contentBox(canvas).size[1] - before[1]) > 1) {
      canvas.style.height = styleHeight;
      this.#unpin ??= undo;
    }
  }
}

/**
 * Outside the class, so that what it returns does not keep a Surface, and through it a wasm memory, alive.
 * @param {HTMLCanvasElement} canvas
 * @param {WEBGL_lose_context} control
 * @param {Promise<void>} lost
 */
function reviver(canvas, control, lost) {
  return async () => {
    await lost;
    const restored = afterEvent(canvas, 'webglcontextrestored');
    control.restoreContext();
    await restored;
  };
}
