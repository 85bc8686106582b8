/**
 * The first nine are the engine's, as in `dio check --json`.
 * @typedef {'out_of_memory' | 'not_found' | 'io' | 'syntax' | 'invalid' | 'unsupported' | 'limit' | 'argument' |
 *   'graphics' | 'mount' | 'removed' | 'superseded' | 'disposed' | 'crashed'} ErrorCode
 */

/**
 * @typedef {object} Problem
 * @property {'info' | 'warning' | 'error'} severity
 * @property {ErrorCode} status
 * @property {string} place A JSON pointer, "byte 12", or "" for the file as a whole.
 * @property {string} cause
 */

/** Something that the engine could not do. An argument of the wrong type or range is a TypeError or a RangeError. */
export class DioramaError extends Error {
  name = 'DioramaError';

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {Problem[]} [problems]
   */
  constructor(code, message, problems = []) {
    super(message);
    /** @readonly */
    this.code = code;
    /** Of a load: all that is wrong with the file. @readonly */
    this.problems = problems;
  }
}
