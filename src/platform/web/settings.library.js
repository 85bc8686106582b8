// The functions of settings.c. Merely naming localStorage throws in a frame that may not have it.

mergeInto(LibraryManager.library, {
  dio_host_settings_read: function (name, out) {
    let text;
    try {
      text = globalThis.localStorage.getItem('diorama/' + UTF8ToString(name));
    } catch {
      return -1;
    }
    if (text === null) {
      return -1;
    }
    const bytes = new globalThis.TextEncoder().encode(text);
    if (out) {
      HEAPU8.set(bytes, out);
    }
    return bytes.length;
  },

  dio_host_settings_write: function (name, text, size) {
    try {
      globalThis.localStorage.setItem('diorama/' + UTF8ToString(name), UTF8ToString(text, size));
      return 1;
    } catch {
      return 0;
    }
  },
});
