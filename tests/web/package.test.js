// The npm package, as a page uses it.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { writeApp } from './app.js';
import { square, useBrowser, write } from './support.js';

const site = useBrowser();

writeApp();

/* global addCanvas, causeOf, gc, middleOf, start */

test('entities can be found, moved, tinted, hidden, animated, picked and removed', async (t) => {
  const page = await site.open(t, 'app.html');
  const seen = await page.evaluate(async () => {
    const view = await start();
    const tile = await view.load('plain.glb', { name: 'tile' });
    const face = view.find('tile/face');
    const hit = view.pick(24, 24);
    const found = [
      view.find('tile') === tile,
      tile.find('face') === face,
      hit.entity === face,
      face.owner === tile,
      view.find('none'),
    ];
    const colors = [await middleOf(view), tile.tint('#f80') && (await middleOf(view))];
    colors.push(tile.setOpacity(0.2).tint('#fff') && (await middleOf(view)));
    tile.visible = false;
    const hidden = [await middleOf(view), face.visible, view.pick(24, 24)];
    tile.visible = true;
    tile.moveTo([0, 10, 0]).play('slide', { time: 0.25, paused: true });
    const posed = [tile.clips, tile.clip, face.worldPosition];
    tile.remove();
    return {
      found,
      distance: Math.round(hit.distance * 1000),
      colors,
      hidden,
      posed,
      gone: [face.alive, await causeOf(() => face.name)],
    };
  });
  assert.deepEqual(seen, {
    found: [true, true, true, true, null],
    distance: 8000,
    colors: [
      [255, 255, 255, 255],
      [255, 136, 0, 255],
      [255, 255, 255, 51],
    ],
    hidden: [[0, 0, 0, 0], false, null],
    posed: [['slide'], 'slide', [1, 10, 0]],
    gone: [false, 'this entity has been removed'],
  });
});

test('listeners hear loads, frames and clicks until they unsubscribe', async (t) => {
  const page = await site.open(t, 'app.html');
  await page.evaluate(async () => {
    const view = await start();
    window.heard = [];
    view.on('progress', ({ loaded, total }) => loaded === total && window.heard.push('progress'));
    view.on('load', ({ entity }) => window.heard.push(`load ${entity.name}`));
    view.on('click', ({ hit }) => window.heard.push(`click ${hit?.entity.name}`));
    await view.load('plain.glb', { name: 'tile' });
    await new Promise((resolve) => {
      const stop = view.on('frame', () => resolve(window.heard.push('frame') && stop()));
    });
  });
  await page.mouse.click(24, 24);
  await page.mouse.click(2, 2);
  assert.deepEqual(await page.evaluate(() => window.heard), [
    'progress',
    'load tile',
    'frame',
    'click face',
    'click undefined',
  ]);
});

test('two views share a page and nothing else', async (t) => {
  const page = await site.open(t, 'app.html');
  const colors = await page.evaluate(async () => {
    const [left, right] = await Promise.all([start(), start()]);
    const [tile] = await Promise.all([
      left.load('plain.glb', { name: 'tile' }),
      right.load('blue.glb', { name: 'tile' }),
    ]);
    tile.tint(0xff0000);
    const together = [await middleOf(left), await middleOf(right)];
    left.dispose();
    return [...together, await middleOf(right)];
  });
  assert.deepEqual(colors, [
    [255, 0, 0, 255],
    [32, 128, 224, 255],
    [32, 128, 224, 255],
  ]);
});

test('mistakes are rejected with their cause, and the view carries on', async (t) => {
  const greedy = square();
  greedy.json.accessors[0].count = 2 ** 30;
  write('greedy.glb', greedy.bytes());
  const page = await site.open(t, 'app.html', { expected: /404/ });
  const { causes, middle } = await page.evaluate(async () => {
    const canvas = addCanvas();
    const view = await start(canvas);
    const tile = await view.load(await (await fetch('plain.glb')).blob(), { name: 'tile' });
    const actions = [
      () => view.load('greedy.glb'),
      () => view.load('absent.glb'),
      () => view.load(new Uint8Array(12)),
      () => view.load('plain.glb', { name: 'tile' }),
      () => tile.play('dance'),
      () => tile.moveTo([1, NaN, 0]),
      () => tile.tint('orange'),
      () => view.on('tick', () => {}),
      () => start(canvas),
      () => start(addCanvas(), { quality: 'ultra' }),
    ];
    const causes = [];
    for (const action of actions) {
      causes.push(await causeOf(action));
    }
    return { causes, middle: await middleOf(view) };
  });
  const expected = [
    /^greedy\.glb: \/accessors\/0: a count of 1073741824 needs/,
    /^absent\.glb: file not found/,
    /byte 0: invalid magic/,
    /"tile": the name is taken/,
    /no clip "dance"; it has 0 "slide"/,
    /a position must be 3 finite numbers/,
    /"orange" is not a colour/,
    /"tick" is not one of frame, click/,
    /canvas is in use/,
    /"ultra" is not one of/,
  ];
  expected.forEach((pattern, index) => assert.match(causes[index], pattern));
  assert.deepEqual(middle, [255, 255, 255, 255]);
});

test('errors carry codes, and only the engine makes its objects', async (t) => {
  const page = await site.open(t, 'app.html', { expected: /404/ });
  const seen = await page.evaluate(async () => {
    const exported = await import('/package/index.js');
    const canvas = addCanvas();
    const view = await start(canvas);
    const tile = await view.load('plain.glb');
    const codes = [];
    for (const action of [
      () => view.load('absent.glb'),
      () => view.load(new Uint8Array(12)),
      () => start(canvas),
      () => (tile.remove(), tile.name),
      () => (view.dispose(), view.screenshot()),
    ]) {
      const error = await (async () => action())().catch((thrown) => thrown);
      codes.push([error instanceof exported.DioramaError, error.code, error.problems.length]);
    }
    const fetched = performance.getEntriesByType('resource').filter(({ name }) => /game/.test(name));
    return [Object.keys(exported), fetched.length, ...codes];
  });
  assert.deepEqual(seen, [
    ['DioramaError', 'mount'],
    0,
    [true, 'not_found', 1],
    [true, 'syntax', 1],
    [true, 'mount', 0],
    [true, 'removed', 0],
    [true, 'disposed', 0],
  ]);
});

test('a Blob finds its other files among Blobs, and two at once keep their own', async (t) => {
  write('dressed.glb', square('Text%20ures\\Skin.PNG').bytes());
  const page = await site.open(t, 'app.html');
  const colors = await page.evaluate(async () => {
    const view = await start();
    const [model, blue] = await Promise.all(
      ['dressed.glb', 'blue.png'].map(async (name) => (await fetch(name)).blob()),
    );
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.fillRect(0, 0, 1, 1);
    const black = await context.canvas.convertToBlob();
    const [first] = await Promise.all([
      view.load(model, { files: { 'skin.png': black, 'text ures/skin.png': blue }, position: [0, 0, 1] }),
      view.load(model, { files: [new File([black], 'Skin.png')] }),
    ]);
    return [await middleOf(view), (first.remove(), await middleOf(view))];
  });
  assert.deepEqual(colors, [
    [32, 128, 224, 255],
    [0, 0, 0, 255],
  ]);
});

test('a frame that cannot be drawn is told to a listener, or else to the console', async (t) => {
  const page = await site.open(t, 'app.html', { expected: /^Diorama: the GPU cannot/ });
  const logged = page.waitForEvent('console', (message) => message.type() === 'error');
  const heard = await page.evaluate(async () => {
    WebGL2RenderingContext.prototype.checkFramebufferStatus = () => WebGL2RenderingContext.FRAMEBUFFER_UNSUPPORTED;
    const view = await start();
    const { message } = await new Promise((resolve) => view.on('error', resolve));
    await start();
    return message;
  });
  assert.match(heard, /^the GPU cannot/);
  assert.equal((await logged).text(), `Diorama: ${heard}`);
});

test('disposing during a load rejects it, and the canvas can be mounted again', async (t) => {
  const page = await site.open(t, 'app.html');
  const [cause, middle] = await page.evaluate(async () => {
    const canvas = addCanvas();
    const first = await start(canvas);
    const loading = causeOf(() => first.load('blue.glb'));
    first.dispose();
    first.dispose();
    const second = await start(canvas);
    await second.load('blue.glb');
    return [await loading, await middleOf(second)];
  });
  assert.match(cause, /disposed/);
  assert.deepEqual(middle, [32, 128, 224, 255]);
});

test('a canvas that CSS does not size keeps its size on a dense screen', async (t) => {
  const page = await site.open(t, 'app.html', { deviceScaleFactor: 2 });
  const sizes = await page.evaluate(async () => {
    const canvas = addCanvas();
    await (await start(canvas)).measure(4);
    return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
  });
  assert.deepEqual(sizes, [48, 48, 96, 96]);
});

test('mounting and disposing 50 times leaves nothing behind', async (t) => {
  const page = await site.open(t, 'app.html');
  const debuggerSession = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    const instantiate = WebAssembly.instantiate;
    window.memories = [];
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      window.memories.push(
        new WeakRef(Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory)),
      );
      return instance;
    };
    window.kept = addCanvas();
  });
  const cycle = async (count) => {
    const alive = await page.evaluate(async (rounds) => {
      for (let round = 0; round < rounds; round++) {
        const canvas = round % 2 ? window.kept : addCanvas();
        const view = await start(canvas);
        await view.load('blue.glb', { clip: 'slide' });
        view.dispose();
        (canvas === window.kept ? null : canvas)?.remove();
      }
      for (let pass = 0; pass < 3; pass++) {
        await new Promise((resolve) => setTimeout(resolve, 50));
        gc();
      }
      return window.memories.filter((memory) => memory.deref()).length;
    }, count);
    return {
      alive,
      ...(await debuggerSession.send('Memory.getDOMCounters')),
      ...(await debuggerSession.send('Runtime.getHeapUsage')),
    };
  };
  const early = await cycle(10);
  const late = await cycle(40);
  t.diagnostic(JSON.stringify({ early, late }));
  assert.ok(late.alive <= 1, `${late.alive} wasm memories are still alive`);
  assert.ok(late.nodes <= early.nodes && late.jsEventListeners <= early.jsEventListeners);
  assert.ok(late.usedSize - early.usedSize < 400_000, 'the JavaScript heap grew'); // the JIT's own records take some
});
