// The functions of socket.c.

mergeInto(LibraryManager.library, {
  $dioSockets: {},

  dio_host_socket_open__deps: ['$dioSockets'],
  dio_host_socket_open: function (link, secure, host, path, mostBytes) {
    const page = globalThis.location;
    const scheme = (UTF8ToString(host) ? secure : page.protocol === 'https:') ? 'wss://' : 'ws://';
    let socket;
    try {
      socket = new globalThis.WebSocket(scheme + (UTF8ToString(host) || page.host) + UTF8ToString(path));
    } catch {
      return;
    }
    const entry = { socket: socket, queue: [], bytes: 0, mostBytes: mostBytes };
    dioSockets[link] = entry;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = function (event) {
      const binary = typeof event.data !== 'string';
      const data = binary ? new Uint8Array(event.data) : new globalThis.TextEncoder().encode(event.data);
      entry.queue.push({ data: data, binary: binary });
      entry.bytes += data.length;
      if (entry.bytes > mostBytes) {
        // A hidden tab receives, but draws no frames and so reads nothing.
        entry.queue = [];
        socket.onmessage = null;
        socket.close();
      }
    };
  },

  dio_host_socket_close__deps: ['$dioSockets'],
  dio_host_socket_close: function (link) {
    if (dioSockets[link]) {
      dioSockets[link].socket.onmessage = null;
      dioSockets[link].socket.close();
      delete dioSockets[link];
    }
  },

  dio_host_socket_state__deps: ['$dioSockets'],
  dio_host_socket_state: function (link) {
    const state = dioSockets[link] ? dioSockets[link].socket.readyState : 3;
    return state < 2 ? state + 1 : 0;
  },

  dio_host_socket_send__deps: ['$dioSockets'],
  dio_host_socket_send: function (link, data, size, binary) {
    const entry = dioSockets[link];
    if (entry && entry.socket.bufferedAmount > entry.mostBytes) {
      entry.socket.close();
    } else if (entry && entry.socket.readyState === 1) {
      entry.socket.send(binary ? HEAPU8.slice(data, data + size) : UTF8ToString(data, size));
    }
  },

  dio_host_socket_peek__deps: ['$dioSockets'],
  dio_host_socket_peek: function (link) {
    const next = dioSockets[link] && dioSockets[link].queue[0];
    return next ? next.data.length * 2 + Number(next.binary) : -1;
  },

  dio_host_socket_take__deps: ['$dioSockets'],
  dio_host_socket_take: function (link, out) {
    const next = dioSockets[link].queue.shift();
    dioSockets[link].bytes -= next.data.length;
    HEAPU8.set(next.data, out);
  },
});
