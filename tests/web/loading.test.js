// The npm package: where models come from, and what happens when a load goes wrong.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { writeApp } from './app.js';
import { BLUE_PNG, ROOT, square, useBrowser, write } from './support.js';

const site = useBrowser();
const BLUE = [32, 128, 224, 255];
writeApp();

/* global causeOf, middleOf, start */

test('a URL means what it meant when load was called, and its files are found beside it', async (t) => {
  write('shop/plain.glb', square('paint.png').bytes());
  write('shop/paint.png', BLUE_PNG);
  const page = await site.open(t, 'app.html');
  const colors = await page.evaluate(async () => {
    const view = await start();
    const address = 'plain.glb?from=a/b#c';
    await view.load(address);
    const first = await middleOf(view);
    history.pushState(null, '', 'shop/');
    const loading = view.load(address, { position: [0, 0, 1] });
    history.pushState(null, '', '/elsewhere/');
    await loading;
    return [first, await middleOf(view)];
  });
  assert.deepEqual(colors, [[255, 255, 255, 255], BLUE]);
});

test('blob: and data: URLs load, and no address crowds the cause out of a message', async (t) => {
  const page = await site.open(t, 'app.html', { expected: /404/ });
  const dataUrl = (glb) => `data:model/gltf-binary;base64,${Buffer.from(glb.bytes()).toString('base64')}`;
  const urls = [square(), square(`data:image/png;base64,${BLUE_PNG.toString('base64')}`)].map(dataUrl);
  const { middle, messages } = await page.evaluate(async ([white, blue]) => {
    const view = await start();
    const messages = [];
    view.on('warning', ({ message }) => messages.push(message));
    await view.load(white);
    await view.load(blue, { position: [0, 0, 1] });
    await view.load(URL.createObjectURL(await (await fetch('blue.glb')).blob()));
    const huge = Object.defineProperties(new Blob(), { size: { value: 2 ** 31 }, arrayBuffer: { value: null } });
    for (const source of [`data:;base64,${'A'.repeat(4000)}`, `absent.glb?key=${'k'.repeat(4000)}`, '', huge]) {
      messages.push(await causeOf(() => view.load(source)));
    }
    return { middle: await middleOf(view), messages };
  }, urls);
  assert.deepEqual(middle, BLUE);
  [
    /"blue\.png": a blob: URL has no folder/,
    /^data URL.*byte 0/,
    /^absent\.glb\?key=k+\.\.\.: file not found/,
    /"" is not a URL/,
    /above the limit of 1024 MiB/,
  ].forEach((pattern, index) => assert.match(messages[index], pattern));
});

test('a model that would decode to more than a page can hold is refused before it is decoded', async (t) => {
  const largest = Buffer.concat([BLUE_PNG, Buffer.alloc(1 << 16)]);
  largest.writeUInt32BE(16384, 16);
  largest.writeUInt32BE(16384, 20);
  write('largest.png', largest);
  write('heavy.gltf', JSON.stringify({ asset: { version: '2.0' }, images: Array(2).fill({ uri: 'largest.png' }) }));
  const page = await site.open(t, 'app.html');
  const cause = await page.evaluate(async () => {
    const view = await start();
    return causeOf(() => view.load('heavy.gltf'));
  });
  assert.match(cause, /would pass the limit of 1 GiB/);
});

test('a Draco decoder that fails to download is named, and fetched again for the next load', async (t) => {
  const draco3d = await import(join(ROOT, 'node_modules/draco3d/draco3d.js'));
  const library = await draco3d.default.createEncoderModule({
    wasmBinary: readFileSync(join(ROOT, 'node_modules/draco3d/draco_encoder.wasm')),
  });
  const [builder, mesh, encoded] = [new library.MeshBuilder(), new library.Mesh(), new library.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 1, new Uint32Array([0, 1, 2]));
  builder.AddFloatAttributeToMesh(mesh, library.POSITION, 3, 3, new Float32Array([-1, -1, 0, 1, -1, 0, 0, 1, 0]));
  const byteLength = new library.Encoder().EncodeMeshToDracoBuffer(mesh, encoded);
  write('packed.bin', Buffer.from(Array.from({ length: byteLength }, (_, index) => encoded.GetValue(index))));
  const attributes = { POSITION: 0 };
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes } };
  const gltf = {
    asset: { version: '2.0' },
    extensionsUsed: Object.keys(extensions),
    extensionsRequired: Object.keys(extensions),
    buffers: [{ uri: 'packed.bin', byteLength }],
    bufferViews: [{ buffer: 0, byteLength }],
    accessors: [
      { componentType: 5126, count: 3, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] },
      { componentType: 5123, count: 3, type: 'SCALAR' },
    ],
    meshes: [{ primitives: [{ attributes, indices: 1, extensions }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  };
  write('packed.gltf', JSON.stringify(gltf));
  const answer = (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' });
  const prepare = (page) => page.route('**/draco_decoder.wasm', answer, { times: 1 });
  const page = await site.open(t, 'app.html', { prepare });
  const [cause, middle] = await page.evaluate(async () => {
    const view = await start();
    const cause = await causeOf(() => view.load('packed.gltf'));
    await view.load('packed.gltf');
    return [cause, await middleOf(view)];
  });
  assert.match(cause, /draco_decoder.*could not be loaded: the server answered with an HTML page/);
  assert.deepEqual(middle, [255, 255, 255, 255]);
});

test('when the program stops in mid-call, the loads under way are rejected with the cause', async (t) => {
  const page = await site.open(t, 'app.html', { prepare: (page) => page.route('**/never.glb', () => {}) });
  const seen = await page.evaluate(async () => {
    const view = await start();
    const errors = [];
    view.on('error', ({ message }) => errors.push(message));
    const loading = causeOf(() => view.load('never.glb'));
    WebGL2RenderingContext.prototype.viewport = () => {
      throw new Error('broken driver');
    };
    return [await loading, errors, view.disposed];
  });
  assert.deepEqual(seen, ['broken driver', ['broken driver'], true]);
});
