// Starts `dio server` on a free port, for one test.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

import { path, PROGRAMS } from '../web/support.js';

export const SERVER = join(PROGRAMS, 'dio-server');
let stores = 0;

export async function startServer(t, args = [], env = {}) {
  const child = spawn(SERVER, ['--port', '0', '--store', path(`${stores++}.sqlite`), ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  t.after(() => child.kill('SIGKILL'));
  const [line] = await once(child.stdout, 'data');
  return { child, url: String(line).trim() };
}
