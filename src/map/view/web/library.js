// The functions that courier.c declares, for Emscripten's linker. The work is done by web/src/map-courier.js, which
// is fetched for the first order.
/* global dioCouriers */

mergeInto(LibraryManager.library, {
  // By the address of its C struct: a promise of each open courier.
  $dioCouriers: '=new Map()',

  dio_host_map_send__deps: ['$dioCouriers'],
  dio_host_map_send: function (courier, errand, address, order, size, offset, length, limit) {
    const host = Module['host'];
    if (!dioCouriers.has(courier)) {
      dioCouriers.set(
        courier,
        import('./map-courier.js').then((module) => new module.Courier(host.signal)),
      );
    }
    const opened = dioCouriers.get(courier);
    const job = { address: UTF8ToString(address), order: HEAPU8.slice(order, order + size), offset, length, limit };
    const ioError = 3; // dio_status
    opened
      .then((workers) => workers.send(errand, job))
      .catch((error) => ({ status: ioError, cause: 'the decoder did not start: ' + error.message, digest: [] }))
      .then(({ status, passing, fetched, cause, digest }) => {
        if (dioCouriers.get(courier) === opened && !host.signal.aborted) {
          const space = host.program._dio_web_map_space(errand, digest.length);
          if (space) {
            HEAPU8.set(digest, space);
          }
          host.withString(cause, (text) => host.program._dio_web_map_done(errand, status, passing, fetched, text));
          host.onArrival();
        }
      });
  },

  dio_host_map_abandon__deps: ['$dioCouriers'],
  dio_host_map_abandon: function (courier, errand) {
    dioCouriers.get(courier).then(
      (workers) => workers.abandon(errand),
      () => {},
    );
  },

  dio_host_map_close__deps: ['$dioCouriers'],
  dio_host_map_close: function (courier) {
    const opened = dioCouriers.get(courier);
    dioCouriers.delete(courier);
    if (opened) {
      opened.then(
        (workers) => workers.close(),
        () => {},
      );
    }
  },
});
