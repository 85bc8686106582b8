// Pictures that the browser has decoded. They stay on its side, so that they cost the wasm heap nothing and
// can fill a new context when the old one is lost.

export class Bitmaps {
  /** @type {Map<number, ImageBitmap>} */
  #bitmaps = new Map();
  #lastId = 0;

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes Copied before this returns.
   * @returns {Promise<ImageBitmap | null>}
   */
  decode(bytes) {
    /** @type {ImageBitmapOptions} glTF ignores a picture's colour profile, and wants straight alpha. */
    const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
    return createImageBitmap(new Blob([bytes]), options).catch(() => null);
  }

  /** @param {ImageBitmap} bitmap */
  keep(bitmap) {
    this.#bitmaps.set(++this.#lastId, bitmap);
    return this.#lastId;
  }

  /** @param {number} id */
  free(id) {
    this.#bitmaps.get(id)?.close();
    this.#bitmaps.delete(id);
  }

  /**
   * Fills level 0 of the bound texture, which is smaller than the picture if the GPU takes no more.
   * @param {WebGL2RenderingContext} gl
   * @param {number} id
   * @param {number} width
   * @param {number} height
   */
  upload(gl, id, width, height) {
    const bitmap = /** @type {ImageBitmap} */ (this.#bitmaps.get(id));
    const scaled = bitmap.width === width && bitmap.height === height ? null : new OffscreenCanvas(width, height);
    scaled?.getContext('2d')?.drawImage(bitmap, 0, 0, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, scaled ?? bitmap);
  }
}
