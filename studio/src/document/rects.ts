// Sets of cells, as rectangles. The work goes by rows and runs, so a large shape costs its outline, not its area.

/** The cells from (x, z) up to but not including (endX, endZ). */
export type Rect = [x: number, z: number, endX: number, endZ: number];

type Run = [start: number, end: number];

export const cellRect = ({x, z}: {x: number; z: number}): Rect => [x, z, x + 1, z + 1];
export const holds = (rect: Rect, x: number, z: number) => rect[0] <= x && x < rect[2] && rect[1] <= z && z < rect[3];
export const overlap = (a: Rect, b: Rect) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
export const grown = ([x, z, endX, endZ]: Rect, by: number): Rect => [x - by, z - by, endX + by, endZ + by];
export const areaOf = ([x, z, endX, endZ]: Rect) => (endX - x) * (endZ - z);

export function boundsOf(rects: readonly Rect[]): Rect {
    return rects.reduce(
        (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])],
        [Infinity, Infinity, -Infinity, -Infinity],
    );
}

/** Tells whether any of the rectangles holds a cell, quickly when asked of many. */
export function holder(rects: readonly Rect[]): (x: number, z: number) => boolean {
    const rows = new Map<number, Rect[]>();
    return (x, z) => {
        if (!rows.has(z))
            rows.set(
                z,
                rects.filter((rect) => rect[1] <= z && z < rect[3]),
            );
        return rows.get(z)!.some((rect) => holds(rect, x, z));
    };
}

/** The runs of one row that some rectangle of `added` holds and none of `taken`. */
function runsOf(added: Rect[], taken: Rect[]): Run[] {
    // A hole outweighs all that is added under it.
    const edges = (rects: Rect[], weight: number) =>
        rects.flatMap((rect) => [
            [rect[0], weight],
            [rect[2], -weight],
        ]);
    const all = [...edges(added, 1), ...edges(taken, -added.length)].sort((a, b) => a[0] - b[0]);
    const turns: number[] = [];
    let depth = 0;
    all.forEach(([x, weight], index) => {
        depth += weight;
        if (all[index + 1]?.[0] !== x && depth > 0 !== (turns.length % 2 === 1)) turns.push(x);
    });
    return turns.flatMap((x, index): Run[] => (index % 2 ? [[turns[index - 1], x]] : []));
}

/** Gives, for rising rows, the rectangles that reach each. */
function sweeper(rects: readonly Rect[]): (z: number) => Rect[] {
    const waiting = [...rects].sort((a, b) => b[1] - a[1]);
    let active: Rect[] = [];
    return (z) => {
        while (waiting.length && waiting.at(-1)![1] <= z) active.push(waiting.pop()!);
        return (active = active.filter((rect) => rect[3] > z));
    };
}

function coverByRows(added: readonly Rect[], taken: readonly Rect[]): Rect[] {
    const rows = [...new Set([...added, ...taken].flatMap((rect) => [rect[1], rect[3]]))].sort((a, b) => a - b);
    const [addedAt, takenAt] = [sweeper(added), sweeper(taken)];
    const result: Rect[] = [];
    let open = new Map<string, Rect>();
    rows.slice(0, -1).forEach((z, index) => {
        const next = new Map<string, Rect>();
        for (const run of runsOf(addedAt(z), takenAt(z))) {
            const rect = open.get(`${run}`) ?? result[result.push([run[0], z, run[1], z]) - 1];
            rect[3] = rows[index + 1];
            next.set(`${run}`, rect);
        }
        open = next;
    });
    return result;
}

const flipped = ([x, z, endX, endZ]: Rect): Rect => [z, x, endZ, endX];

/** Few rectangles that do not overlap, and hold just the cells of `added` that are not in `taken`. */
export function cover(added: readonly Rect[], taken: readonly Rect[] = []): Rect[] {
    const byRows = coverByRows(added, taken);
    const byColumns = coverByRows(byRows.map(flipped), []);
    return byColumns.length < byRows.length ? byColumns.map(flipped) : byRows;
}

/** From the one that holds a cell outward, so that each touches one before it. Any that lie apart come last. */
export function growFrom(rects: readonly Rect[], x: number, z: number): Rect[] {
    const order = new Set(rects.filter((rect) => holds(rect, x, z)));
    for (const rect of order) for (const other of rects) if (overlap(grown(rect, 1), other)) order.add(other);
    return [...new Set([...order, ...rects])];
}

/** The cells whose middles lie within `radius` of a point, and always the point's own. All is in cells. */
export function disc(x: number, z: number, radius: number): Rect[] {
    const rects = [cellRect({x: Math.floor(x), z: Math.floor(z)})];
    for (let row = Math.ceil(z - radius - 0.5); row + 0.5 <= z + radius; row++) {
        const half = Math.sqrt(Math.max(0, radius ** 2 - (row + 0.5 - z) ** 2));
        rects.push([Math.ceil(x - half - 0.5), row, Math.floor(x + half + 0.5), row + 1]);
    }
    return rects.filter((rect) => rect[0] < rect[2]);
}

/** The cells whose middles a polygon encloses an odd number of times. Its corners are in cells. */
export function fillPolygon(corners: readonly (readonly number[])[]): Rect[] {
    const crossings = new Map<number, number[]>();
    corners.forEach((corner, index) => {
        const [from, to] = [corner, corners[(index + 1) % corners.length]].sort((a, b) => a[1] - b[1]);
        for (let z = Math.ceil(from[1] - 0.5); z + 0.5 < to[1]; z++) {
            const x = from[0] + ((z + 0.5 - from[1]) / (to[1] - from[1])) * (to[0] - from[0]);
            crossings.set(z, [...(crossings.get(z) ?? []), Math.ceil(x - 0.5)]);
        }
    });
    const rows = [...crossings].flatMap(([z, xs]) =>
        xs.sort((a, b) => a - b).flatMap((x, index): Rect[] => (index % 2 ? [[xs[index - 1], z, x, z + 1]] : [])),
    );
    return cover(rows);
}
