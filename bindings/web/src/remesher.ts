import {type Chunk, putRemeshOptions, readChunk, type RemeshOptions} from "./chunks";
import {check, create} from "./errors";
import * as c from "./generated/calls";
import {Status, type ChunkAction} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import type {ReadonlyPoint} from "./plain";
import {countedAllocator, type Volume} from "./volume";

export interface ChunkChange extends Chunk {
    action: ChunkAction;
}

/** The triangles of a volume, kept up with its edits and a viewer; see remesh.h. */
export class Remesher extends Owner {
    constructor(options: RemeshOptions = {}) {
        const address = create((out, error) =>
            c.remesherCreate(putRemeshOptions(options, countedAllocator()), out, error),
        );
        super("remesher", address, c.remesherDestroy);
    }

    /** Says what is to be shown, in constant time. `viewer` counts voxels. */
    update(volume: Volume, viewer: ReadonlyPoint = [0, 0, 0]): void {
        check((error) => c.remesherUpdate(this.address, volume.address, viewer, error));
    }

    /** Meshes one chunk, and more while the time lasts. True once all is up to date. */
    work(milliseconds = Infinity): boolean {
        const end = performance.now() + milliseconds;
        const step = (error: number): Status => c.remesherWork(this.address, 1, 0, 0, error);
        while (check(step, Status.inProgress) !== Status.ok) if (performance.now() >= end) return false;
        return true;
    }

    /** The changes since the last call. Apply them all, in order, before drawing. */
    collect(): ChunkChange[] {
        const {changes, count} = c.remesherCollect(this.address);
        return heap
            .readAll(structs.chunkChange, changes, count)
            .map(({action, chunk}) => ({...readChunk(chunk), action: action as ChunkAction}));
    }
}
