// Loads a program that CMake's dio_node_program has built.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

/**
 * @param {string} build The build folder, which holds web/.
 * @param {string} name
 * @param {(line: string) => void} [print] Takes what its `main` prints, if it has one.
 * @returns {Promise<Record<string, (...values: number[]) => number>>} Its exports, each after an underscore.
 */
export function loadNodeProgram(build, name, print = console.log) {
  const path = resolve(build, 'web', 'bin', name);
  return createRequire(import.meta.url)(`${path}.cjs`)({ wasmBinary: readFileSync(`${path}.wasm`), print });
}
