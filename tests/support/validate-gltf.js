// node validate-gltf.js FILE...: runs the Khronos glTF Validator, and exits with 1 on any error or warning.

import { readFileSync } from 'node:fs';

import validator from 'gltf-validator';

for (const file of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
  for (const { code, pointer, message } of issues.messages.filter(({ severity }) => severity <= 1)) {
    console.log(`${file}: ${code} ${pointer}: ${message}`);
    process.exitCode = 1;
  }
}
