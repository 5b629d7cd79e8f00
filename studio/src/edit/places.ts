// Where on the stage an entry is seen.
import type {Point} from "voxspan";
import {floorNear, type Columns} from "../document/floors";
import type {Ground} from "../document/ground";
import {boundsOfEdits} from "../document/hand_edits";
import type {Bounds} from "../document/previews";
import {between} from "../stage/bows";
import type {Entry, EntryOf} from "./entries";
import type {Zone} from "./scene";
import {patchRect, stepsOf} from "./zones";

/** Of a large zone, only so many places are looked at. */
const SAMPLES = 64;

const sample = <Item>(items: Item[]): Item[] =>
    items.filter((_, index) => index % Math.ceil(items.length / SAMPLES) === 0);

/** Gives places in plan a height: that of the part's floor there which is most like its others. */
export function drape({grid, columns, stage}: Ground, part: Zone, places: number[][]): Point[] {
    const [low, high] = stepsOf(grid, part);
    const own: Columns = (x, z) => columns(x, z).filter(({top}) => low <= top && top <= high);
    const cellOf = (place: number[]) => place.map((at) => Math.floor(at / grid.cell)) as [number, number];
    const tops = sample(places).flatMap((place) =>
        own(...cellOf(place))
            .slice(-1)
            .map(({top}) => top),
    );
    const usual = tops.sort((a, b) => a - b)[(tops.length - 1) >> 1] ?? (part.heights ? low : 0);
    return places.map((place) =>
        stage.frame.point(place[0], grid.height(floorNear(own, ...cellOf(place), usual)?.top ?? usual), place[1]),
    );
}

function pointsOf(ground: Ground, entry: Entry): Point[] {
    if (entry.list === "spawns") return [entry.items[0].at];
    if (entry.list === "links") return [entry.items[0].from, entry.items[0].to];
    if (entry.list === "edits") return entry.items.flatMap(({min, max}) => [min, max]);
    return entry.items.flatMap((part) => {
        const rects = sample(part.cells ?? []).map((patch) => patchRect(ground.grid, patch));
        const ends = rects.flatMap(([x, z, endX, endZ]) => [
            [x + 0.5, z + 0.5],
            [endX - 0.5, endZ - 0.5],
        ]);
        return drape(ground, part, [
            ...sample(part.polygon ?? []),
            ...ends.map((end) => end.map((cells) => cells * ground.grid.cell)),
        ]);
    });
}

/** Nothing for a zone that is empty. */
export function boundsOfEntry(ground: Ground, entry: Entry): Bounds | undefined {
    const points = pointsOf(ground, entry);
    return points.length ? boundsOfEdits(points.map((point) => ({min: point, max: point}))) : undefined;
}

/** Where a zone's name goes: amid its outline, or on the brushed box that is nearest its middle. */
export function labelPlace(ground: Ground, entry: EntryOf<"zones">): Point | undefined {
    const bounds = boundsOfEntry(ground, entry);
    const middle = bounds && between(bounds.min, bounds.max);
    if (!middle || entry.items.some(({polygon}) => polygon)) return middle;
    const middles = entry.items.flatMap((part) =>
        drape(
            ground,
            part,
            sample(part.cells ?? []).map(([x, z, endX = x, endZ = z]) => [(x + endX) / 2, (z + endZ) / 2]),
        ),
    );
    const distance = (point: Point): number => Math.hypot(...point.map((at, axis) => at - middle[axis]));
    return middles.reduce((best, point) => (distance(point) < distance(best) ? point : best));
}

/** In metres: the least that is shown round what is looked at. */
const SURROUNDINGS = 9;

export function lookAtEntry(ground: Ground, entry: Entry): void {
    const bounds = boundsOfEntry(ground, entry);
    if (!bounds) return;
    const {frame} = ground.stage;
    const size = frame.toStage(bounds.min).distanceTo(frame.toStage(bounds.max));
    ground.stage.lookAt(between(bounds.min, bounds.max), Math.max(SURROUNDINGS, 0.7 * size));
}
