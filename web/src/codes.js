// Numbers that the C side defines.

/** dio_event_type, in src/platform/window.h. */
export const EVENT = {
  keyDown: 0,
  keyUp: 1,
  pointerAt: 2,
  pointerBy: 3,
  wheel: 4,
  touchDown: 5,
  touchMove: 6,
  touchUp: 7,
  stick: 8,
  lock: 9,
  focusLost: 10,
  contextLost: 11,
  contextRestored: 12,
  keyRepeat: 14,
  text: 15,
};

/** @typedef {(type: number, code?: number, x?: number, y?: number) => void} Emit */

/** Some of dio_status, in diorama/base.h. */
export const STATUS = { ok: 0, notFound: 2, io: 3, limit: 7 };

/** DIO_LONGEST_FRAME_SECONDS, in src/app/app.h. */
export const LONGEST_FRAME_SECONDS = 0.25;

/** dio_channel, in diorama/render.h. */
export const CHANNELS = ['color', 'basecolor', 'normal', 'depth', 'id'];

/** dio_key, in diorama/platform.h. */
export const KEY = { enter: 40, escape: 41, backspace: 42, mouseLeft: 256, padSouth: 272 };

/** @type {Map<string, number>} KeyboardEvent.code to dio_key. */
export const KEYS = new Map();

/**
 * @param {number} first
 * @param {string[]} codes
 */
function numberFrom(first, codes) {
  codes.forEach((code, index) => KEYS.set(code, first + index));
}

numberFrom(
  4,
  [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`),
);
numberFrom(
  30,
  [...'1234567890'].map((digit) => `Digit${digit}`),
);
numberFrom(40, 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'.split(' '));
KEYS.set('NumpadEnter', KEY.enter);
numberFrom(51, 'Semicolon Quote Backquote Comma Period Slash'.split(' '));
numberFrom(
  58,
  Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
);
numberFrom(73, 'Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp'.split(' '));
numberFrom(
  224,
  ['Left', 'Right'].flatMap((side) => ['Control', 'Shift', 'Alt', 'Meta'].map((key) => key + side)),
);

/**
 * The code of the letter that the keyboard's layout gives a key, or else the key's own. Shortcuts go by it.
 * @param {KeyboardEvent} event
 */
export const letterCode = (event) => (/^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code);
