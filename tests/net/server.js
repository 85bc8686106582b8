// `dio server` on a free port, for one test, and a plain WebSocket client of it.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { path, PROGRAMS } from '../web/support.js';

export const SERVER = join(PROGRAMS, 'dio-server');
let stores = 0;

export async function startServer(t, args = [], env = {}) {
  const child = spawn(SERVER, ['--port', '0', '--store', path(`${stores++}.sqlite`), ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  child.stderr.pipe(process.stderr);
  t.after(() => child.kill('SIGKILL'));
  const [line] = await once(child.stdout, 'data');
  return { child, url: String(line).trim() };
}

/** Null if the server refuses. */
export async function connect(url, headers = {}, tls = null) {
  const upgrade = {
    Connection: 'Upgrade',
    Upgrade: 'websocket',
    'Sec-WebSocket-Version': 13,
    'Sec-WebSocket-Key': 'AAAAAAAAAAAAAAAAAAAAAA==',
  };
  const asking = (tls ? https : http).request(`${url}api/ws`, { ...tls, headers: { ...upgrade, ...headers } }).end();
  const answered = Promise.race([once(asking, 'upgrade'), once(asking, 'response')]);
  const [response, socket, head] = await answered.catch(() => []);
  if (!socket) {
    return null;
  }
  const frames = [];
  let bytes = head;
  socket.on('error', () => {});
  const take = (more) => {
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
  };
  take(Buffer.alloc(0));
  socket.on('data', take);
  return {
    socket,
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
