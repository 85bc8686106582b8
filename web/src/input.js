// Keyboard, mouse, touch and gamepad, as the engine's events. All but the gamepad are heard on the canvas,
// so that two programs can share a page.

import { EVENT, KEY, KEYS, letterCode } from './codes.js';
import { MouseLook } from './mouse-look.js';
import { Typing } from './typing.js';

const WHEEL_UNITS_PER_NOTCH = [100, 3, 1]; // pixels, lines and pages, by WheelEvent.deltaMode
const BUTTON_BITS = [1, 4, 2]; // of PointerEvent.buttons: left, middle and right
const PAD_BUTTONS = 16; // the standard layout has them in dio_key's order
const SCROLLING_KEYS = /^(Space|Arrow|Page|Home|End)/;
const SHORTCUT_KEYS = /^Key[ADPSYZ]$/; // with Control or Command

/** Whether a pad announced itself before now. A frame that may not use one throws when it asks. */
function hasGamepad() {
  try {
    return navigator.getGamepads().some(Boolean);
  } catch {
    return false;
  }
}

export class Input {
  look;
  typing;
  prefersTouch = matchMedia('(pointer: coarse)').matches;
  wantsShortcuts = false;
  holdsClose = false;
  #canvas;
  #emit;
  #buttons = 0;
  #padPlugged = hasGamepad();
  #padSeen = false;
  #wantsFiles = false;
  /** @type {File | undefined} */
  #dropped;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('./codes.js').Emit} emit
   * @param {AbortSignal} signal Ends all listening.
   * @param {boolean} exclusive Whether the wheel, touch and scrolling keys stop scrolling the page.
   */
  constructor(canvas, emit, signal, exclusive) {
    this.#canvas = canvas;
    this.#emit = emit;
    this.look = new MouseLook(canvas, emit, signal);
    this.typing = new Typing(canvas, emit, signal);
    if (!canvas.hasAttribute('tabindex')) {
      canvas.tabIndex = 0;
    }
    for (const type of /** @type {const} */ (['keydown', 'keyup'])) {
      canvas.addEventListener(type, (event) => this.#key(event, exclusive), { signal });
    }
    for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
      canvas.addEventListener(type, (event) => this.#pointer(event), { signal });
    }
    for (const type of /** @type {const} */ (['dragover', 'drop'])) {
      canvas.addEventListener(type, (event) => this.#drag(event), { signal });
    }
    canvas.addEventListener('blur', (event) => this.typing.owns(event.relatedTarget) || this.#loseFocus(), { signal });
    window.addEventListener('blur', () => this.#loseFocus(), { signal });
    window.addEventListener('beforeunload', (event) => this.holdsClose && event.preventDefault(), { signal });
    window.addEventListener('gamepadconnected', () => (this.#padPlugged = true), { signal });
    if (exclusive) {
      const touchAction = canvas.style.touchAction;
      canvas.style.touchAction = 'none';
      signal.addEventListener('abort', () => (canvas.style.touchAction = touchAction));
      canvas.addEventListener('wheel', (event) => this.#wheel(event), { signal, passive: false });
      canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    }
  }

  /** @param {number} seconds */
  update(seconds) {
    this.look.update(seconds);
    const pad = this.#padPlugged ? navigator.getGamepads().find((candidate) => candidate?.connected) : null;
    if (pad || this.#padSeen) {
      this.#readPad(pad);
    }
    this.#padSeen = Boolean(pad);
  }

  takeDroppedFile() {
    const file = this.#dropped;
    this.#wantsFiles = true;
    this.#dropped = undefined;
    return file;
  }

  /** @param {DragEvent} event It has its files only once they are dropped. */
  #drag(event) {
    if (this.#wantsFiles && event.dataTransfer?.types.includes('Files')) {
      event.preventDefault();
      this.#dropped = event.dataTransfer.files[0] ?? this.#dropped;
    }
  }

  /** @param {Gamepad | null | undefined} pad Without one, everything is let go. */
  #readPad(pad) {
    for (let button = 0; button < PAD_BUTTONS; button++) {
      this.#emit(pad?.buttons[button]?.pressed ? EVENT.keyDown : EVENT.keyUp, KEY.padSouth + button);
    }
    for (const stick of [0, 1]) {
      this.#emit(EVENT.stick, stick, pad?.axes[stick * 2], pad?.axes[stick * 2 + 1]);
    }
  }

  #loseFocus() {
    this.#buttons = 0;
    this.look.stopSteering();
    this.#emit(EVENT.focusLost);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} exclusive
   */
  #key(event, exclusive) {
    const down = event.type === 'keydown';
    if (event.code === 'F3' || (exclusive && SCROLLING_KEYS.test(event.code) && !event.altKey && !event.metaKey)) {
      event.preventDefault();
    }
    const command = event.ctrlKey || event.metaKey;
    if (this.wantsShortcuts && (command ? SHORTCUT_KEYS.test(letterCode(event)) : /^(F1|F2|Alt)$/.test(event.key))) {
      event.preventDefault();
    }
    if (event.key === 'Alt' && this.look.everLocked) {
      event.preventDefault(); // a game may free the pointer with it, and some browsers would open their menu
    }
    if (event.code === 'Escape') {
      this.look.stopSteering();
    }
    if (!down && event.key === 'Meta') {
      this.#emit(EVENT.focusLost); // macOS sends no keyup for the keys that were released meanwhile
    }
    this.#emit(down ? EVENT.keyDown : EVENT.keyUp, KEYS.get(event.code), 0, KEYS.get(letterCode(event)));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.#emit(EVENT.wheel, 0, 0, -event.deltaY / WHEEL_UNITS_PER_NOTCH[event.deltaMode]);
  }

  /** @param {PointerEvent} event */
  #pointer(event) {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    const across = (event.clientX - box.left) / box.width;
    const x = across * canvas.width;
    const y = ((event.clientY - box.top) / box.height) * canvas.height;
    const down = event.type === 'pointerdown';
    if (down) {
      canvas.focus({ preventScroll: true });
    }
    if (event.pointerType === 'touch') {
      const type = down ? EVENT.touchDown : event.type === 'pointermove' ? EVENT.touchMove : EVENT.touchUp;
      this.#emit(type, event.pointerId, x, y);
    } else if (down && this.look.click()) {
      this.#buttons = event.buttons;
    } else {
      if (down && !this.look.active && event.isTrusted) {
        canvas.setPointerCapture(event.pointerId); // so that a drag may leave the canvas
      }
      this.#emit(EVENT.pointerAt, 0, x, y);
      this.look.move(event, across);
      this.#setButtons(event.buttons);
    }
  }

  /** @param {number} buttons A second button arrives as a move, so presses are found by comparing. */
  #setButtons(buttons) {
    BUTTON_BITS.forEach((bit, index) => {
      if ((buttons ^ this.#buttons) & bit) {
        this.#emit(buttons & bit ? EVENT.keyDown : EVENT.keyUp, KEY.mouseLeft + index);
      }
    });
    this.#buttons = buttons;
  }
}
