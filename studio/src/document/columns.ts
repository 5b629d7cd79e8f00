import {Layer, Status, VoxspanError, type Query} from "voxspan";
import type {Columns, Slab} from "./floors";
import type {Grid} from "./grid";

/** Reads each column once, so make one for each gesture. A region that is not loaded has none. */
export function readColumns(grid: Grid, query: () => Query, layers: number = Layer.ground): Columns {
    const known = new Map<string, Slab[]>();
    const read = (x: number, z: number): Slab[] => {
        try {
            return query()
                .column(grid.point(x + 0.5, 0, z + 0.5))
                .filter((span) => span.layer & layers)
                .map((span) => ({bottom: grid.stepAt(span.bottom), top: grid.stepAt(span.top)}));
        } catch (error) {
            if (
                error instanceof VoxspanError &&
                [Status.notLoaded, Status.invalid].some((each) => each === error.status)
            )
                return [];
            throw error;
        }
    };
    return (x, z) => {
        const key = `${x},${z}`;
        if (!known.has(key)) known.set(key, read(x, z));
        return known.get(key)!;
    };
}
