// The decoder of the npm package draco3d, which the build turns into an ES module.

export default function create(settings: { wasmBinary: ArrayBuffer }): Promise<unknown>;
