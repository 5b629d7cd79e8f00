// Which squares of the grid are drawn, and how finely. All is in cells.

export interface Tile {
    /** Its least corner in plan. */
    x: number;
    z: number;
    side: number;
    stride: number;
}

export interface Extent {
    min: [number, number];
    max: [number, number];
}

export interface Viewpoint {
    x: number;
    z: number;
    /** Of the camera over what it looks at. */
    height: number;
}

const SIDE = {min: 128, max: 1024};
const STRIDE_MAX = 32;

export const tileKey = ({x, z, side, stride}: Tile): string => `${x} ${z} ${side} ${stride}`;

export function tileExtent({x, z, side}: Tile): Extent {
    return {min: [x, z], max: [x + side, z + side]};
}

export function overlaps(one: Extent, other: Extent): boolean {
    return [0, 1].every((axis) => one.min[axis] < other.max[axis] && other.min[axis] < one.max[axis]);
}

export function distanceInPlan({x, z, side}: Tile, to: {x: number; z: number}): number {
    return Math.hypot(Math.max(x - to.x, 0, to.x - x - side), Math.max(z - to.z, 0, to.z - z - side));
}

/** Tiles that cover `extent` once. Those within `detail` of the eye have a stride of 1, and it doubles with distance. */
export function chooseTiles(extent: Extent, eye: Viewpoint, detail: number): Tile[] {
    const tiles: Tile[] = [];
    const visit = (x: number, z: number, side: number): void => {
        const tile = {x, z, side, stride: 1};
        if (!overlaps(tileExtent(tile), extent)) return;
        const distance = Math.hypot(distanceInPlan(tile, eye), eye.height);
        while (tile.stride < STRIDE_MAX && distance > detail * tile.stride) tile.stride *= 2;
        if (side <= SIDE.min * tile.stride) return void tiles.push(tile);
        for (let part = 0; part < 4; part++) visit(x + ((part & 1) * side) / 2, z + ((part >> 1) * side) / 2, side / 2);
    };
    const first = extent.min.map((least) => Math.floor(least / SIDE.max) * SIDE.max);
    for (let z = first[1]; z < extent.max[1]; z += SIDE.max)
        for (let x = first[0]; x < extent.max[0]; x += SIDE.max) visit(x, z, SIDE.max);
    return tiles;
}
