// The server from outside: its routes, its handshake, and frames as any WebSocket client would see them.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { path, write } from '../web/support.js';
import { SERVER, startServer } from './server.js';

/** Null if the server refuses. */
async function connect(url, headers = {}) {
  const upgrade = {
    Connection: 'Upgrade',
    Upgrade: 'websocket',
    'Sec-WebSocket-Version': 13,
    'Sec-WebSocket-Key': 'AAAAAAAAAAAAAAAAAAAAAA==',
  };
  const asking = request(`${url}api/ws`, { headers: { ...upgrade, ...headers } }).end();
  const [response, socket, head] = await once(asking, 'upgrade').catch(() => []);
  if (!socket) {
    return null;
  }
  const frames = [];
  let bytes = head;
  socket.on('error', () => {});
  socket.on('data', (more) => {
    for (bytes = Buffer.concat([bytes, more]); bytes.length >= 4;) {
      const start = bytes[1] === 126 ? 4 : 2;
      const end = start + (bytes[1] === 126 ? bytes.readUInt16BE(2) : bytes[1]);
      if (bytes.length < end) {
        break;
      }
      const body = bytes.subarray(start, end);
      frames.push(bytes[0] === 0x88 ? { t: 'close', code: body.readUInt16BE(0) } : JSON.parse(body));
      bytes = bytes.subarray(end);
    }
  });
  return {
    cookie: response.headers['set-cookie'][0],
    send(frame) {
      const body = Buffer.from(JSON.stringify(frame));
      const size = body.length < 126 ? [128 + body.length] : [254, body.length >> 8, body.length & 255];
      socket.write(Buffer.concat([Buffer.from([0x81, ...size, 0, 0, 0, 0]), body]));
    },
    async next(tag) {
      for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(10)) {
        const index = frames.findIndex(({ t }) => t === tag);
        if (index >= 0) {
          return frames.splice(index, 1)[0];
        }
      }
      assert.fail(`no ${tag} frame came`);
    },
  };
}

test('it links no graphics, and refuses wrong options by name', () => {
  assert.doesNotMatch(spawnSync('ldd', [SERVER], { encoding: 'utf8' }).stdout, /libE?GL|SDL|X11/);
  for (const [args, status, cause] of [
    [['--port', '1.5'], 2, /--port/],
    [['--realm', '../x'], 2, /--realm/],
    [['--store', 'redis://'], 1, /postgresql/],
    [['--store', write('notes.txt', 'not a database, and long enough to tell')], 1, /not a database/],
    [['--layout', path('absent.json')], 1, /absent.json/],
  ]) {
    const result = spawnSync(SERVER, args, { encoding: 'utf8' });
    assert.match(result.stderr, cause);
    assert.equal(result.status, status);
  }
});

test('it serves its routes and its client, and stops cleanly on SIGTERM', async (t) => {
  write('site/index.html', 'the town');
  const { url, child } = await startServer(t, ['--site', path('site')]);
  const page = await fetch(url);
  assert.deepEqual([page.url, await page.text()], [`${url}?connect=/`, 'the town']);
  assert.equal(await (await fetch(`${url}healthz`)).text(), 'ok\n');
  const client = await connect(url);
  const { self, world } = await client.next('welcome');
  assert.ok(
    Math.abs(self.x - 72) <= 0.41 && Math.abs(self.y - 129) <= 0.41 && Math.abs(self.angle + Math.PI / 2) < 1e-3,
  );
  assert.deepEqual([world.seed, world.persistent, world.bounds.minCx], [20260915, true, -14]);
  assert.equal(Buffer.from((await client.next('chunk')).h, 'base64').length, 33 * 33 * 2);
  assert.match(await (await fetch(`${url}metrics`)).text(), /^dio_players 1$/m);
  child.kill('SIGTERM');
  assert.deepEqual(await once(child, 'exit'), [0, null]);
  assert.equal((await client.next('close')).code, 1001);
});

test('an identity is kept and cannot be forged, and other sites and huge frames are refused', async (t) => {
  const { url } = await startServer(t, ['--origin', 'https://town.example']);
  const first = await connect(url, { Origin: url.slice(0, -1) });
  const { id } = (await first.next('welcome')).self;
  assert.match(first.cookie, /HttpOnly/);
  const pair = first.cookie.split(';')[0];
  const second = await connect(url, { Cookie: `other=1; ${pair}` });
  assert.equal((await second.next('welcome')).self.id, id);
  assert.equal((await first.next('kicked')).retry, false);
  const forged = await connect(url, { Cookie: pair.replace(id, '0000000000000007') });
  assert.ok(![id, '0000000000000007'].includes((await forged.next('welcome')).self.id));

  assert.equal(await connect(url, { Origin: 'https://other.example' }), null);
  assert.equal(await connect(url, { Origin: 'null' }), null);
  assert.equal(await connect(url, { Origin: 'http://other.example', Host: 'other.example' }), null);
  assert.match((await connect(url, { Origin: 'https://town.example' })).cookie, /Secure/);

  forged.send({ t: 'chat', text: 'a'.repeat(5000) });
  assert.equal((await forged.next('close')).code, 1009);
  second.send({ t: 'ping' });
  await second.next('pong');
});

test('the Oracle speaks through an endpoint, and is silent when that fails', async (t) => {
  const asked = [];
  const mock = createServer(async (incoming, response) => {
    asked.push({ incoming, body: JSON.parse(Buffer.concat(await incoming.toArray())) });
    response.statusCode = asked.length === 1 ? 500 : 200;
    response.end(JSON.stringify({ choices: [{ message: { content: `Answer\n${asked.length} ${'z'.repeat(300)}` } }] }));
  });
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  t.after(() => mock.close());
  const args = ['--oracle-url', `http://127.0.0.1:${mock.address().port}/v1`, '--oracle-model', 'mock'];
  const client = await connect((await startServer(t, args, { DIO_ORACLE_KEY: 'key', no_proxy: '127.0.0.1' })).url);
  while (asked.length < 2) {
    client.send({ t: 'chat', text: 'Oracle, "why"?' });
    await sleep(1100);
  }
  let line;
  while ((line = await client.next('chat')).id !== 'oracle') {
    assert.equal(line.text, 'Oracle, "why"?');
  }
  assert.match(line.text, /^Answer 2 z{211}$/);
  const [{ incoming, body }] = asked;
  assert.deepEqual(
    [incoming.url, incoming.headers.authorization, body.model],
    ['/v1/chat/completions', 'Bearer key', 'mock'],
  );
  assert.match(body.messages.at(-1).content, /: Oracle, "why"\?$/);
});
