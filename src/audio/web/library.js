// The functions of host.h, for Emscripten's linker. The work is done by web/src/audio.js, which is fetched
// when one of them is first called.
/* global dioSound, dioWithAudio */

mergeInto(LibraryManager.library, {
  // By the address of its C struct: each open device, and a token for each decode that is under way.
  $dioSound: '=new Map()',

  // Calls `use` with the module, unless `address` has been given up meanwhile.
  $dioWithAudio__deps: ['$dioSound'],
  $dioWithAudio: function (address, token, use, fail) {
    const wanted = () => dioSound.get(address) === token && !Module['host'].signal.aborted;
    dioSound.set(address, token);
    import('./audio.js')
      .then((audio) => wanted() && use(audio, wanted))
      .catch((error) => wanted() && fail(error.message));
  },

  dio_host_audio_open__deps: ['$dioWithAudio'],
  dio_host_audio_open: function (device) {
    const host = Module['host'];
    const standIn = { state: 1, close: () => {} }; // blocked, until the real one is here
    dioWithAudio(
      device,
      standIn,
      (audio) => dioSound.set(device, new audio.Speakers(host)),
      (cause) => host.log(1, 'There will be no sound: ' + cause),
    );
  },

  dio_host_audio_close__deps: ['$dioSound'],
  dio_host_audio_close: function (device) {
    dioSound.get(device).close();
    dioSound.delete(device);
  },

  dio_host_audio_state__deps: ['$dioSound'],
  dio_host_audio_state: function (device) {
    return dioSound.get(device).state;
  },

  dio_host_audio_send__deps: ['$dioSound'],
  dio_host_audio_send: function (device, message, size, samples, samplesSize) {
    const recording = samplesSize ? HEAPU8.subarray(samples, samples + samplesSize) : null;
    dioSound.get(device).send(HEAPU8.slice(message, message + size), samples, recording);
  },

  dio_host_sound_decode__deps: ['$dioWithAudio'],
  dio_host_sound_decode: function (decode, bytes, size) {
    const host = Module['host'];
    const file = HEAPU8.slice(bytes, bytes + size);
    const finish = (failure) => {
      host.withString(failure, (text) => host.program._dio_web_sound_done(decode, text));
      host.onArrival();
    };
    const use = (audio, wanted) =>
      audio.decodeSound(file).then((sound) => {
        if (wanted()) {
          const space = host.program._dio_web_sound_space(decode, sound.frames, sound.channels);
          if (space) {
            HEAPU8.set(new Uint8Array(sound.samples.buffer), space);
          }
          finish(null);
        }
      });
    dioWithAudio(decode, file, use, finish);
  },

  dio_host_sound_cancel__deps: ['$dioSound'],
  dio_host_sound_cancel: function (decode) {
    dioSound.delete(decode);
  },
});
