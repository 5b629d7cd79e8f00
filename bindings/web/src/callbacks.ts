// Functions that C calls by number, through glue.c. They must not throw, which would skip C's own clearing up.
import {check} from "./errors";
import * as c from "./generated/calls";
import type {Status} from "./generated/enums";
import * as heap from "./heap";

type Callback = (items: number, count: number, offset: number) => boolean;

const callbacks = new Map<number, Callback>();
let latest = 0;

export function addCallback(callback: Callback): number {
    do latest = (latest % 2 ** 30) + 1;
    while (callbacks.has(latest));
    callbacks.set(latest, callback);
    return latest;
}

export const removeCallback = (user: number) => void callbacks.delete(user);

export function runCallback(user: number, items: number, count: number, offset: number): boolean {
    try {
        return callbacks.get(user)!(items >>> 0, count >>> 0, offset);
    } catch {
        return false;
    }
}

/** Gathers the items, of `size` bytes each, that `call` passes to the function pointer which goes with `user`. */
export function gather(size: number, call: (user: number, error: number) => Status): Uint8Array<ArrayBuffer>[] {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const user = addCallback((items, count) => chunks.push(heap.copyBytes(items, count * size)) > 0);
    try {
        check((error) => call(user, error));
        return chunks;
    } finally {
        removeCallback(user);
    }
}

/** The file that `call` passes to a `vxs_writer`. */
export function written(call: (write: number, user: number, error: number) => Status): Uint8Array<ArrayBuffer> {
    const chunks = gather(1, (user, error) => call(c.webGetWriter(), user, error));
    const file = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    chunks.reduce((offset, chunk) => (file.set(chunk, offset), offset + chunk.length), 0);
    return file;
}
