// Which floors a brush means, and boxes that hold those but no storey above or below. Places are in cells, and heights
// in steps.
import {cellRect, cover, type Rect} from "./rects";

/** A span of ground. */
export interface Slab {
    bottom: number;
    top: number;
}

/** The ground of a column, lowest first. */
export type Columns = (x: number, z: number) => Slab[];

/** One top of a column. */
export interface Floor {
    x: number;
    z: number;
    top: number;
    column: Slab[];
}

export const floorKey = ({x, z, top}: Floor) => `${x},${z},${top}`;

/** The floor of a column that is nearest in height. */
export function floorNear(columns: Columns, x: number, z: number, height: number): Floor | undefined {
    const column = columns(x, z);
    const [nearest] = column.map((slab) => slab.top).sort((a, b) => Math.abs(a - height) - Math.abs(b - height));
    return column.length ? {x, z, top: nearest, column} : undefined;
}

const ceilingOf = (floor: Floor) => floor.column.find((slab) => slab.top > floor.top)?.bottom ?? Infinity;

/** Runs from `starts` over floors that differ by at most `rise` and share air, as paint would, at most one a column. */
export function spread(
    columns: Columns,
    starts: Floor[],
    rise: number,
    isInside: (x: number, z: number) => boolean,
): Floor[] {
    const found = new Map(starts.map((floor) => [`${floor.x},${floor.z}`, floor]));
    for (const from of found.values()) {
        for (const [x, z] of [
            [from.x - 1, from.z],
            [from.x + 1, from.z],
            [from.x, from.z - 1],
            [from.x, from.z + 1],
        ]) {
            if (found.has(`${x},${z}`) || !isInside(x, z)) continue;
            const next = floorNear(columns, x, z, from.top);
            if (!next || Math.abs(next.top - from.top) > rise) continue;
            if (Math.max(from.top, next.top) < Math.min(ceilingOf(from), ceilingOf(next))) found.set(`${x},${z}`, next);
        }
    }
    return [...found.values()];
}

/** Heights from `low` to `high` that hold some floors, and the nearest tops that they must leave out. */
export interface Storey {
    low: number;
    high: number;
    under: number;
    over: number;
}

/** Tops within `slack` of the floor, such as a table's, count as its own storey. */
export function storeyOf({top, column}: Floor, slack: number): Storey {
    const under = column.filter((slab) => slab.top < top - slack).at(-1)?.top ?? -Infinity;
    return {low: top, high: top, under, over: column.find((slab) => slab.top > top + slack)?.top ?? Infinity};
}

export function joinStoreys(a: Storey, b: Storey): Storey {
    const [low, high] = [Math.min(a.low, b.low), Math.max(a.high, b.high)];
    return {low, high, under: Math.max(a.under, b.under), over: Math.min(a.over, b.over)};
}

export interface Band extends Storey {
    rects: Rect[];
}

/** Sorts floors into few bands, lowest first, each with heights that hold none of its columns' other storeys. */
export function findBands(floors: readonly Floor[], slack = 0): Band[] {
    const bands: {storey: Storey; floors: Floor[]}[] = [];
    for (const floor of [...floors].sort((a, b) => a.top - b.top)) {
        const own = storeyOf(floor, slack);
        const band = bands.find(
            ({storey}) =>
                storey.under < own.low && own.under < storey.low && own.high < storey.over && storey.high < own.over,
        );
        if (!band) bands.push({storey: own, floors: [floor]});
        else {
            band.storey = joinStoreys(band.storey, own);
            band.floors.push(floor);
        }
    }
    return bands.map(({storey, floors}) => ({...storey, rects: cover(floors.map(cellRect))}));
}

/**
 * A storey's heights with room below and above, so that they still hold after small changes to the level. They stop
 * short of other storeys, and are multiples of `round` where they can be.
 */
export function padded(
    {low, high, under, over}: Storey,
    below: number,
    above: number,
    round: number,
): [number, number] {
    const least = Math.min(low, Math.max(low - below, Math.ceil((low + under + 1) / 2)));
    const most = Math.max(high, Math.min(high + above, over - 1));
    const [from, to] = [Math.ceil(least / round) * round, Math.floor(most / round) * round];
    return [from <= low ? from : least, to >= high ? to : most];
}
