// A page that hosts a game in a frame from another origin, and speaks the umicat:* protocol with it.

import { host } from '../../tools/js/browser.js';
import { write } from './support.js';

/* global readPicture */

/** Runs in the page. `heard` is every message from the game, and `stored` the host's own saves. */
function actAsHost({ game, init, silent }) {
  const frame = Object.assign(document.createElement('iframe'), { src: game, width: 96, height: 64 });
  frame.style.border = 0;
  const stored = {};
  const tell = (message) => frame.contentWindow.postMessage(message, '*');
  const methods = {
    'saves.get': ({ key }) => stored[key] ?? { value: null },
    'saves.set': ({ key, value }) => ({
      version: (stored[key] = { value, version: (stored[key]?.version ?? 0) + 1 }).version,
    }),
    'gameData.list': () => ({ keys: ['scores'] }),
    'ai.complete': ({ prompt }) =>
      prompt ? { ok: true, text: `${prompt}: <b>blue</b>` } : { ok: false, reason: 'INSUFFICIENT_CREDITS' },
    'realtime.getToken': ({ purpose }) => ({ token: `for ${purpose}`, expiresAt: 1 }),
  };
  Object.assign(window, { heard: [], stored, tell });
  addEventListener('message', ({ data }) => {
    window.heard.push(data);
    if (data.type === 'umicat:hello' && !silent) {
      const user = { id: 'u1', name: '<i>Zoë</i>' };
      tell({
        type: 'umicat:init',
        protocolVersion: 1,
        gameId: 'g1',
        user,
        capabilities: ['realtime'],
        locale: 'fr',
        ...init,
      });
    } else if (data.type === 'umicat:rpc' && data.method !== 'never.answered') {
      const method = methods[data.method];
      const error = { code: 'UNKNOWN_METHOD', message: `no ${data.method}` };
      tell({
        type: 'umicat:rpc.result',
        id: data.id,
        ...(method ? { ok: true, result: method(data.params) } : { ok: false, error }),
      });
    }
  });
  window.hear = async (type) => {
    for (const deadline = Date.now() + 60_000; !window.heard.some((message) => message.type === type);) {
      if (Date.now() > deadline) {
        throw new Error(`no ${type} came, only ${JSON.stringify(window.heard).slice(-500)}`);
      }
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return window.heard.find((message) => message.type === type);
  };
  document.body.append(frame);
}

write('host.html', '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">');

/**
 * Opens the host, with `address` in its frame. `init` changes the init message, and a `silent` host sends none. The
 * frame has another port, or as a `thirdParty` another site, to which this browser refuses storage.
 */
export async function openHosted(site, t, address, { init = {}, silent = false, thirdParty = false, ...options } = {}) {
  const server = await host(site.mounts);
  const page = await site.open(t, 'host.html', options);
  t.after(() => server.close());
  const game = new URL(address, `${server.url}/some/path/`.replace('127.0.0.1', thirdParty ? 'localhost' : '$&')).href;
  const framed = page.waitForEvent('framenavigated', (frame) => frame.url() === game);
  await page.evaluate(actAsHost, { game, init, silent });
  const frame = await framed;
  await frame.waitForLoadState();
  return { page, frame };
}

/** Asks for a screenshot as a host does, and decodes it. */
export function hostScreenshot(page) {
  return page.evaluate(async () => {
    window.tell({ type: 'screenshot' });
    const { dataUrl } = await window.hear('screenshot_result');
    return { start: dataUrl.slice(0, 22), ...(await readPicture((await fetch(dataUrl)).blob())) };
  });
}
