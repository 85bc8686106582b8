// The functions of codec.c and microphone.c. The work is done by web/src/talk.js, which is fetched when one of
// them is first called.
/* global dioTalk, dioTalkOpen */

mergeInto(LibraryManager.library, {
  // By the address of its C struct: {made, ready, failed}. `ready` settles when `made` is there, or will not be.
  $dioTalk: '=new Map()',

  $dioTalkOpen__deps: ['$dioTalk'],
  $dioTalkOpen: function (address, make) {
    const host = Module['host'];
    const entry = {};
    const wanted = () => dioTalk.get(address) === entry && !host.signal.aborted;
    dioTalk.set(address, entry);
    entry.ready = import('./talk.js')
      .then((talk) => (entry.made = wanted() && make(talk, host, wanted)))
      .catch((error) => {
        entry.failed = true;
        host.log(1, 'There will be no voice: ' + error.message);
      });
  },

  dio_host_talk_close__deps: ['$dioTalk'],
  dio_host_talk_close: function (address) {
    const made = dioTalk.get(address).made;
    dioTalk.delete(address);
    if (made) {
      made.close();
    }
  },

  dio_host_codec_open__deps: ['$dioTalkOpen'],
  dio_host_codec_open: function (codec, encodes, bitrate, output, capacity) {
    dioTalkOpen(codec, (talk, host, wanted) => {
      const deliver = (bytes) => {
        if (wanted() && bytes.length <= capacity) {
          HEAPU8.set(bytes, output);
          host.program._dio_web_codec_done(codec, bytes.length);
        }
      };
      return encodes ? new talk.Encoder(deliver, bitrate) : new talk.Decoder(deliver);
    });
  },

  dio_host_codec_put__deps: ['$dioTalk'],
  dio_host_codec_put: function (codec, input, size) {
    const entry = dioTalk.get(codec);
    const bytes = HEAPU8.slice(input, input + size);
    entry.ready.then((made) => made && dioTalk.get(codec) === entry && made.put(bytes));
  },

  dio_host_microphone_open__deps: ['$dioTalkOpen'],
  dio_host_microphone_open: function (microphone, backlog) {
    dioTalkOpen(microphone, (talk, host) => new talk.Microphone(host, backlog));
  },

  dio_host_microphone_state__deps: ['$dioTalk'],
  dio_host_microphone_state: function (microphone) {
    const entry = dioTalk.get(microphone);
    return entry.made ? entry.made.state : entry.failed ? 6 : 1; // failed, or opening
  },

  dio_host_microphone_read__deps: ['$dioTalk'],
  dio_host_microphone_read: function (microphone, samples) {
    const next = dioTalk.get(microphone).made.read();
    if (next) {
      HEAPF32.set(next, samples >> 2);
    }
    return Boolean(next);
  },
});
