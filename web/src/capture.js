// Answers a host's requests for a screenshot or a recording of the canvas.

const FRAMES_A_SECOND = 30;
const BITS_A_SECOND = 1_500_000;
const MIME_TYPE = 'video/webm';

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export class Capture {
  #host;
  #canvas;
  #post;
  /** @type {MediaRecorder | null} */
  #recorder = null;

  /**
   * @param {import('./host.js').Host} host
   * @param {HTMLCanvasElement} canvas
   * @param {(message: object) => void} post
   */
  constructor(host, canvas, post) {
    this.#host = host;
    this.#canvas = canvas;
    this.#post = post;
    host.signal.addEventListener('abort', () => this.#recorder?.stop());
  }

  /**
   * @param {string} type
   * @returns {boolean} Whether it is a message of this kind.
   */
  hear(type) {
    if (type === 'screenshot') {
      this.#screenshot().catch((error) => this.#host.log(1, `There is no screenshot for the host: ${error.message}`));
    } else if (type === 'startRecording' || type === 'stopRecording') {
      try {
        type === 'startRecording' ? this.#start() : this.#stop();
      } catch (error) {
        this.#fail(error);
      }
    } else {
      return false;
    }
    return true;
  }

  async #screenshot() {
    const { runner } = this.#host;
    await runner.loaded;
    this.#post({ type: 'screenshot_result', dataUrl: await dataUrl(await runner.screenshot()) });
  }

  /** @param {any} error */
  #fail(error) {
    this.#post({ type: 'recordingError', error: String(error?.message ?? error) });
  }

  #start() {
    if (this.#recorder) {
      throw new Error('a recording is already under way');
    }
    const mimeType = [`${MIME_TYPE};codecs=vp9`, MIME_TYPE].find((type) => MediaRecorder.isTypeSupported(type));
    if (!mimeType) {
      throw new Error('this browser cannot record WebM');
    }
    const stream = this.#canvas.captureStream(FRAMES_A_SECOND);
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_A_SECOND });
    /** @type {Blob[]} */
    const pieces = [];
    recorder.ondataavailable = ({ data }) => pieces.push(data);
    recorder.onerror = ({ error }) => this.#fail(error);
    recorder.onstop = () => {
      this.#recorder = this.#recorder === recorder ? null : this.#recorder;
      stream.getTracks().forEach((track) => track.stop());
      this.#deliver(new Blob(pieces, { type: MIME_TYPE })).catch((error) => this.#fail(error));
    };
    recorder.start();
    this.#recorder = recorder;
    this.#post({ type: 'recordingStarted' });
  }

  #stop() {
    if (!this.#recorder) {
      throw new Error('no recording is under way');
    }
    this.#recorder.stop();
    this.#recorder = null;
  }

  /** @param {Blob} video */
  async #deliver(video) {
    if (video.size === 0) {
      throw new Error('no frame was drawn during the recording');
    }
    this.#post({ type: 'recordingComplete', data: await dataUrl(video), mimeType: MIME_TYPE });
  }
}
