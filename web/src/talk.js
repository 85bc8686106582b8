// Voice chat in a page: the microphone, and Opus through WebCodecs. Only a program that talks fetches this.

const RATE = 48000; // DIO_AUDIO_RATE
const FRAMES = 960; // DIO_TALK_FRAMES
const PACKET_MICROSECONDS = (1e6 * FRAMES) / RATE;
const OPUS = { codec: 'opus', sampleRate: RATE, numberOfChannels: 1 };
const [CLOSED, OPENING, OPEN, REFUSED, ABSENT, UNSUPPORTED, FAILED] = [0, 1, 2, 3, 4, 5, 6]; // dio_microphone_state
const INFO = 0;

/** @type {Record<string, number>} By the name of an error. */
const FAILURES = {
  NotAllowedError: REFUSED,
  SecurityError: REFUSED,
  NotFoundError: ABSENT,
  NotSupportedError: UNSUPPORTED,
};

/** @typedef {(bytes: Uint8Array) => void} Deliver */

/**
 * An error closes one of WebCodecs' coders for good, so the next input gets a new one.
 * @template {AudioEncoder | AudioDecoder} Coder
 */
class Codec {
  /** @type {Coder | null} */
  #coder = null;
  #make;
  #timestamp = 0;

  /** @param {() => Coder} make */
  constructor(make) {
    this.#make = make;
  }

  /** @param {(coder: Coder, timestamp: number) => void} use Not called in a browser without WebCodecs. */
  next(use) {
    if (globalThis.AudioEncoder) {
      this.#coder = this.#coder?.state === 'configured' ? this.#coder : this.#make();
      use(this.#coder, (this.#timestamp += PACKET_MICROSECONDS));
    }
  }

  close() {
    if (this.#coder?.state === 'configured') {
      this.#coder.close();
    }
  }
}

/** @extends {Codec<AudioEncoder>} */
export class Encoder extends Codec {
  /**
   * @param {Deliver} deliver
   * @param {number} bitrate
   */
  constructor(deliver, bitrate) {
    super(() => {
      /** @param {EncodedAudioChunk} chunk */
      const output = (chunk) => {
        const packet = new Uint8Array(chunk.byteLength);
        chunk.copyTo(packet);
        deliver(packet);
      };
      const encoder = new AudioEncoder({ output, error() {} });
      const opus = { frameDuration: PACKET_MICROSECONDS, application: 'voip' };
      encoder.configure({ ...OPUS, bitrate, opus });
      return encoder;
    });
  }

  /** @param {Uint8Array<ArrayBuffer>} data A packet's worth of floats. */
  put(data) {
    this.next((encoder, timestamp) => {
      const sound = new AudioData({ ...OPUS, format: 'f32-planar', numberOfFrames: FRAMES, timestamp, data });
      encoder.encode(sound);
      sound.close();
    });
  }
}

/** @extends {Codec<AudioDecoder>} */
export class Decoder extends Codec {
  /** @param {Deliver} deliver */
  constructor(deliver) {
    super(() => {
      /** @param {AudioData} sound */
      const output = (sound) => {
        const samples = new Float32Array(sound.numberOfFrames);
        sound.copyTo(samples, { planeIndex: 0, format: 'f32-planar' });
        sound.close();
        deliver(new Uint8Array(samples.buffer));
      };
      const decoder = new AudioDecoder({ output, error() {} });
      decoder.configure(OPUS);
      return decoder;
    });
  }

  /** @param {Uint8Array} data A packet. */
  put(data) {
    this.next((decoder, timestamp) => decoder.decode(new EncodedAudioChunk({ type: 'key', timestamp, data })));
  }
}

export class Microphone {
  state = OPENING;
  #lifetime = new AbortController();
  /** @type {Float32Array[]} */
  #waiting = [];

  /**
   * @param {import('./host.js').Host} host
   * @param {number} backlog How many packets' worth may wait to be read.
   */
  constructor(host, backlog) {
    host.signal.addEventListener('abort', () => this.close(), { signal: this.#lifetime.signal });
    this.#open(backlog).catch((error) => {
      if (!this.#lifetime.signal.aborted) {
        host.log(INFO, `The microphone did not open: ${error.message}`);
        this.close(FAILURES[error.name] ?? FAILED);
      }
    });
  }

  read() {
    return this.#waiting.shift();
  }

  close(state = CLOSED) {
    this.#lifetime.abort();
    this.state = state;
  }

  /** @param {() => void} release Called at once if it was closed while the browser was asking. */
  #onClose(release) {
    const { signal } = this.#lifetime;
    signal.addEventListener('abort', release);
    if (signal.aborted) {
      release();
    }
    signal.throwIfAborted();
  }

  /** @param {number} backlog */
  async #open(backlog) {
    if (
      !navigator.mediaDevices ||
      !globalThis.AudioEncoder ||
      !(await AudioEncoder.isConfigSupported(OPUS)).supported
    ) {
      throw new DOMException('this page has no getUserMedia, or no Opus encoder', 'NotSupportedError');
    }
    const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    const [track] = stream.getAudioTracks();
    this.#onClose(() => track.stop());
    track.onended = () => this.close(ABSENT);

    const context = new AudioContext({ sampleRate: RATE });
    this.#onClose(() => void context.close());
    await context.audioWorklet.addModule(new URL('./talk-worklet.js', import.meta.url));
    this.#lifetime.signal.throwIfAborted();
    const capture = new AudioWorkletNode(context, 'dio-capture', {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: 'explicit',
      processorOptions: { frames: FRAMES },
    });
    capture.port.onmessage = ({ data }) => this.#waiting.push(data) > backlog && this.#waiting.shift();
    const source = context.createMediaStreamSource(stream);
    source.connect(capture);
    this.#onClose(() => source.disconnect()); // which also keeps both from being collected
    this.state = OPEN;
  }
}
