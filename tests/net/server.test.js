// The server from outside: its routes, its handshake, and frames as any WebSocket client would see them.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { FULL, path, PROGRAMS, write } from '../web/support.js';
import { connect, SERVER, startServer } from './server.js';

test('it links no graphics, and refuses wrong options by name', () => {
  assert.doesNotMatch(spawnSync('ldd', [SERVER], { encoding: 'utf8' }).stdout, /libE?GL|SDL|X11/);
  for (const [args, status, cause] of [
    [['--port', '1.5'], 2, /--port/],
    [['--players', '1025'], 2, /--players/],
    [['--realm', '../x'], 2, /--realm/],
    [['--origin', 'https://a.example/,town.example'], 2, /--origin .* not "town.example"/],
    [['--origin', 'https://town.example/play'], 2, /--origin/],
    [['--operators', 'Ann'], 2, /--operators .* not "Ann"/],
    [['--store', 'redis://'], 1, /postgresql/],
    [['--store', write('notes.txt', 'not a database, and long enough to tell')], 1, /not a database/],
    [['--layout', path('absent.json')], 1, /absent.json/],
  ]) {
    const result = spawnSync(SERVER, args, { encoding: 'utf8' });
    assert.match(result.stderr, cause);
    assert.equal(result.status, status);
  }
});

test('a layout or a script just past a limit is refused, and a huge one unread', () => {
  const huge = write('huge.json', '{');
  truncateSync(huge, 2 ** 30 + 1);
  const deep = write('deep.json', `{"version": 1, "note": ${'['.repeat(256)}${']'.repeat(256)}}`);
  const options = { encoding: 'utf8', env: { ...process.env, ASAN_OPTIONS: 'max_allocation_size_mb=256' } };
  for (const flag of ['--layout', '--oracle']) {
    for (const [file, cause] of [
      [huge, /huge.json: .* 1024 MiB/],
      [deep, /deep.json: .* limit of 256/],
    ]) {
      const result = spawnSync(SERVER, ['--port', '0', '--store', path('limits.sqlite'), flag, file], options);
      assert.match(result.stderr, cause);
      assert.equal(result.status, 1);
    }
  }
});

test('it serves its routes and its client, and stops cleanly on SIGTERM', async (t) => {
  write('site/index.html', 'the town');
  const { url, child } = await startServer(t, ['--site', path('site')]);
  const port = Number(new URL(url).port).toString(16).padStart(4, '0');
  assert.match(
    readFileSync('/proc/net/tcp', 'utf8'),
    new RegExp(`0100007F:${port} 0+:0+ 0A`, 'i'),
    'on loopback alone',
  );
  const page = await fetch(url);
  assert.deepEqual([page.url, await page.text()], [`${url}?connect=/`, 'the town']);
  assert.equal((await fetch(`${url}?quality=low&from=a%26b`)).url, `${url}?connect=/&quality=low&from=a%26b`);
  assert.equal((await fetch(`${url}index.html`)).url, `${url}index.html?connect=/`);
  assert.equal((await fetch(`${url}?quality=low&connect=/`)).redirected, false);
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
  const { url, child } = await startServer(t, ['--origin', 'https://town.example']);
  const first = await connect(url, { Origin: url.slice(0, -1) });
  const { id } = (await first.next('welcome')).self;
  assert.match(first.cookie, /HttpOnly/);
  const pair = first.cookie.split(';')[0];
  const second = await connect(url, { Cookie: `other=1; ${pair}` });
  assert.equal((await second.next('welcome')).self.id, id);
  assert.equal((await first.next('kicked')).retry, false);
  const forged = await connect(url, { Cookie: pair.replace(id, '0000000000000007') });
  assert.ok(![id, '0000000000000007'].includes((await forged.next('welcome')).self.id));

  const logged = once(child.stderr, 'data');
  assert.equal(await connect(url, { Origin: 'https://other.example' }), null);
  assert.match(String(await logged), /"https:..other.example" was refused .* --origin/);
  assert.equal(await connect(url, { Origin: 'null' }), null);
  assert.equal(await connect(url, { Origin: 'http://other.example', Host: 'other.example' }), null);
  assert.match((await connect(url, { Origin: 'https://town.example' })).cookie, /Secure/);

  forged.send({ t: 'ping', pad: 'a'.repeat(4096 - '{"t":"ping","pad":""}'.length) });
  await forged.next('pong');
  forged.send({ t: 'ping', pad: 'a'.repeat(4097 - '{"t":"ping","pad":""}'.length) });
  assert.equal((await forged.next('close')).code, 1009);
  second.send({ t: 'ping' });
  await second.next('pong');
});

test('a full server says so, and takes the next player once one has left', async (t) => {
  const { url } = await startServer(t, ['--players', '1']);
  const first = await connect(url);
  await first.next('welcome');
  const second = await connect(url);
  second.send({ t: 'view', ring: 2 });
  assert.deepEqual(await second.next('kicked'), {
    t: 'kicked',
    reason: 'This server is full. Try again later.',
    retry: true,
  });
  assert.equal((await second.next('close')).code, 1013);
  const options = ['--connect', url, '--size=8x8', '--quality=low', '--state', path('state.json')];
  const game = spawnSync(join(PROGRAMS, 'dio'), ['run', 'town', ...options], { encoding: 'utf8' });
  assert.match(game.stderr, /^error: This server is full/m);
  assert.equal(game.status, 1);

  await once(first.socket.end(), 'close');
  await (await connect(url)).next('welcome');
});

test('the id that /id tells makes an operator, and a realm keeps its seed', async (t) => {
  const store = ['--store', path('operators.sqlite')];
  const first = await startServer(t, [...store, '--seed', '7']);
  const visitor = await connect(first.url);
  visitor.send({ t: 'chat', text: '/id' });
  const [id] = (await visitor.next('system')).text.match(/[0-9a-f]{16}/);
  assert.match(spawnSync(SERVER, store, { encoding: 'utf8' }).stderr, /another program has it open/);
  first.child.kill('SIGTERM');
  await once(first.child, 'exit');
  assert.match(spawnSync(SERVER, [...store, '--seed', '8'], { encoding: 'utf8' }).stderr, /made with --seed 7/);

  const { url } = await startServer(t, [...store, '--operators', id]);
  const [operator, other] = [await connect(url, { Cookie: visitor.cookie.split(';')[0] }), await connect(url)];
  assert.equal((await other.next('welcome')).world.seed, 7);
  other.send({ t: 'chat', text: '/time dawn' });
  assert.match((await other.next('system')).text, /Only operators/);
  operator.send({ t: 'chat', text: '/time night' });
  assert.equal((await other.next('time')).mode, 'night');
});

test('a client that stops reading is dropped, and loses its socket', { skip: !FULL && 'needs --full' }, async (t) => {
  const { url } = await startServer(t);
  const metrics = async () => (await fetch(`${url}metrics`)).text();
  const [deaf, listener] = [await connect(url), await connect(url)];
  deaf.socket.pause();
  const talk = async () => {
    const talker = await connect(url);
    for (let line = 0; line < 6; line++) {
      talker.send({ t: 'chat', text: '\u{1F3E0}'.repeat(120) });
    }
    await once(talker.socket.end(), 'close');
  };
  for (let rounds = 0; !/^dio_dropped_clients_total 1$/m.test(await metrics()); rounds++) {
    assert.ok(rounds < 1000);
    await Promise.all(Array.from({ length: 10 }, talk));
    [deaf, listener].forEach((client) => client.send({ t: 'ping' }));
  }
  for (let waits = 0; !/^dio_players 1$/m.test(await metrics()); waits++) {
    assert.ok(waits < 300);
    await sleep(100);
  }
  listener.send({ t: 'chat', text: '/id' });
  await listener.next('system');
});

test('a standby waits for a port that is not free yet', async (t) => {
  const holder = createServer().listen(0, '127.0.0.1');
  await once(holder, 'listening');
  t.after(() => holder.close());
  const port = String(holder.address().port);
  const args = ['--port', port, '--store', path('standby.sqlite')];
  assert.match(spawnSync(SERVER, args, { encoding: 'utf8' }).stderr, /cannot listen/);
  const standby = spawn(SERVER, [...args, '--standby']);
  t.after(() => standby.kill('SIGKILL'));
  assert.match(String(await once(standby.stderr, 'data')), /is not free/);
  holder.close();
  await (await connect(String(await once(standby.stdout, 'data')).trim())).next('welcome');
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
