// js_tell, of bindings.h. web/src/game/game.js listens.

mergeInto(LibraryManager.library, {
  js_tell: function (news, value, details) {
    if (Module['listener']) {
      Module['listener'](news, value, details);
    }
  },
});
