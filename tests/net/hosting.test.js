// The TLS recipe of docs/server.md, as it is written there, with a certificate of the test's own.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { test } from 'node:test';

import { freePort, startNginx } from '../web/nginx.js';
import { path, PROGRAMS, ROOT, write } from '../web/support.js';
import { connect, startServer } from './server.js';

const RECIPE = readFileSync(join(ROOT, 'docs/server.md'), 'utf8').match(/```nginx\n(.*?)```/s)[1];
const CERTIFICATE = path('fullchain.pem');

async function host(t) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', path('key.pem'), '-out', CERTIFICATE], { stdio: 'pipe' });
  write('site/program.wasm', 'the town '.repeat(100));
  const port = await freePort();
  const origin = `https://localhost:${port}`;
  const { url } = await startServer(t, ['--origin', origin, '--site', path('site')]);
  await startNginx(
    t,
    RECIPE.replace('listen 443', `listen 127.0.0.1:${port}`)
      .replaceAll('/etc/ssl/town', path('.'))
      .replaceAll('http://127.0.0.1:8080', url.slice(0, -1)),
  );
  return origin;
}

function startDesktop(t, url, env) {
  const child = spawn(join(PROGRAMS, 'net-partner'), [url], { env });
  t.after(() => child.kill());
  return child;
}

test('behind the proxy of the manual', { timeout: 60_000 }, async (t) => {
  const origin = await host(t);
  const tls = { ca: readFileSync(CERTIFICATE), family: 4, agent: false };
  const enter = (Origin) => connect(`${origin}/`, { Origin }, tls);
  const page = await enter(origin);

  await t.test('the client is served compressed, and the metrics are not served', async () => {
    const ask = async (name) =>
      (
        await once(get(`${origin}/${name}`, { ...tls, headers: { 'Accept-Encoding': 'gzip' } }), 'response')
      )[0].resume();
    assert.equal((await ask('')).headers.location, '?connect=/');
    assert.equal((await ask('program.wasm')).headers['content-encoding'], 'gzip');
    assert.equal((await ask('metrics')).statusCode, 403);
  });

  await t.test('a desktop client needs a certificate that it trusts, for that name, and says so', async (t) => {
    for (const [url, env] of [
      [origin, {}],
      [origin.replace('localhost', '127.0.0.1'), { SSL_CERT_FILE: CERTIFICATE }],
    ]) {
      assert.match(String(await once(startDesktop(t, url, env).stderr, 'data')), /cannot connect to .*cert/);
    }
  });

  await t.test('a page and a desktop client meet, and a page of another site is refused', async (t) => {
    assert.match(page.cookie, /Secure/);
    assert.equal((await page.next('welcome')).players.length, 0);
    startDesktop(t, origin, { SSL_CERT_FILE: CERTIFICATE }).stderr.pipe(process.stderr);
    await page.next('join');
    assert.equal(await enter('https://other.example'), null);
  });

  await t.test('one address cannot fill the realm', async () => {
    let players = 0;
    while (await enter(origin)) {
      assert.ok(++players < 16);
    }
    assert.ok(players >= 14);
  });
});
