import js from '@eslint/js';
import globals from 'globals';

const emscripten =
  'dioSockets dioVaults mergeInto LibraryManager Module GL GLctx HEAPU8 HEAP32 HEAPU32 HEAPF32 UTF8ToString stringToUTF8';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { rules: { curly: 'error', eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  {
    files: ['web/src/**', 'bench/page/**', 'tests/{tools,web,worlds}/**'],
    languageOptions: { globals: globals.browser },
  },
  { files: ['bench/*.js', 'tools/js/**', 'tests/**'], languageOptions: { globals: globals.node } },
  {
    files: ['src/**/web/*library.js', 'web/bindings/*library.js'],
    languageOptions: { globals: Object.fromEntries(emscripten.split(' ').map((name) => [name, 'readonly'])) },
  },
];
