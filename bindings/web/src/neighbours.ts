import {check, checked, create} from "./errors";
import * as c from "./generated/calls";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import {type Id, type ReadonlyPoint, id} from "./plain";
import type {World} from "./world";

/** The bodies of one instance, which a `Builder` puts no piece on. */
export class Neighbours extends Owner {
    constructor(world: World) {
        super(
            "neighbours",
            create((out, error) => c.neighboursCreate(world.address, out, error)),
            c.neighboursDestroy,
        );
    }

    add(def: heap.Given<structs.BodyDef>): Id {
        return checked(id, (out, error) => c.bodyAdd(this.address, heap.put(structs.bodyDef, def), out, error));
    }

    move(body: Id, at: ReadonlyPoint): void {
        check((error) => c.bodyMove(this.address, body, at, error));
    }

    remove(body: Id): void {
        check((error) => c.bodyRemove(this.address, body, error));
    }
}
