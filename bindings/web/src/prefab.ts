import {create} from "./errors";
import * as c from "./generated/calls";
import * as structs from "./generated/structs";
import {type Geometry, layGeometry} from "./geometry";
import * as heap from "./heap";
import {Owner, expectOwner} from "./owner";

/** Triangles to place any number of times, in any instance. The objects that use it keep it alive. */
export class Prefab extends Owner {
    constructor(geometry: Geometry, options: Partial<structs.PrefabOptions> = {}) {
        const address = create((out, error) => {
            const triangles = heap.put(structs.geometry, layGeometry(geometry));
            return c.prefabCreate(triangles, heap.put(structs.prefabOptions, options), c.webGetRuntime(), out, error);
        });
        super("prefab", address, c.prefabDestroy);
    }
}

/** @internal */
export function putKnown(known: readonly Prefab[]): number {
    const addresses = known.map(({address}) => expectOwner(address, "prefab"));
    return heap.put(structs.prefabList, {prefabs: heap.putAll(heap.u32, addresses), count: known.length});
}
