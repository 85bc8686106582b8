// A realm's store in IndexedDB, called as the wasm program calls it, while the browser fails it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { ROOT, useBrowser, write } from './support.js';

/* global request, store */

const site = useBrowser();
const [IDLE, FAILED] = [0, 2];
const OLD = ['chunk:0:0', 'old', 'chunk:0:1', 'old', 'realm', 'Zoë'];
const NEW = ['chunk:0:0', 'new', 'chunk:0:1', 'new', 'realm', 'new'];

/** Runs in the page: as much of Emscripten as the library uses, and two ways to reach the database. */
function addRuntime() {
  const library = {};
  Object.assign(window, { LibraryManager: { library }, mergeInto: Object.assign, UTF8ToString: String, dioVaults: {} });

  /** Writes the entries or, without any, reads them all. Gives the state and the answer. */
  window.request = async (entries) => {
    if (!window.dioVaults[1]) {
      library.dio_host_vault_open(1, 'Town', 'town');
    }
    window.HEAPU8 = new TextEncoder().encode(entries?.map((text) => `${text}\0`).join(''));
    library.dio_host_vault_request(1, Boolean(entries), 0, window.HEAPU8.length);
    while (library.dio_host_vault_state(1) === 1) {
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    return [library.dio_host_vault_state(1), ...new TextDecoder().decode(window.dioVaults[1].answer).split('\0')];
  };

  /** Makes the database as the first version does, but with any number. */
  window.store = (version, entries) =>
    new Promise((resolve) => {
      const opening = indexedDB.open('diorama/Town/town', version);
      opening.onupgradeneeded = () => {
        const table = opening.result.createObjectStore('entries');
        entries.forEach((text, i) => i % 2 && table.put(text, entries[i - 1]));
      };
      opening.onsuccess = () => resolve(opening.result.close());
    });
}

write('vault.js', readFileSync(join(ROOT, 'src/store/web/vault.library.js')));
write('index.html', '<link rel="icon" href="data:,"><script src="vault.js"></script>');

async function open(t, version, prepare) {
  const page = await site.open(t, 'index.html', {
    prepare: (fresh) => Promise.all([fresh.addInitScript(addRuntime), prepare?.(fresh)]),
  });
  await page.evaluate((given) => store(...given), [version, OLD]);
  return { page, ask: (entries) => page.evaluate((given) => request(given), entries) };
}

test('a write that is abandoned after any of its entries leaves the old ones, and the next works', async (t) => {
  const { page, ask } = await open(t, 1);
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
      const putting = put.apply(this, given);
      putting.onsuccess = () => window.putsLeft-- === 0 && this.transaction.abort();
      return putting;
    };
  });
  for (let count = 0; count < NEW.length / 2; count++) {
    await page.evaluate((left) => (window.putsLeft = left), count);
    assert.deepEqual(await ask(NEW), [FAILED, 'the write was abandoned']);
    assert.deepEqual(await ask(), [IDLE, ...OLD, '']);
  }
  assert.deepEqual(await ask(NEW), [IDLE, '']);
  assert.deepEqual(await ask(), [IDLE, ...NEW, '']);
});

test('a write past the quota says so, and leaves the old entries', async (t) => {
  const { page, ask } = await open(t, 1, async (fresh) => {
    const session = await fresh.context().newCDPSession(fresh);
    await session.send('Storage.overrideQuotaForOrigin', { origin: site.server.url, quotaSize: 1 << 18 });
  });
  const noise = await page.evaluate(() => Array.from({ length: 1 << 16 }, Math.random).join());
  const [state, cause] = await ask([...NEW, 'player:1', noise]);
  assert.equal(state, FAILED);
  assert.match(cause, /quota/i);
  assert.deepEqual(await ask(), [IDLE, ...OLD, '']);
});

test('a database of a later version is neither read nor written', async (t) => {
  const { page, ask } = await open(t, 2);
  for (const entries of [undefined, NEW]) {
    assert.deepEqual(await ask(entries), [FAILED, 'saved by a later version of Diorama']);
  }
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), [{ name: 'diorama/Town/town', version: 2 }]);
});
