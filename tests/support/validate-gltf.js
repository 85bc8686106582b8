// node validate-gltf.js FILE: runs the Khronos glTF Validator, and exits with 1 on any error or warning.

import { readFileSync } from 'node:fs';

import validator from 'gltf-validator';

const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(process.argv[2])));
const serious = issues.messages.filter(({ severity }) => severity <= 1);
serious.forEach(({ code, pointer, message }) => console.log(`${code} ${pointer}: ${message}`));
process.exit(serious.length > 0 ? 1 : 0);
