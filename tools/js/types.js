/** @type {Record<string, string>} The media types that a browser insists on. */
export const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
