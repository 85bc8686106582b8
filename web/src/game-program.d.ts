// What Emscripten generates as game-program.js.

export { default } from './program.js';
