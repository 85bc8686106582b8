// The npm package's games, as a page plays them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { writeBrokenScene, writeGame } from './game-app.js';
import { hostScreenshot, openHosted } from './host-page.js';
import { exportSite, useBrowser } from './support.js';

const site = useBrowser();
writeGame();

/* global failureOf, game, heard, play, readPicture, round */

test('a crate falls, rests, is found by casts, and moves when it is struck', async (t) => {
  const page = await site.open(t, 'game.html');
  const seen = await page.evaluate(async () => {
    await play();
    const [crate, contacts] = [game.find('crate'), []];
    game.on('contact', ({ kind, a, b, impulse }) => {
      if ([a, b].includes(crate)) {
        contacts.push([kind, (a === crate ? b : a).name, impulse > 50]);
      }
    });
    game.step(300);
    const rest = [round(crate.position), crate.body.asleep, contacts[0]];
    const hit = game.physics.cast([3, 5, 0], [0, -10, 0]);
    const past = game.physics.cast([3, 5, 0], [0, -10, 0], { ignore: crate, radius: 0.5 });
    const near = game.physics.overlap([3, 1, 0], 0.2).map(({ name }) => name);
    crate.body.applyImpulse([0, 50, 0]);
    const copy = game.spawn('crate', [-3, 3, -8]);
    const struck = round(crate.body.velocity);
    game.step(120);
    return {
      rest,
      casts: [
        hit.entity === crate,
        round(hit.distance),
        round(hit.normal),
        past.entity.name,
        round(past.distance),
        near,
      ],
      struck,
      copy: round(copy.position),
    };
  });
  assert.deepEqual(seen, {
    rest: [[3, 0.5, 0], true, ['begin', 'ground', true]],
    casts: [true, 4, [0, 1, 0], 'ground', 4.5, ['crate']],
    struck: [0, 5, 0],
    copy: [-3, 0.5, -8],
  });
});

test('ticks drive a character, tune its jump, and carry it on a lift', async (t) => {
  const page = await site.open(t, 'game.html');
  const seen = await page.evaluate(async () => {
    await play();
    const [guard, hero, lift] = ['guard', 'hero', 'lift'].map((id) => game.find(id));
    game.step(5); // to find its feet
    guard.character.configure({ startSeconds: 0 });
    guard.character.drive({ direction: [0, 0, -1] });
    game.step(60);
    const walked = [round(guard.position), guard.character.state, guard.clip, round(Math.abs(guard.character.heading))];

    hero.character.configure({ jumpSpeed: 6, gravity: 9 });
    let [peak, ticks] = [0, 0];
    const stop = game.on('tick', () => {
      hero.character.drive({ jump: true });
      peak = Math.max(peak, hero.position[1]);
    });
    game.step(120);
    stop();

    hero.teleport([8, 0.5, 0]);
    game.on('tick', () => lift.body.moveTo([8, 0.25 + ++ticks / 60, 0]));
    game.step(121);
    const rode = [
      round(hero.position[1] - lift.position[1] - 0.25),
      round(lift.position[1]),
      hero.character.ground.name,
    ];
    return { walked, jump: [round(peak), round(hero.character.maxJumpRise)], rode, player: game.player === hero };
  });
  assert.deepEqual(seen, {
    walked: [[-6, 0, -2], 'walk', 'jog', 3.1],
    jump: [2, 2],
    rode: [0, 2.3, 'lift'],
    player: true,
  });
});

test('an action interrupts the gait and returns, with a sword in its socket', async (t) => {
  const page = await site.open(t, 'game.html');
  const seen = await page.evaluate(async () => {
    const { player } = await play();
    const { animator, character } = player;
    const sword = game.find('sword').attachToSocket(player, 'hand');
    const look = () => [animator.busy, animator.action, player.clip];
    game.step(10);
    const held = sword.worldPosition;
    animator.play('attack');
    game.step(12);
    const during = [
      ...look(),
      round(animator.time),
      Math.hypot(...held.map((x, at) => x - sword.worldPosition[at])) > 0.1,
    ];
    game.step(120);
    const after = look();
    character.gait = 'swim';
    game.step(1);
    return {
      during,
      after,
      rest: [player.clip, character.gait, animator.resolve('walk'), sword.body, player.clips.length > 5],
    };
  });
  assert.deepEqual(seen, {
    during: [true, 'attack', 'attack', 0.2, true],
    after: [false, null, 'idle'],
    rest: ['swim', 'swim', 'jog', null, true],
  });
});

test('real keys walk the player into a sensor, and fire a named action once', async (t) => {
  const page = await site.open(t, 'game.html');
  await page.evaluate(async () => {
    await play({}, false);
    window.log = [];
    game.input.define({ id: 'attack', keys: ['KeyF', 'PadWest'] });
    game.on('frame', () => game.input.consume('attack') && window.log.push('attack'));
    game.on('contact', ({ kind, a, b }) => {
      if (kind === 'enter' && a.tag === 'coin' && b === game.player) {
        window.log.push([a.data, game.input.move, round(game.input.direction)]);
        a.remove();
      }
    });
  });
  await page.keyboard.press('f');
  await page.keyboard.down('w');
  await page.waitForFunction(() => game.entities('coin').length === 0);
  assert.deepEqual(await page.evaluate(() => window.log), ['attack', [{ worth: 5 }, [0, 1], [0, 0, -1]]]);
});

test('a finger on the left half of the screen is the stick', async (t) => {
  const page = await site.open(t, 'game.html', { hasTouch: true, viewport: { width: 240, height: 200 } });
  await page.evaluate(async () => void (await play({}, false)));
  const screen = await page.context().newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 30, y: 150 }] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 110, y: 150 }] });
  await page.waitForFunction(() => game.input.byTouch && game.player.position[0] > 0.5);
});

/** Runs in the page: `loudness()` is the peak of what is on its way to the speakers. */
function addEar() {
  const { connect } = AudioNode.prototype;
  const samples = new Float32Array(2048);
  let ear = null;
  AudioNode.prototype.connect = function (target) {
    connect.call(this, (ear = new AnalyserNode(this.context)));
    return connect.call(this, target);
  };
  window.loudness = () => (ear?.getFloatTimeDomainData(samples), Math.max(...samples));
}

test('a sound file reaches the speakers until it is stopped, and volumes last', async (t) => {
  const page = await site.open(t, 'game.html', { prepare: (page) => page.addInitScript(addEar) });
  await page.evaluate(async () => {
    await play({ silent: true });
    await game.audio.load('beep', 'beep.wav', { loop: true });
    game.audio.setVolume('music', 0);
    window.voice = game.audio.play('beep');
  });
  await page.keyboard.press('x');
  await page.waitForFunction(() => game.audio.audible && window.loudness() > 0.05);
  await page.evaluate(() => window.voice.stop());
  await page.waitForFunction(() => !window.voice.playing && window.loudness() < 1e-4);
  await page.waitForFunction(() => JSON.stringify(localStorage).includes('audio.music')); // once it is left alone
  await page.reload();
  const volumes = await page.evaluate(
    async () => (await play(), ['music', 'effects'].map((bus) => game.audio.volume(bus))),
  );
  assert.deepEqual(volumes, [0, 1]);
});

test('mistakes have codes, a broken scene lists its problems, and the game carries on', async (t) => {
  writeBrokenScene(t);
  const page = await site.open(t, 'game.html', { expected: /404/ });
  const { failures, problems, kept } = await page.evaluate(async () => {
    const { player } = await play();
    const load = (scene) => game.loadScene('scenes3d/manifest.json', { scene });
    const { problems } = await load('broken').catch((error) => error);
    const failures = [];
    for (const action of [
      () => load('absent'),
      () => player.animator.play('dance'),
      () => player.character.configure({ speed: 9, jumpCut: 2 }),
      () => player.character.configure({ radius: 2 }),
      () => player.character.drive({ direction: [1, NaN, 0] }),
      () => game.find('sword').attachToSocket(player, 'tail'),
      () => game.find('ground').body.applyImpulse([1, 0, 0]),
      () => game.spawn('dragon', [0, 0, 0]),
      () => game.input.held('fly'),
      () => game.input.define({ id: 'fly', keys: ['F'] }),
      () => game.audio.play('roar'),
      () => game.audio.load('roar', 'game.html'),
    ]) {
      failures.push(await failureOf(action));
    }
    const kept = [player.alive, player.character.settings.speed < 9];
    const { character } = player;
    failures.push((await Promise.all([failureOf(() => load('yard')), load('cave')]))[0]);
    failures.push(await failureOf(() => character.state));
    await new Promise((resolve) => setTimeout(resolve, 50)); // for the console, which must repeat none of them
    return { failures, problems, kept: [...kept, game.scenes, game.entities().map(({ name }) => name)] };
  });
  [
    /^not_found: .*absent\.json/,
    /^not_found: .*no clip "dance".*"attack"/,
    /^argument: .*jump_cut/,
    /^RangeError: "radius" is not one of speed/,
    /^TypeError: direction must be 3 finite numbers/,
    /^not_found: "hero" has no socket or bone "tail"/,
    /^argument: the body of "ground" is not dynamic/,
    /^not_found: cannot spawn a copy of "dragon"/,
    /^not_found: no action "fly"/,
    /^RangeError: "F" is neither a key's code/,
    /^not_found: .*"roar"/,
    /^not_found: game\.html: .*HTML page/,
    /^superseded: /,
    /^removed: /,
  ].forEach((pattern, index) => assert.match(failures[index], pattern));
  assert.match(problems.map(({ cause }) => cause).join(), /"hero": duplicate id.*"ghost": draws nothing/);
  assert.deepEqual(kept, [true, true, ['yard', 'cave'], ['ground', 'hero', 'rock']]);
});

test('a listener may throw, take a picture, change the scene and dispose of the game', async (t) => {
  const page = await site.open(t, 'game.html', { expected: /a mistake of the game's/ });
  const seen = await page.evaluate(async () => {
    await play({}, false);
    const once = (type, action) =>
      new Promise((resolve) => {
        const stop = game.on(type, () => (stop(), resolve(action())));
      });
    const stop = game.on('tick', () => {
      stop();
      throw new Error("a mistake of the game's");
    });
    const { width } = await readPicture(once('tick', () => game.screenshot()));
    const nested = await once('tick', () => failureOf(() => game.step()));
    await once('frame', () => game.loadScene('scenes3d/cave.json'));
    const talk = failureOf(() => game.dialogue.say({ text: 'Unanswered' }));
    await once('contact', () => game.dispose());
    const after = [await talk, await failureOf(() => game.player)];
    return [width, nested.split(':')[0], ...after, (await play()).entities().length];
  });
  const disposed = 'disposed: this view has been disposed of';
  assert.deepEqual(seen, [96, 'argument', disposed, disposed, 7]);
});

test("dialogue waits its turn, in the engine's box or the game's own, with input off", async (t) => {
  const page = await site.open(t, 'game.html', { viewport: { width: 240, height: 200 } });
  await page.evaluate(async () => {
    await play();
    const lines = [{ speaker: 'Smith', text: 'Well?', choices: ['Yes', 'No'] }, { text: 'Good.' }];
    window.answers = [];
    lines.forEach((line) => game.dialogue.say(line).then((choice) => window.answers.push(choice)));
  });
  for (const [index, key] of ['2', 'Enter'].entries()) {
    await page.evaluate(() => game.measure(3));
    assert.equal(await page.evaluate(() => game.input.enabled), false);
    await page.keyboard.press(key);
    await page.waitForFunction((count) => window.answers.length > count, index);
  }
  const seen = await page.evaluate(async () => {
    game.dialogue.renderer = async ({ text, choices }) => choices.indexOf(text);
    const own = await game.dialogue.say({ text: '<b>', choices: ['a', 'b', '<b>'] });
    return [window.answers, own, game.input.enabled, game.dialogue.active];
  });
  assert.deepEqual(seen, [[1, 0], 2, true, false]);
});

test('under a host, identity, saves, the language model and pictures go through it', async (t) => {
  const { page, frame } = await openHosted(site, t, 'game.html');
  const seen = await frame.evaluate(async () => {
    const { host } = await play();
    const failures = [
      () => host.complete(''),
      () => host.call('no.such'),
      () => host.call('never.answered', 1, { timeout: 0.05 }),
    ];
    return {
      identity: await host.identity(),
      saves: [await host.saves.get('a'), await host.saves.set('a', { coins: 3 }), await host.saves.get('a')],
      others: [
        await host.gameData.list(),
        await host.complete('Hi'),
        await host.realtimeToken('x'),
        await host.can('realtime'),
      ],
      failures: (await Promise.all(failures.map(failureOf))).map((text) => text.split(':')[0]),
      local: localStorage.length,
    };
  });
  assert.deepEqual(seen, {
    identity: {
      hosted: true,
      gameId: 'g1',
      locale: 'fr',
      realtimeUrl: null,
      user: { id: 'u1', name: '<i>Zoë</i>', avatar: null },
    },
    saves: [{ value: null, version: 0 }, 1, { value: { coins: 3 }, version: 1 }],
    others: [['scores'], 'Hi: <b>blue</b>', { token: 'for x', expiresAt: 1 }, true],
    failures: ['INSUFFICIENT_CREDITS', 'UNKNOWN_METHOD', 'TIMEOUT'],
    local: 0,
  });
  assert.ok(await page.evaluate(() => heard.some(({ method }) => method === 'saves.set')));
  assert.equal((await hostScreenshot(page)).width, 96);
});

test('standalone, saves last in the browser; in design mode there are none, and no bodies', async (t) => {
  const page = await site.open(t, 'game.html');
  await page.evaluate(async () => (await play()).host.saves.set('a', 'a\0é'));
  await page.reload();
  const seen = await page.evaluate(async () => {
    const { host } = await play();
    const failures = [
      () => host.saves.set('a', 1, { ifVersion: 7 }),
      () => host.saves.set('a'),
      () => host.complete('Hi'),
    ];
    const codes = (await Promise.all(failures.map(failureOf))).map((text) => text.split(':')[0]);
    return [codes, await host.saves.get('a'), await host.saves.delete('a'), await host.saves.delete('a')];
  });
  assert.deepEqual(seen, [
    ['VERSION_MISMATCH', 'INVALID_ARGUMENT', 'UNAVAILABLE'],
    { value: 'a\0é', version: 1 },
    true,
    false,
  ]);

  await page.goto(`${page.url()}?umicatEdit=1&umicatScene=cave`);
  const design = await page.evaluate(async () => {
    await play();
    game.step(60);
    const save = await failureOf(() => game.host.saves.set('a', 1));
    return [game.find('rock').position, game.find('hero').clip, game.player, game.physics.bodyCount, save];
  });
  assert.deepEqual(design, [[2, 3, 0], null, null, 0, 'UNAVAILABLE: design mode has no saves']);
});

test('an exported game takes design mode and its scene from the address, and answers its host', async (t) => {
  exportSite('scenes3d/manifest.json', 'exported');
  const { page, frame } = await openHosted(site, t, 'exported/?quality=low&umicatEdit=1&umicatScene=cave');
  const { entities } = await frame.evaluate(
    async () => (await window.dio.ready, await window.dio.measure(10), window.dio.state()),
  );
  const named = (id) => entities.find((entity) => entity.id === id);
  assert.deepEqual([named('rock').position, named('hero').clip], [[2, 3, 0], null]);
  await page.evaluate(() => window.hear('umicat:hello'));
  assert.equal((await hostScreenshot(page)).width, 96);
});
