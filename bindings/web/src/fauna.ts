import {check, create} from "./errors";
import * as c from "./generated/calls";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Land} from "./land";
import {Owner} from "./owner";
import {point, type ReadonlyPoint} from "./plain";

/** The creatures round the players; see fauna.h. It is disposed with its land. */
export class Fauna extends Owner {
    constructor(land: Land, options: Partial<structs.FaunaOptions> = {}) {
        const address = create((out, error) =>
            c.faunaCreate(land.address, heap.put(structs.faunaOptions, options), out, error),
        );
        super("fauna", address, c.faunaDestroy);
        this.dependOn(land);
    }

    tick(players: readonly ReadonlyPoint[]): void {
        check((error) => c.faunaTick(this.address, heap.putAll(point, players), players.length, error));
    }

    creatures(): structs.Creature[] {
        return heap.scoped(() => {
            const count = heap.reserve(heap.u32.size);
            const list = c.faunaGetCreatures(this.address, count);
            return heap.readAll(structs.creature, list, heap.getU32(count));
        });
    }

    send(id: bigint, to: ReadonlyPoint): void {
        check((error) => c.creatureSend(this.address, id, to, error));
    }
}
