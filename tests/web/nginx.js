// An nginx of a test's own, in its scratch folder.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

import { path, write } from './support.js';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** `site` goes in the http block. */
export async function startNginx(t, site) {
  const scratches = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${path(use)};`);
  const config = write(
    'nginx.conf',
    `daemon off; master_process off; pid ${path('nginx.pid')}; events {}
    http { include /etc/nginx/mime.types; access_log ${path('access.log')}; ${scratches.join(' ')} ${site} }`,
  );
  chmodSync(path('.'), 0o755);
  const nginx = spawn('/usr/sbin/nginx', ['-p', path('.'), '-e', path('error.log'), '-c', config], {
    stdio: 'inherit',
  });
  t.after(() => nginx.kill());
  while (!existsSync(path('nginx.pid'))) {
    assert.equal(nginx.exitCode, null);
    await sleep(20);
  }
}
