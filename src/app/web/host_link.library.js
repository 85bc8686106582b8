// The functions of host_link.c. The talking is done by web/src/bridge.js, which only a page in a frame fetches.
/* global dioLink */

mergeInto(LibraryManager.library, {
  $dioLink: '={closed:false,bridge:null}',

  dio_bridge_open__deps: ['$dioLink'],
  dio_bridge_open: function (address) {
    const host = Module['host'];
    const { location, navigator, parent, URLSearchParams } = globalThis;
    const query = new URLSearchParams(location.search);
    host.withString(query.get('umicatScene') || null, (scene) =>
      host.program._dio_web_host_address(address, query.get('umicatEdit') === '1', scene),
    );
    const welcome = (message) =>
      host.withString(message, (text) =>
        host.withString(navigator.language, (locale) => host.program._dio_web_host_welcome(address, text, locale)),
      );
    dioLink.closed = false;
    if (parent === globalThis) {
      welcome(null);
      return;
    }
    const wanted = () => !dioLink.closed && !host.signal.aborted;
    import('./bridge.js')
      .then(({ Bridge }) => (wanted() ? (dioLink.bridge = new Bridge(host, GLctx.canvas)).greet() : null))
      .catch((error) => (host.log(1, 'The host cannot be reached: ' + error.message), null))
      .then((message) => {
        if (wanted()) {
          welcome(message);
          host.onArrival();
        }
      });
  },

  dio_bridge_close__deps: ['$dioLink'],
  dio_bridge_close: function () {
    dioLink.closed = true;
  },

  dio_bridge_send__deps: ['$dioLink'],
  dio_bridge_send: function (address, slot, method, params, seconds) {
    const host = Module['host'];
    dioLink.bridge.call(UTF8ToString(method), params ? UTF8ToString(params) : null, seconds).then((answer) => {
      if (!dioLink.closed && !host.signal.aborted) {
        host.withString(answer.code, (code) =>
          host.withString(answer.text, (text) => host.program._dio_web_host_answer(address, slot, code, text)),
        );
        host.onArrival();
      }
    });
  },
});
