// The functions of vault.c. A state is that of dio_vault_state: 0 idle, 1 busy, 2 failed.

mergeInto(LibraryManager.library, {
  $dioVaults: {},

  dio_host_vault_open__deps: ['$dioVaults'],
  dio_host_vault_open: function (address, program, realm) {
    const name = 'diorama/' + UTF8ToString(program) + '/' + UTF8ToString(realm);
    const vault = { state: 0, answer: new Uint8Array(0) };
    const closed = new Promise((resolve) => (vault.close = resolve));
    // A page that is reloading may hold the lock a moment longer. Pages on plain HTTP have no locks.
    const owned = new Promise((resolve, reject) => {
      const locks = globalThis.navigator.locks;
      if (!locks) {
        resolve();
        return;
      }
      locks
        .request(name, { signal: globalThis.AbortSignal.timeout(3000) }, () => (resolve(), closed))
        .catch(() => reject(new Error('another tab has this world open')));
    });
    vault.database = owned.then(
      () =>
        new Promise((resolve, reject) => {
          const opening = globalThis.indexedDB.open(name, 1);
          opening.onupgradeneeded = () => opening.result.createObjectStore('entries');
          opening.onsuccess = () => resolve(opening.result);
          opening.onerror = () =>
            reject(
              opening.error.name === 'VersionError' ? new Error('saved by a later version of Diorama') : opening.error,
            );
        }),
    );
    Promise.all([vault.database, closed]).then((both) => both[0].close(), vault.close);
    dioVaults[address] = vault;
  },

  dio_host_vault_request__deps: ['$dioVaults'],
  dio_host_vault_request: function (address, writing, batch, size) {
    const vault = dioVaults[address];
    const parts = new globalThis.TextDecoder().decode(HEAPU8.subarray(batch, batch + size)).split('\0');
    const settle = (state, text) => {
      vault.state = state;
      vault.answer = new globalThis.TextEncoder().encode(text);
    };
    const transact = (database, resolve, reject) => {
      const transaction = database.transaction('entries', writing ? 'readwrite' : 'readonly', { durability: 'strict' });
      const entries = transaction.objectStore('entries');
      for (let i = 0; i + 1 < parts.length; i += 2) {
        entries.put(parts[i + 1], parts[i]);
      }
      const keys = writing ? { result: [] } : entries.getAllKeys();
      const values = writing ? null : entries.getAll();
      transaction.oncomplete = () =>
        resolve(keys.result.map((key, i) => key + '\0' + values.result[i] + '\0').join(''));
      transaction.onabort = () => reject(transaction.error || new Error('the write was abandoned'));
    };
    vault.state = 1;
    vault.database
      .then((database) => new Promise((resolve, reject) => transact(database, resolve, reject)))
      .then(
        (text) => settle(0, text),
        (error) => settle(2, error.message || error.name),
      );
  },

  dio_host_vault_state__deps: ['$dioVaults'],
  dio_host_vault_state: function (address) {
    return dioVaults[address].state;
  },

  dio_host_vault_answer__deps: ['$dioVaults'],
  dio_host_vault_answer: function (address, out) {
    if (out) {
      HEAPU8.set(dioVaults[address].answer, out);
    }
    return dioVaults[address].answer.length;
  },

  dio_host_vault_close__deps: ['$dioVaults'],
  dio_host_vault_close: function (address) {
    if (dioVaults[address]) {
      dioVaults[address].close();
      delete dioVaults[address];
    }
  },
});
