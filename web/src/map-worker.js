// Fetches a range of a map's file, and has map-decoder.wasm check and decode it. It imports nothing, so that any
// bundler can leave it as it is.

const STALL_MILLISECONDS = 20000;
const NO_ANSWER = 0;

/** @type {Map<number, AbortController>} */
const underWay = new Map();

/** @type {(module: WebAssembly.Module) => void} */
let start;

/** @type {Promise<any>} The decoder's exports. It never calls out, but its C library imports a few functions. */
const decoder = new Promise((resolve) => (start = resolve)).then(async (module) => {
  const nothing = new Proxy({}, { get: () => () => 0 });
  const { exports } = await WebAssembly.instantiate(
    /** @type {WebAssembly.Module} */ (module),
    new Proxy({}, { get: () => nothing }),
  );
  /** @type {any} */ (exports)._initialize?.();
  return exports;
});

/**
 * @param {import('./map-courier.js').Job} job
 * @param {AbortController} controller
 */
async function read({ address, offset, length, limit }, controller) {
  let watchdog = setTimeout(() => controller.abort(), STALL_MILLISECONDS);
  try {
    // Chromium lets one request at a time at a cached address, which would queue all the ranges of a pack.
    /** @type {RequestInit} */
    const options = length ? { headers: { range: `bytes=${offset}-${offset + length - 1}` }, cache: 'no-store' } : {};
    const response = await fetch(address, { ...options, signal: controller.signal });
    const reader = response.body?.getReader();
    const pieces = [];
    let size = 0;
    for (let piece; size <= limit && (piece = (await reader?.read())?.value); size += piece.length) {
      pieces.push(piece);
      clearTimeout(watchdog);
      watchdog = setTimeout(() => controller.abort(), STALL_MILLISECONDS);
    }
    if (size > limit) {
      controller.abort();
    }
    const fileSize = Number(response.headers.get('content-range')?.split('/')[1]);
    return { status: response.status, fileSize: Number.isSafeInteger(fileSize) && fileSize > 0 ? fileSize : 0, pieces };
  } catch {
    return { status: NO_ANSWER, fileSize: 0, pieces: [] };
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * @param {any} wasm
 * @param {Uint8Array[]} pieces
 */
function copyIn(wasm, pieces) {
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const pointer = wasm.malloc(size + 1);
  if (!pointer) {
    throw new Error('out of memory');
  }
  pieces.reduce((at, piece) => (new Uint8Array(wasm.memory.buffer).set(piece, at), at + piece.length), pointer);
  return [pointer, size];
}

/**
 * @param {import('./map-courier.js').Job} job
 * @param {AbortController} controller
 */
async function run(job, controller) {
  const [answer, wasm] = await Promise.all([read(job, controller), decoder]);
  const [order] = copyIn(wasm, [job.order]);
  const [body, fetched] = copyIn(wasm, answer.pieces);
  const outcome = wasm.dio_decode(order, answer.status, answer.fileSize, body, fetched);
  wasm.free(order);
  wasm.free(body);
  const [digest, size, status, passing, cause, causeLength] = new Uint32Array(wasm.memory.buffer, outcome, 6);
  const copyOut = (/** @type {number} */ from, /** @type {number} */ count) =>
    new Uint8Array(wasm.memory.buffer, from, count).slice();
  return {
    status,
    passing,
    fetched,
    cause: new TextDecoder().decode(copyOut(cause, causeLength)),
    digest: copyOut(digest, size),
  };
}

self.onmessage = ({ data: { decoder: module, id, job } }) => {
  if (module) {
    start(module);
  } else if (!job) {
    underWay.get(id)?.abort();
  } else {
    const controller = new AbortController();
    underWay.set(id, controller);
    run(job, controller).then(
      (receipt) => self.postMessage({ id, receipt }, { transfer: [receipt.digest.buffer] }),
      (error) => self.postMessage({ id, crash: error.message }),
    );
  }
};
