import { DioramaError } from '../errors.js';

/**
 * @typedef {object} Line
 * @property {string} [speaker]
 * @property {string} text
 * @property {readonly string[]} [choices] Up to six.
 */

/**
 * Shows a line, as text, until it is answered.
 * @callback DialogueRenderer
 * @param {Required<Line>} line
 * @returns {Promise<number | void>} The index of the choice that was made, if there were any.
 */

const MOST_CHOICES = 6; // DIO_MAX_CHOICES

/** Lines that wait their turn. The player's input is off while any is waiting. */
export class Dialogue {
  /** @type {DialogueRenderer | null} Null means the engine's own box, which is drawn on the canvas. */
  renderer = null;

  #link;
  #input;
  #listen;
  /** @type {Promise<unknown>} Settles when the last line in the queue has been answered. */
  #last = Promise.resolve();
  #waiting = 0;
  #inputWasEnabled = true;

  /**
   * @param {import('../link.js').Link} link
   * @param {import('./actions.js').Actions} input
   * @param {(onAnswer: (choice: number) => void) => void} listen For the box's next answer.
   */
  constructor(link, input, listen) {
    this.#link = link;
    this.#input = input;
    this.#listen = listen;
  }

  /** Whether a line is on show or waiting. */
  get active() {
    return this.#waiting > 0;
  }

  /**
   * @param {Line} line
   * @returns {Promise<number>} The index of the choice that was made, or zero if there were none.
   */
  async say({ speaker = '', text, choices = [] }) {
    if (choices.length > MOST_CHOICES || ![speaker, text, ...choices].every((item) => typeof item === 'string')) {
      throw new TypeError(`a line is text, with a speaker and at most ${MOST_CHOICES} choices that are text too`);
    }
    const line = { speaker, text, choices: [...choices] };
    this.#inputWasEnabled = this.active ? this.#inputWasEnabled : this.#input.enabled;
    this.#input.enabled = false;
    this.#waiting++;
    const answered = this.#last.then(() => (this.renderer ? this.renderer(line) : this.#showBox(line)));
    this.#last = answered.catch(() => {});
    try {
      return (await answered) ?? 0;
    } finally {
      if (--this.#waiting === 0 && !this.#link.disposed) {
        this.#input.enabled = this.#inputWasEnabled;
      }
    }
  }

  /** @param {Required<Line>} line */
  async #showBox({ speaker, text, choices }) {
    const padded = Array.from({ length: MOST_CHOICES }, (_, index) => choices[index] ?? null);
    if (!this.#link.call('dialogue_say', speaker, text, ...padded)) {
      throw new DioramaError('out_of_memory', 'out of memory');
    }
    let choice = -1;
    this.#listen((answer) => (choice = answer));
    await this.#link.until(() => choice >= 0);
    return choice;
  }
}
