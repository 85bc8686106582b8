// What Emscripten generates as map-program.js.

export { default } from './program.js';
