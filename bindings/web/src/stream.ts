import {addCallback, removeCallback} from "./callbacks";
import {check, create} from "./errors";
import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import type {ReadonlyPoint} from "./plain";
import {World} from "./world";

export interface Focus {
    at: ReadonlyPoint;
    /** In plan. May be infinite. */
    radius: number;
}

export interface StreamUpdate {
    /** `ok`: all is loaded. `partial`: update again. `tooLarge`: the budget has no room for the rest. */
    status: Status;
    /** Whether `world` is another now. */
    changed: boolean;
}

function open(file: Uint8Array, options: Partial<structs.StreamOptions>): [number, (address: number) => void] {
    const user = addCallback((into, size, offset) => {
        heap.bytes().set(file.subarray(offset, offset + size), into);
        return offset + size <= file.length;
    });
    try {
        const address = create((out, error) => {
            const source = heap.put(structs.streamSource, c.webMakeSource(user, file.length));
            return c.streamCreate(source, heap.put(structs.streamOptions, options), c.webGetRuntime(), out, error);
        });
        return [address, (stream) => (c.streamDestroy(stream), removeCallback(user))];
    } catch (error) {
        removeCallback(user);
        throw error;
    }
}

/** Keeps the regions round some moving points unpacked, from a world file that stays in JavaScript's memory. */
export class Stream extends Owner {
    #world?: World;

    constructor(file: heap.Bytes, options: Partial<structs.StreamOptions> = {}) {
        super("stream", ...open(heap.asBytes(file), options));
    }

    /** The latest world. The stream disposes it when it has another; `hold()` it to keep it. Queries hold their own. */
    get world(): World {
        const address = c.streamGetWorld(this.address);
        if (!this.#world || this.#world.isDisposed) {
            c.worldHold(address);
            this.#world = new World(address);
        }
        return this.#world;
    }

    get info(): structs.StreamInfo {
        return c.streamGetInfo(this.address);
    }

    /** Loads one batch of the regions that `foci` want, nearest first, and unloads those that are out of range. */
    update(foci: readonly Focus[]): StreamUpdate {
        const before = this.info.worlds;
        const update = (error: number) => {
            const status = c.streamUpdate(this.address, heap.putAll(structs.focus, foci), foci.length, error);
            if (this.info.worlds !== before) this.#world?.dispose();
            return status;
        };
        const status = check(update, Status.partial, Status.tooLarge);
        return {status, changed: this.info.worlds !== before};
    }

    override dispose(): void {
        this.#world?.dispose();
        super.dispose();
    }
}
