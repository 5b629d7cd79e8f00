// The module's memory. Growing it detaches every view, so none is kept: each access asks for the current one.

/** How a C struct is read, and written over zeros. */
export interface Codec<T> {
    size: number;
    read(at: number): T;
    write(at: number, value: Given<T>): void;
}

/** A struct as a caller gives it: what is left out is zero. */
export type Given<T> = T extends unknown[] ? Readonly<T> : T extends object ? {[K in keyof T]?: Given<T[K]>} : T;

export type Bytes = ArrayBuffer | ArrayBufferView;

type Core = Record<string, (...words: (number | bigint)[]) => number>;
interface Allocator {
    allocate(size: number): number;
    release(block: number): void;
}

const SCRATCH_BYTES = 1 << 16;
const decoder = new TextDecoder("utf-8", {ignoreBOM: true});
const encoder = new TextEncoder();

let exported: Core | undefined;
let memory: WebAssembly.Memory;
let allocator: Allocator;
let currentBytes = new Uint8Array();
let currentView: DataView;
let scratchTop = 0;
let scratchEnd = 0;
const overflow: number[] = [];

export function attach(exports: WebAssembly.Exports, given: Allocator): void {
    exported = exports as Core;
    memory = exports.memory as WebAssembly.Memory;
    allocator = given;
    scratchTop = allocator.allocate(SCRATCH_BYTES);
    scratchEnd = scratchTop + SCRATCH_BYTES;
}

export function core(): Core {
    if (!exported) throw new Error("voxspan is not loaded: await loadVoxspan() first");
    return exported;
}

/** Good until the next call into the module. */
export function bytes(): Uint8Array {
    if (currentBytes.length === 0) {
        currentBytes = new Uint8Array(memory.buffer);
        currentView = new DataView(memory.buffer);
    }
    return currentBytes;
}

function view(): DataView {
    bytes();
    return currentView;
}

export function asBytes(given: Bytes): Uint8Array {
    if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
    if (typeof given?.byteLength === "number") return new Uint8Array(given);
    throw new TypeError(`expected an ArrayBuffer or a view of one, not ${Object.prototype.toString.call(given)}`);
}

/** Frees all that `work` reserves once it ends. */
export function scoped<T>(work: () => T): T {
    core();
    const top = scratchTop;
    const blocks = overflow.length;
    try {
        return work();
    } finally {
        scratchTop = top;
        while (overflow.length > blocks) allocator.release(overflow.pop()!);
    }
}

/** Zeros that last until the scope ends. */
export function reserve(size: number): number {
    let at = scratchTop;
    const padded = Math.ceil(size / 8) * 8;
    if (padded <= scratchEnd - scratchTop) scratchTop += padded;
    else overflow.push((at = allocator.allocate(size)));
    bytes().fill(0, at, at + size);
    return at;
}

export function put<T>(codec: Codec<T>, value: Given<T>): number {
    const at = reserve(codec.size);
    codec.write(at, value);
    return at;
}

export function putAll<T>(codec: Codec<T>, values: readonly Given<T>[]): number {
    const at = reserve(codec.size * values.length);
    values.forEach((value, index) => codec.write(at + index * codec.size, value));
    return at;
}

export function putBytes(given: Bytes): number {
    const source = asBytes(given);
    const at = reserve(source.length);
    bytes().set(source, at);
    return at;
}

export function putText(text: string | null): number {
    if (text === null) return 0;
    if (text.includes("\0")) throw new RangeError("a name cannot hold U+0000");
    return putBytes(encoder.encode(`${text}\0`));
}

/** Lends `fill` a struct, and reads it afterwards. */
export const take = <T>(codec: Codec<T>, fill: (out: number) => unknown): T =>
    scoped(() => {
        const out = reserve(codec.size);
        fill(out);
        return codec.read(out);
    });

export const readAll = <T>(codec: Codec<T>, at: number, count: number): T[] =>
    Array.from({length: count}, (_, index) => codec.read(at + index * codec.size));

/** For a call that writes up to `capacity` items and gives their full number. It is repeated if there are more. */
export const takeAll = <T>(codec: Codec<T>, fill: (items: number, capacity: number, count: number) => unknown): T[] =>
    scoped(() => {
        const count = reserve(4);
        for (let capacity = 16; ; capacity = getU32(count)) {
            const items = reserve(capacity * codec.size);
            fill(items, capacity, count);
            if (getU32(count) <= capacity) return readAll(codec, items, getU32(count));
        }
    });

export const formatHash = (hash: bigint) => hash.toString(16).padStart(16, "0");
export const copyBytes = (at: number, size: number) => bytes().slice(at, at + size);
export const copyWords = (at: number, size: number) => new Int32Array(copyBytes(at, size).buffer);
export const getChars = (at: number) => decoder.decode(bytes().subarray(at, bytes().indexOf(0, at)));
export const readText = (at: number) => (at ? getChars(at) : null);

export const getBool = (at: number) => bytes()[at] !== 0;
export const getTruth = (at: number) => getU32(at) !== 0;
export const getI8 = (at: number) => view().getInt8(at);
export const getU8 = (at: number) => bytes()[at];
export const getU16 = (at: number) => view().getUint16(at, true);
export const getI32 = (at: number) => view().getInt32(at, true);
export const getU32 = <T extends number = number>(at: number) => view().getUint32(at, true) as T;
export const getI64 = (at: number) => Number(view().getBigInt64(at, true));
export const getBig = (at: number) => view().getBigUint64(at, true);
export const getU64 = (at: number) => Number(getBig(at));
export const getHash = (at: number) => formatHash(getBig(at));
export const getF32 = (at: number) => view().getFloat32(at, true);
export const getF64 = (at: number) => view().getFloat64(at, true);
export const getText = (at: number) => readText(getU32(at));

export const setBool = (at: number, value: boolean) => view().setUint8(at, Number(value));
export const setTruth = (at: number, value: boolean) => setU32(at, Number(value));
export const setI8 = (at: number, value: number) => view().setInt8(at, value);
export const setU8 = (at: number, value: number) => view().setUint8(at, value);
export const setU16 = (at: number, value: number) => view().setUint16(at, value, true);
export const setI32 = (at: number, value: number) => view().setInt32(at, value, true);
export function setU32(at: number, value: number): void {
    // The name of an enum's member would count as 0, the default.
    if (typeof value === "string") throw new TypeError(`expected a number, not "${value}"`);
    view().setUint32(at, value, true);
}
export const setI64 = (at: number, value: number) => view().setBigInt64(at, BigInt(value), true);
export const setBig = (at: number, value: bigint) => view().setBigUint64(at, value, true);
export const setU64 = (at: number, value: number) => setBig(at, BigInt(value));
export const setHash = (at: number, value: string) => setBig(at, BigInt(`0x${value}`));
export const setF32 = (at: number, value: number) => view().setFloat32(at, value, true);
export const setF64 = (at: number, value: number) => view().setFloat64(at, value, true);
export const setText = (at: number, value: string | null) => setU32(at, putText(value));
export const setChars = (at: number, value: string, size: number) =>
    encoder.encodeInto(value, bytes().subarray(at, at + size - 1));

export const u32: Codec<number> = {size: 4, read: getU32, write: setU32};
export const bool: Codec<boolean> = {size: 1, read: getBool, write: setBool};
