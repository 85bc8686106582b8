// Text for the engine's text fields. An unseen input element takes it, so that input methods, pasting and a
// phone's keyboard all work.

import { EVENT, KEY, KEYS, letterCode } from './codes.js';

const MOST_LETTERS = 2048; // of one paste
const EDITING_KEYS = /^(Arrow|Home|End|Backspace|Delete|Tab|Escape|(Numpad)?Enter)/;

/** A phone's keyboard names no keys: its Backspace shows only as this going missing. */
const FILLER = ' ';

export class Typing {
  #canvas;
  #emit;
  /** @type {HTMLInputElement | null} */
  #element = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('./codes.js').Emit} emit
   * @param {AbortSignal} signal
   */
  constructor(canvas, emit, signal) {
    this.#canvas = canvas;
    this.#emit = emit;
    // Some phones show their keyboard only for a focus that a tap gave.
    canvas.addEventListener('click', () => this.#element?.focus({ preventScroll: true }), { signal });
    signal.addEventListener('abort', () => this.#element?.remove());
  }

  /** Whether a focus that leaves the canvas has gone here. @param {EventTarget | null} target */
  owns(target) {
    return target !== null && target === this.#element;
  }

  /** @param {boolean} wanted */
  want(wanted) {
    if (wanted && !this.#element) {
      this.#open();
    } else if (!wanted && this.#element) {
      if (document.activeElement === this.#element) {
        this.#canvas.focus({ preventScroll: true });
      }
      this.#element.remove();
      this.#element = null;
    }
  }

  /** @param {string} text */
  copy(text) {
    navigator.clipboard?.writeText(text).catch(() => {}); // a page may not be allowed to
  }

  #open() {
    const element = Object.assign(document.createElement('input'), { value: FILLER, autocapitalize: 'off' });
    const { left, top } = this.#canvas.getBoundingClientRect();
    element.style.cssText = `position:fixed;left:${left}px;top:${top}px;width:1px;font-size:16px;opacity:0;pointer-events:none`;
    element.addEventListener('keydown', (event) => this.#key(event));
    element.addEventListener('keyup', (event) => this.#emit(EVENT.keyUp, KEYS.get(event.code)));
    element.addEventListener('input', (event) => /** @type {InputEvent} */ (event).isComposing || this.#take(element));
    element.addEventListener('compositionend', () => this.#take(element));
    this.#element = element;
    this.#canvas.after(element);
    element.focus({ preventScroll: true });
    element.setSelectionRange(FILLER.length, FILLER.length);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.isComposing) {
      return;
    }
    const command = (event.ctrlKey || event.metaKey) && !event.altKey && /^Key[ACSX]$/.test(letterCode(event));
    if (command || EDITING_KEYS.test(event.code)) {
      event.preventDefault();
    }
    this.#emit(event.repeat ? EVENT.keyRepeat : EVENT.keyDown, KEYS.get(event.code), 0, KEYS.get(letterCode(event)));
  }

  /** @param {HTMLInputElement} element */
  #take(element) {
    if (element.value === '') {
      this.#emit(EVENT.keyRepeat, KEY.backspace);
    }
    for (const letter of [...element.value].slice(FILLER.length, MOST_LETTERS)) {
      this.#emit(EVENT.text, letter.codePointAt(0));
    }
    element.value = FILLER;
  }
}
