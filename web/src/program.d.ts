// What Emscripten generates as program.js.

export interface Program {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAPF64: Float64Array;
  callMain(args: string[]): void;
  UTF8ToString(pointer: number): string;
  stringToUTF8(text: string, pointer: number, size: number): void;
  lengthBytesUTF8(text: string): number;
  /** For web/bindings/game.library.js. */
  listener?: (news: number, value: number, details: number) => void;
  [exported: `_${string}`]: (...args: number[]) => number;
}

export default function create(settings: object): Promise<Program>;
