import * as c from "./generated/calls";
import {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";

/** What the core refused, and why. */
export class VoxspanError extends Error {
    override name = "VoxspanError";

    constructor(
        readonly status: Status,
        message?: string | null,
        /** For `Status.notLoaded`, where the call can tell: a region to load. */
        readonly missing?: structs.Region,
    ) {
        super(message || c.statusName(status)!);
    }
}

/** Makes a call that takes a `vxs_error`, in a scope of its own. Throws unless it gives ok or one of `answers`. */
export const check = (call: (error: number) => Status, ...answers: Status[]): Status =>
    heap.scoped(() => {
        const error = heap.reserve(structs.error.size);
        const status = call(error);
        if (status === Status.ok || answers.includes(status)) return status;
        throw new VoxspanError(status, structs.error.read(error).message);
    });

/** The same for a call that writes a struct. */
export const checked = <T>(codec: heap.Codec<T>, call: (out: number, error: number) => Status): T =>
    heap.take(codec, (out) => check((error) => call(out, error)));

/** The same for a call that makes an owner. Gives its address. */
export const create = (call: (out: number, error: number) => Status): number => checked(heap.u32, call);
