// Mouse look, by pointer lock where the browser grants it and without where it never will.
//
// Nothing steers until a click. Browsers swallow the Escape that ends a lock, so losing the lock while the
// page has focus stands for that key. Chrome then refuses a new lock for about a second, which is harmless:
// a later click asks again. Only a frame that has never been granted the lock falls back to steering with a
// free pointer, and there a band along each edge keeps the turn going when the pointer runs out of room.

import { EVENT, KEY } from './codes.js';

const EDGE_BAND = 0.1; // of the canvas's width
const EDGE_PIXELS_PER_SECOND = 700;

export class MouseLook {
  #wanted = false;
  #locked = false;
  #everLocked = false;
  #steeringFree = false;
  #edgePush = 0;
  #canvas;
  #emit;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('./codes.js').Emit} emit
   * @param {AbortSignal} signal
   */
  constructor(canvas, emit, signal) {
    this.#canvas = canvas;
    this.#emit = emit;
    document.addEventListener('pointerlockchange', () => this.#lockChanged(), { signal });
    signal.addEventListener('abort', () => this.want(false));
  }

  get active() {
    return this.#locked || this.#steeringFree;
  }

  get everLocked() {
    return this.#everLocked;
  }

  /** @param {boolean} wanted */
  want(wanted) {
    this.#wanted = wanted;
    if (!wanted) {
      this.stopSteering();
      if (document.pointerLockElement === this.#canvas) {
        document.exitPointerLock();
      }
    }
  }

  /** @returns {boolean} Whether the click was used up in starting mouse look. */
  click() {
    const starts = this.#wanted && !this.active;
    if (starts) {
      void this.#request();
    }
    return starts;
  }

  /**
   * @param {MouseEvent} event
   * @param {number} across Where the pointer is, from 0 at the left edge to 1 at the right.
   */
  move(event, across) {
    if (this.active) {
      this.#emit(EVENT.pointerBy, 0, event.movementX, event.movementY);
    }
    const depth = (Math.abs(across - 0.5) - (0.5 - EDGE_BAND)) / EDGE_BAND;
    this.#edgePush = Math.sign(across - 0.5) * Math.min(Math.max(depth, 0), 1);
  }

  /** @param {number} seconds */
  update(seconds) {
    if (this.#steeringFree && this.#edgePush !== 0) {
      this.#emit(EVENT.pointerBy, 0, this.#edgePush * EDGE_PIXELS_PER_SECOND * seconds, 0);
    }
  }

  stopSteering() {
    if (this.#steeringFree) {
      this.#steeringFree = false;
      this.#emit(EVENT.lock, 0);
    }
  }

  async #request() {
    try {
      // Chrome rejects raw movement where it has none, rather than ignoring the option.
      await this.#canvas.requestPointerLock({ unadjustedMovement: true });
    } catch {
      try {
        await this.#canvas.requestPointerLock();
      } catch {
        this.#refused();
      }
    }
  }

  #refused() {
    const hopeless = !this.#everLocked && (window.top !== window || !this.#canvas.requestPointerLock);
    if (hopeless && this.#wanted && !this.active) {
      this.#steeringFree = true;
      this.#edgePush = 0;
      this.#emit(EVENT.lock, 1);
    }
  }

  #lockChanged() {
    const locked = document.pointerLockElement === this.#canvas;
    if (locked === this.#locked) {
      return;
    }
    this.#locked = locked;
    this.#everLocked ||= locked;
    this.#emit(EVENT.lock, Number(locked));
    if (!locked && this.#wanted && document.hasFocus()) {
      this.#emit(EVENT.keyDown, KEY.escape);
      this.#emit(EVENT.keyUp, KEY.escape);
    }
  }
}
