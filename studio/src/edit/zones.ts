// A zone is all the items of "zones" that have its name and data. Each part has heights of its own, which keeps storeys apart.
import {findBands, joinStoreys, padded, storeyOf, type Floor, type Storey} from "../document/floors";
import type {Grid} from "../document/grid";
import type {JsonText} from "../document/json_text";
import {boundsOf, cellRect, cover, fillPolygon, grown, holder, overlap, type Rect} from "../document/rects";
import {readList, zoneId, type Zone, type ZoneKey} from "./scene";

/** In metres. A top this near a floor, such as a table's, is of the same storey. */
const SLACK = 1.5;
/** In metres. Someone who jumps stays in the zone. */
const ROOM = {below: 1, above: 3, round: 0.25};

/** The cells that one entry of "cells" stands for. */
export function patchRect(grid: Grid, [x, z, otherX = x, otherZ = z]: number[]): Rect {
    const [[startX, endX], [startZ, endZ]] = [
        [x, otherX],
        [z, otherZ],
    ].map(([one, other]) => {
        const [start, end] = [Math.min(one, other), Math.max(one, other)].map((at) => Math.ceil(at / grid.cell - 0.5));
        const middle = Math.floor((one + other) / 2 / grid.cell + 1e-6);
        return start < end ? [start, end] : [middle, middle + 1];
    });
    return [startX, startZ, endX, endZ];
}

export const polygonRects = (grid: Grid, polygon: number[][]) =>
    fillPolygon(polygon.map((corner) => corner.map((at) => at / grid.cell)));

/** The lowest and highest top that a part takes, in steps. */
export function stepsOf(grid: Grid, part: Zone): [number, number] {
    const [low, high] = part.heights ?? [-Infinity, Infinity];
    return [Math.ceil(low / grid.step - 1 / 32), Math.floor(high / grid.step + 1 / 32)];
}

/** None where there is no other storey to keep out. */
function heightsFor(grid: Grid, storey: Storey): number[] | undefined {
    if (storey.under === -Infinity && storey.over === Infinity) return undefined;
    const steps = padded(storey, grid.steps(ROOM.below), grid.steps(ROOM.above), grid.steps(ROOM.round));
    return steps.map((step) => grid.height(step));
}

/** Heights for an outline round these floors. They keep out each other storey that lies wholly above or below. */
export function outlineHeights(grid: Grid, floors: readonly Floor[]): number[] | undefined {
    const storeys = floors.map((floor) => storeyOf(floor, grid.steps(SLACK)));
    if (!storeys.length) return undefined;
    const {low, high} = storeys.reduce(joinStoreys);
    const apart = storeys.map(({under, over}) => ({
        low,
        high,
        under: under < low ? under : -Infinity,
        over: over > high ? over : Infinity,
    }));
    return heightsFor(grid, apart.reduce(joinStoreys));
}

/** Entries that `rects` come nowhere near stay as they are written. */
function reshape(grid: Grid, cells: number[][], rects: Rect[], how: "add" | "take"): number[][] {
    const reach = rects.map((rect) => grown(rect, how === "add" ? 1 : 0));
    const bounds = boundsOf(reach);
    const isNear = (rect: Rect) => overlap(rect, bounds) && reach.some((each) => overlap(each, rect));
    const near = new Set(cells.filter((patch) => isNear(patchRect(grid, patch))));
    const old = [...near].map((patch) => patchRect(grid, patch));
    if (how === "add" && !cover(rects, old).length) return cells;
    const fresh = how === "add" ? cover([...old, ...rects]) : cover(old, rects);
    return [...cells.filter((patch) => !near.has(patch)), ...fresh.map((rect) => grid.corners(rect))];
}

export const partsOf = (json: JsonText, zone: ZoneKey) =>
    readList(json, "zones").filter(({item}) => zoneId(item) === zoneId(zone));

/** A further part of a zone, after the others, or its first. */
export function addPart(json: JsonText, zone: ZoneKey, shape: Pick<Zone, "polygon" | "cells" | "heights">): JsonText {
    const last = partsOf(json, zone).at(-1);
    if (!last) return json.append(["zones"], [{name: zone.name, ...shape, data: zone.data}]);
    return json.splice(["zones"], last.index + 1, 0, [
        {name: zone.name, ...shape, data: json.quote(["zones", last.index, "data"])},
    ]);
}

/** Adds floors to a zone, which need not exist yet, and none of another storey. */
export function paintZone(json: JsonText, grid: Grid, zone: ZoneKey, floors: readonly Floor[]): JsonText {
    const slack = grid.steps(SLACK);
    let left = floors;
    for (const {item, index} of partsOf(json, zone)) {
        const [low, high] = stepsOf(grid, item);
        const fits = (floor: Floor) => {
            const {under, over} = storeyOf(floor, slack);
            return (
                low <= floor.top &&
                floor.top <= high &&
                (under < low || under === -Infinity) &&
                (high < over || over === Infinity)
            );
        };
        const rects = cover(left.filter(fits).map(cellRect), item.polygon ? polygonRects(grid, item.polygon) : []);
        if (rects.length) json = json.set(["zones", index, "cells"], reshape(grid, item.cells ?? [], rects, "add"));
        left = left.filter((floor) => !fits(floor));
    }
    for (const band of findBands(left, slack))
        json = addPart(json, zone, {
            cells: band.rects.map((rect) => grid.corners(rect)),
            heights: heightsFor(grid, band),
        });
    return json;
}

/** Takes floors out of a zone, and leaves it the other storeys. An outline that loses any becomes cells. */
export function eraseZone(json: JsonText, grid: Grid, zone: ZoneKey, floors: readonly Floor[]): JsonText {
    const slack = grid.steps(SLACK);
    const spared: Floor[] = [];
    for (const {item, index} of partsOf(json, zone)) {
        const [low, high] = stepsOf(grid, item);
        const outline = item.polygon ? polygonRects(grid, item.polygon) : [];
        const isInside = holder([...outline, ...(item.cells ?? []).map((patch) => patchRect(grid, patch))]);
        const hit = floors.filter(({x, z, top}) => low <= top && top <= high && isInside(x, z));
        if (!hit.length) continue;
        const rects = cover(hit.map(cellRect));
        const cutsOutline = rects.some((rect) => outline.some((each) => overlap(each, rect)));
        const cells = [...(item.cells ?? []), ...(cutsOutline ? outline.map((rect) => grid.corners(rect)) : [])];
        json = json.set(["zones", index, "cells"], reshape(grid, cells, rects, "take"));
        if (cutsOutline) json = json.remove(["zones", index, "polygon"]);
        for (const floor of hit)
            for (const {top} of floor.column)
                if (low <= top && top <= high && Math.abs(top - floor.top) > slack) spared.push({...floor, top});
    }
    return dropEmptyParts(paintZone(json, grid, zone, spared), zone);
}

/** A part stays, though it is empty, if a note or the zone's data would go with it. */
function dropEmptyParts(json: JsonText, zone: ZoneKey): JsonText {
    const parts = partsOf(json, zone);
    const empty = parts.filter(({item}) => !item.polygon && !item.cells?.length && !item.note);
    const gone = empty.length === parts.length && parts[0]?.item.data !== undefined ? empty.slice(1) : empty;
    return json.removeItems(
        ["zones"],
        gone.map(({index}) => index),
    );
}
