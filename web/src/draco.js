// Draco meshes, through the npm package draco3d, which is fetched only when a file needs it.

import { request, wasmBytes } from './download.js';

/** By glTF component type: Draco's name for it, and its size. @type {Record<number, [string, number]>} */
const TYPES = {
  5120: ['DT_INT8', 1],
  5121: ['DT_UINT8', 1],
  5122: ['DT_INT16', 2],
  5123: ['DT_UINT16', 2],
  5125: ['DT_UINT32', 4],
  5126: ['DT_FLOAT32', 4],
};

/** Decodes one mesh at a time: decode, then read its parts, then free. */
export class Draco {
  /** @type {any} */
  #library = null;
  /** @type {any} */
  #decoder = null;
  /** @type {any} */
  #mesh = null;
  #absence = 'the file does not list KHR_draco_mesh_compression in extensionsUsed';

  /** @returns {Promise<boolean>} Never rejects: a failure becomes the cause given by `decode`. */
  async load() {
    try {
      const [{ default: create }, wasmBinary] = await Promise.all([
        import('./draco_decoder.js'),
        request(new URL('./draco_decoder.wasm', import.meta.url)).then(wasmBytes),
      ]);
      this.#library = await create({ wasmBinary });
    } catch (/** @type {any} */ error) {
      this.#absence = `draco_decoder.js or .wasm could not be loaded: ${error.message}`;
    }
    return this.#library !== null;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {{vertices: number, triangles: number, cause: string}} The cause is empty on success.
   */
  decode(bytes) {
    const library = this.#library;
    if (!library) {
      return { vertices: 0, triangles: 0, cause: this.#absence };
    }
    try {
      this.#decoder = new library.Decoder();
      this.#mesh = new library.Mesh();
      const status = this.#decoder.DecodeArrayToMesh(bytes, bytes.length, this.#mesh);
      if (status.ok()) {
        return { vertices: this.#mesh.num_points(), triangles: this.#mesh.num_faces(), cause: '' };
      }
      const cause = status.error_msg() || 'it is corrupt';
      this.free();
      return { vertices: 0, triangles: 0, cause };
    } catch {
      return { vertices: 0, triangles: 0, cause: 'it is corrupt, and stopped the decoder' };
    }
  }

  indices() {
    const size = this.#mesh.num_faces() * 3 * 4;
    return this.#read(size, (pointer) => this.#decoder.GetTrianglesUInt32Array(this.#mesh, size, pointer)) ?? [];
  }

  /**
   * @param {number} id
   * @param {number} componentType
   * @param {number} components
   */
  attribute(id, componentType, components) {
    const attribute = this.#decoder.GetAttributeByUniqueId(this.#mesh, id);
    if (!attribute.ptr || attribute.num_components() !== components) {
      return null;
    }
    const [type, bytes] = TYPES[componentType];
    const size = this.#mesh.num_points() * components * bytes;
    return this.#read(size, (pointer) =>
      this.#decoder.GetAttributeDataArrayForAllPoints(this.#mesh, attribute, this.#library[type], size, pointer),
    );
  }

  free() {
    this.#library.destroy(this.#mesh);
    this.#library.destroy(this.#decoder);
  }

  /**
   * @param {number} size
   * @param {(pointer: number) => boolean} fill
   * @returns {Uint8Array | null}
   */
  #read(size, fill) {
    const pointer = this.#library._malloc(size);
    const bytes = pointer && fill(pointer) ? this.#library.HEAPU8.slice(pointer, pointer + size) : null;
    this.#library._free(pointer);
    return bytes;
  }
}
