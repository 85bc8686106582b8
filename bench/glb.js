// Writes the benchmark scenes' GLB files.

const COMPONENT_TYPES = new Map([
  [Uint8Array, 5121],
  [Uint16Array, 5123],
  [Float32Array, 5126],
]);
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** @param {number} size */
const padding = (size) => (4 - (size % 4)) % 4;

export class Glb {
  /** @type {Record<string, any>} */
  json = { asset: { version: '2.0', generator: 'Diorama benchmarks' }, scene: 0, scenes: [{ nodes: [] }] };
  /** @type {Uint8Array[]} */
  #pieces = [];
  #size = 0;

  /**
   * Appends to a top-level list, and returns the item's index.
   * @param {string} list
   * @param {object} item
   */
  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  /**
   * @param {Uint8Array | Uint16Array | Float32Array} values
   * @param {keyof WIDTHS} type
   */
  accessor(values, type) {
    const width = WIDTHS[type];
    const bufferView = this.add('bufferViews', { buffer: 0, byteOffset: this.#size, byteLength: values.byteLength });
    this.#pieces.push(new Uint8Array(values.buffer), new Uint8Array(padding(values.byteLength)));
    this.#size += values.byteLength + padding(values.byteLength);
    const lanes = Array.from({ length: width }, (_, lane) => [...values].filter((_, index) => index % width === lane));
    const range = width <= 3 && {
      min: lanes.map((lane) => Math.min(...lane)),
      max: lanes.map((lane) => Math.max(...lane)),
    };
    const componentType = COMPONENT_TYPES.get(/** @type {any} */ (values.constructor));
    return this.add('accessors', { bufferView, componentType, type, count: values.length / width, ...range });
  }

  bytes() {
    const text = Buffer.from(JSON.stringify({ ...this.json, buffers: [{ byteLength: this.#size }] }));
    const json = Buffer.concat([text, Buffer.alloc(padding(text.length), ' ')]);
    const number = (/** @type {number} */ value) => new Uint8Array(Uint32Array.of(value).buffer);
    const header = [Buffer.from('glTF'), number(2), number(28 + json.length + this.#size)];
    const jsonChunk = [number(json.length), Buffer.from('JSON'), json];
    return Buffer.concat([...header, ...jsonChunk, number(this.#size), Buffer.from('BIN\0'), ...this.#pieces]);
  }
}
