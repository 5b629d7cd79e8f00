import {runCallback} from "./callbacks";
import {VoxspanError} from "./errors";
import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as heap from "./heap";
import {unpack} from "./zstd";

export type ModuleSource = string | URL | heap.Bytes | Response | WebAssembly.Module;

const WASI_NOT_SUPPORTED = 52;

let loading: Promise<void> | undefined;

let findModule = (): Promise<ModuleSource> => fetch(new URL("./voxspan.wasm", import.meta.url));

/** @internal For where `fetch` cannot read the file beside this one. */
export function setModuleFinder(finder: typeof findModule): void {
    findModule = finder;
}

const slice = (at: number, size: number) => heap.bytes().subarray(at >>> 0, (at >>> 0) + (size >>> 0));

const imports = {
    voxspan: {
        call: runCallback,
        unpack: (packed: number, packedSize: number, plain: number, plainSize: number) =>
            unpack(slice(packed, packedSize), slice(plain, plainSize)),
    },
    // The core does no I/O, but the C library's formatting names a few such calls.
    wasi_snapshot_preview1: new Proxy({}, {get: () => () => WASI_NOT_SUPPORTED}),
};

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
    if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
    if (source instanceof WebAssembly.Module) return source;
    if (!("arrayBuffer" in source)) return WebAssembly.compile(source as BufferSource);
    if (!source.ok) throw new Error(`cannot fetch ${source.url}: status ${source.status}`);
    return WebAssembly.compile(await source.arrayBuffer());
}

/** @internal */
export function allocate(size: number): number {
    const block = size < 2 ** 32 && c.webAllocate(size);
    if (!block) throw new VoxspanError(Status.noMemory, `there is no memory for ${size} bytes`);
    return block;
}

async function start(source: ModuleSource | Promise<ModuleSource>): Promise<void> {
    const {exports} = await WebAssembly.instantiate(await compile(await source), imports);
    (exports._initialize as () => void)();
    heap.attach(exports, {allocate, release: c.webRelease});
}

/**
 * Starts the core from voxspan.wasm, by default the one in this package. An address is fetched. Await it before any other call.
 * Once it has succeeded, it does nothing more.
 */
export function loadVoxspan(source?: ModuleSource | Promise<ModuleSource>): Promise<void> {
    loading ??= start(source ?? findModule()).catch((error: unknown) => {
        loading = undefined;
        throw error;
    });
    return loading;
}

/** The size of the module's memory, which never shrinks, and the blocks that are in use in it: for finding leaks. */
export const memoryUse = () => ({blocks: c.webCountBlocks(), bytes: heap.bytes().length});
