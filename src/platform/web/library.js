// The functions of host.h and draco.h, for Emscripten's linker. They only turn pointers into JavaScript
// values; the work is done by the host, web/src/host.js.

mergeInto(LibraryManager.library, {
  dio_host_log: function (user, severity, message) {
    Module['host'].log(severity, UTF8ToString(message));
  },

  dio_host_download: function (name, bytes, size) {
    Module['host'].download(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size));
  },

  dio_host_open__deps: ['$GL'],
  dio_host_open: function (width, height) {
    const context = Module['host'].surface.open(width, height);
    return context ? GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2 })) : 0;
  },

  dio_host_size: function (axis) {
    return Module['host'].surface.size[axis];
  },

  dio_host_poll: function (event) {
    const next = Module['host'].events.shift();
    if (next) {
      HEAP32.set(next.slice(0, 2), event >> 2);
      HEAPF32.set(next.slice(2), (event >> 2) + 2);
    }
    return next ? 1 : 0;
  },

  dio_host_forget_objects__deps: ['$GL'],
  dio_host_forget_objects: function () {
    for (const table of 'buffers framebuffers programs renderbuffers samplers shaders textures vaos'.split(' ')) {
      GL[table].fill(null);
    }
  },

  dio_host_want_lock: function (wanted) {
    Module['host'].input.look.want(wanted !== 0);
  },

  dio_host_set_fullscreen: function (fullscreen) {
    Module['host'].surface.fullscreen = fullscreen !== 0;
  },

  dio_host_fullscreen: function () {
    return Module['host'].surface.fullscreen;
  },

  dio_host_pixel_ratio: function () {
    return Module['host'].surface.ratio;
  },

  dio_host_prefers_touch: function () {
    return Module['host'].input.prefersTouch;
  },

  dio_host_want_text: function (wanted) {
    Module['host'].input.typing.want(wanted !== 0);
  },

  dio_host_want_shortcuts: function () {
    Module['host'].input.wantsShortcuts = true;
  },

  dio_host_hold_close: function (held) {
    Module['host'].input.holdsClose = held !== 0;
  },

  dio_host_copy_text: function (text) {
    Module['host'].input.typing.copy(UTF8ToString(text));
  },

  dio_host_dropped_file: function (name, size) {
    const file = Module['host'].input.takeDroppedFile();
    return file ? stringToUTF8(Module['host'].addresses.nameFile(file), name, size) : 0;
  },

  dio_host_show_statistics: function (lines) {
    Module['host'].showStatistics(lines ? UTF8ToString(lines) : null);
  },

  dio_host_fetch: function (request, path, reference, limit) {
    Module['host'].fetch(request, UTF8ToString(path), reference ? UTF8ToString(reference) : null, limit);
  },

  dio_host_stamp: function (path, reference) {
    return Module['host'].stamp(UTF8ToString(path), reference ? UTF8ToString(reference) : null);
  },

  dio_host_is_live: function () {
    return Module['host'].isLive();
  },

  dio_host_decode: function (request, bytes, size) {
    Module['host'].decode(request, HEAPU8.subarray(bytes, bytes + size));
  },

  dio_host_draw_svg: function (request, text, size, rgba, width, height) {
    Module['host'].drawSvg(request, HEAPU8.slice(text, text + size), rgba, width, height);
  },

  dio_host_cancel: function (request) {
    Module['host'].cancel(request);
  },

  dio_host_free_bitmap: function (bitmap) {
    Module['host'].bitmaps.free(bitmap);
  },

  dio_web_upload_bitmap__deps: ['$GL'],
  dio_web_upload_bitmap: function (bitmap, width, height) {
    Module['host'].bitmaps.upload(GLctx, bitmap, width, height);
  },

  dio_draco_ready: function () {
    return Module['host'].dracoReady();
  },

  dio_draco_decode: function (bytes, size, mesh) {
    const result = Module['host'].draco.decode(HEAPU8.subarray(bytes, bytes + size));
    HEAPU32.set([0, result.vertices, result.triangles], mesh >> 2);
    stringToUTF8(result.cause, mesh + 12, 160);
    return result.cause === '';
  },

  dio_draco_indices: function (mesh, indices) {
    HEAPU8.set(Module['host'].draco.indices(), indices);
  },

  dio_draco_attribute: function (mesh, id, componentType, components, values) {
    const bytes = Module['host'].draco.attribute(id, componentType, components);
    if (bytes) {
      HEAPU8.set(bytes, values);
    }
    return bytes ? 1 : 0;
  },

  dio_draco_free: function () {
    Module['host'].draco.free();
  },
});
