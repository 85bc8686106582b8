// dio serve, over real sockets on loopback.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { after, before, test } from 'node:test';

import { dio, path, PROGRAMS, write } from './support.js';

const LARGE = Buffer.from(Array.from({ length: 3_000_001 }, (_, index) => (index * 31) % 251));
let server;
let port;

before(async () => {
  write('www/index.html', 'home');
  write('www/my level/index.html', 'level');
  write('www/.env', 'secret');
  write('www/large.GLB', LARGE);
  write('www/empty.bin', '');
  write('www/program.wasm', 'wasm');
  symlinkSync(write('www-private/key.txt', 'secret'), path('www/link.txt'));
  server = spawn(join(PROGRAMS, 'dio'), ['serve', path('www'), '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  port = new URL(String((await once(server.stdout, 'data'))[0])).port;
});

after(async () => {
  server.kill('SIGINT');
  assert.equal((await once(server, 'exit'))[0], 0);
});

async function ask(target, headers = {}, method = 'GET') {
  const [response] = await once(request({ host: '127.0.0.1', port, path: target, headers, method }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test('files arrive whole, with their types', async () => {
  const [page, wasm, large, empty] = await Promise.all(
    ['/?x=1', '/program.wasm', '/large.GLB', '/empty.bin'].map((name) => ask(name)),
  );
  assert.deepEqual([String(page.body), page.headers['content-type']], ['home', 'text/html; charset=utf-8']);
  assert.equal(wasm.headers['content-type'], 'application/wasm');
  assert.equal(large.headers['content-type'], 'model/gltf-binary');
  assert.ok(large.body.equals(LARGE));
  assert.deepEqual([empty.status, empty.body.length], [200, 0]);
});

test('HEAD gives the length without the body', async () => {
  const { headers, body } = await ask('/large.GLB', {}, 'HEAD');
  assert.deepEqual([headers['content-length'], body.length], [String(LARGE.length), 0]);
});

test('ranges give the bytes asked for', async () => {
  const size = LARGE.length;
  const cases = [
    ['0-0', 0, 1],
    ['100000-299999', 100_000, 300_000],
    ['2999990-', 2_999_990, size],
    ['-5', size - 5, size],
    ['5-99999999999999999999999', 5, size],
  ];
  for (const [range, first, end] of cases) {
    const { status, headers, body } = await ask('/large.GLB', { range: `bytes=${range}` });
    assert.deepEqual([status, headers['content-range']], [206, `bytes ${first}-${end - 1}/${size}`]);
    assert.ok(body.equals(LARGE.subarray(first, end)));
  }
  const beyond = await ask('/large.GLB', { range: `bytes=${size}-` });
  assert.deepEqual([beyond.status, beyond.headers['content-range']], [416, `bytes */${size}`]);
  assert.equal((await ask('/program.wasm', { range: 'bytes=3-1' })).status, 200);
});

test('a folder without its slash redirects to itself', async () => {
  const { status, headers } = await ask('/my%20level');
  assert.deepEqual([status, headers.location], [301, 'my%20level/']);
  assert.equal(String((await ask('/my%20level/')).body), 'level');
});

test('a redirect keeps the query', async () => {
  const { headers } = await ask('/my%20level?clip=Run%26Jump&eye=1,2,3&x=a%20%23b');
  assert.deepEqual(Object.fromEntries(new URL(headers.location, 'http://localhost').searchParams), {
    clip: 'Run&Jump',
    eye: '1,2,3',
    x: 'a #b',
  });
});

test('names with punctuation are found as a browser asks for them', async () => {
  for (const name of ['c++/a+b [1] é.txt', 'a;b.txt', 'a&b.txt', 'a=b.txt', "a,b'(1)!.txt"]) {
    write(`www/${name}`, name);
    assert.equal(String((await ask(new URL(name, 'http://localhost').pathname + '?v=1&w=2')).body), name);
  }
  assert.equal((await ask('/c++/*')).status, 404);
});

test('a link has the type of its own name', async () => {
  symlinkSync('empty.bin', path('www/linked.js'));
  assert.match((await ask('/linked.js')).headers['content-type'], /^text\/javascript/);
});

test('a download outlasts the limit on idle connections, and an aborted one harms no other', async () => {
  const size = 64 * 2 ** 20; // more than the sockets hold
  truncateSync(write('www/huge.bin', ''), size);
  const begin = async () => (await once(request({ host: '127.0.0.1', port, path: '/huge.bin' }).end(), 'response'))[0];
  const [paused, aborted] = [await begin(), await begin()];
  aborted.destroy();
  const idle = connect(port, '127.0.0.1').resume();
  idle.write('GET / HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive\r\n\r\n');
  await once(idle, 'close');
  assert.equal((await buffer(paused)).length, size);
});

test('nothing hidden or outside the folder is served', async () => {
  for (const target of [
    '/missing.glb',
    '/.env',
    '/link.txt',
    '/../www-private/key.txt',
    '/%2e%2e/www-private/key.txt',
  ]) {
    const { status, body } = await ask(target);
    assert.ok(status === 404 || status === 403, `${target} gave ${status}`);
    assert.doesNotMatch(String(body), /secret/);
  }
  assert.equal((await ask('/', { host: 'elsewhere.example' })).status, 403);
  assert.equal((await ask('/', { host: `localhost:${port}` })).status, 200);
});

test('a port in use, or no such folder, is a clear error', () => {
  const taken = dio('serve', 'www', '--port', port);
  assert.deepEqual([taken.status, /in use/.test(taken.stderr)], [1, true]);
  const absent = dio('serve', 'absent');
  assert.deepEqual([absent.status, /absent: No such file/.test(absent.stderr)], [1, true]);
  assert.equal(dio('serve', 'www', '--port', '70000').status, 2);
});
