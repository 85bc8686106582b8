import { checkRange, indexAmong, numbers, placeOrNone } from '../checks.js';

/** @typedef {import('../entity.js').Vec3} Vec3 */
/** @typedef {'effects' | 'music' | 'interface' | 'voice'} Bus */

/**
 * @typedef {object} CueOptions
 * @property {Bus} [bus]
 * @property {number} [volume]
 * @property {number} [throttle] Seconds after a start in which it will not start again.
 * @property {number} [variation] Each voice is up to this many semitones off.
 * @property {boolean} [loop]
 */

/**
 * @typedef {object} VoiceOptions
 * @property {Vec3} [at] Where in the world it is heard from.
 * @property {number} [volume]
 * @property {number} [pitch] 2 is an octave up.
 * @property {number} [intensity] From 0 to 1: how hard a synthesised wind blows.
 * @property {number} [fade] Seconds to fade in.
 * @property {boolean} [loop]
 */

const BUSES = ['effects', 'music', 'interface', 'voice', 'master']; // dio_bus

/** A cue that is playing. Once it has ended, its methods do nothing. */
export class Voice {
  #link;
  #handle;

  /**
   * @param {import('../link.js').Link} link
   * @param {number} handle
   */
  constructor(link, handle) {
    this.#link = link;
    this.#handle = handle;
  }

  /** False from the start if it was dropped: throttled, out of range, or too early for the browser. */
  get playing() {
    return !this.#link.disposed && Boolean(this.#link.call('voice_playing', this.#handle));
  }

  stop(fade = 0) {
    checkRange({ fade }, 0);
    this.#tell('stop', fade);
  }

  /**
   * @param {{volume?: number, pitch?: number, intensity?: number}} values
   * @param {number} [seconds] To reach them.
   */
  ramp({ volume, pitch, intensity }, seconds = 0) {
    checkRange({ volume, pitch, intensity, seconds }, 0);
    for (const [name, value] of Object.entries({ volume, pitch, intensity })) {
      if (value !== undefined) {
        this.#tell(`set_${name}`, value, seconds);
      }
    }
  }

  /** @param {Vec3} position For one that was played `at` a place. */
  moveTo(position) {
    this.#tell('set_position', ...numbers(position, 3, 'a position'));
  }

  /**
   * @param {string} name
   * @param {number[]} args
   */
  #tell(name, ...args) {
    if (this.playing) {
      this.#link.call(`voice_${name}`, this.#handle, ...args);
    }
  }
}

/**
 * Sounds by name: the manifest's, your own, and the built-in jump, land, footstep, swing, hit, hurt, pickup, splash,
 * thunder, win, lose and click, with the beds wind, rain, water, birds, crickets and music.
 */
export class Sound {
  #link;

  /** @param {import('../link.js').Link} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * Loads a WAV or Ogg Vorbis file as a cue, in place of any of that name.
   * @param {string} name
   * @param {string | URL} address
   * @param {CueOptions} [options]
   * @returns {Promise<void>}
   */
  async load(name, address, { bus = 'effects', volume = 1, throttle = 0, variation = 0, loop = false } = {}) {
    const link = this.#link;
    checkRange({ volume, throttle, variation }, 0);
    const settings = [indexAmong(BUSES.slice(0, -1), bus), volume, throttle, variation, Boolean(loop)];
    const path = link.addresses.name(String(address));
    const sound = link.call('sound_open', path);
    const define = () => {
      if (!link.call('cue_define', String(name), sound, ...settings)) {
        throw link.errorAt(link.call('assets_error'));
      }
    };
    await link.whenLoaded('sound', sound, define).finally(() => link.addresses.release(path));
  }

  /** @param {string} cue */
  has(cue) {
    return Boolean(this.#link.call('cue_defined', String(cue)));
  }

  /**
   * Until the page has had a click, a tap or a key, loops wait and other voices are dropped.
   * @param {string} cue
   * @param {VoiceOptions} [options]
   */
  play(cue, { at, volume = 1, pitch = 1, intensity = 1, fade = 0, loop = false } = {}) {
    checkRange({ volume, pitch, intensity, fade }, 0);
    const settings = [volume, pitch, intensity, fade, Boolean(loop), ...placeOrNone(at)];
    return this.#voice(cue, this.#link.call('voice_start', String(cue), ...settings));
  }

  /**
   * Loops a cue on the music bus, and fades out the one before.
   * @param {string | null} cue Null ends the music.
   */
  playMusic(cue, fade = 1) {
    checkRange({ fade }, 0);
    return this.#voice(cue, this.#link.call('play_music', cue === null ? null : String(cue), fade));
  }

  /** @param {Bus | 'master'} bus */
  volume(bus) {
    return this.#link.call('volume', indexAmong(BUSES, bus));
  }

  /**
   * The browser keeps volumes and muting for the next visit.
   * @param {Bus | 'master'} bus
   * @param {number} volume From 0 to 1.
   */
  setVolume(bus, volume) {
    checkRange({ volume: volume ?? NaN }, 0, 1);
    this.#link.call('set_volume', indexAmong(BUSES, bus), volume);
  }

  get muted() {
    return Boolean(this.#link.call('muted'));
  }

  set muted(muted) {
    this.#link.call('set_muted', Boolean(muted));
  }

  /** Whether the browser has let sound start. */
  get audible() {
    return Boolean(this.#link.call('audible'));
  }

  /**
   * @param {string | null} cue
   * @param {number} handle
   */
  #voice(cue, handle) {
    if (!handle && cue !== null && !this.has(cue)) {
      throw this.#link.errorAt(this.#link.call('assets_error'));
    }
    return new Voice(this.#link, handle);
  }
}
