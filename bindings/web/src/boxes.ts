import {gather} from "./callbacks";
import {putAgent} from "./frames";
import * as c from "./generated/calls";
import * as layouts from "./generated/layouts";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Search} from "./paths";
import type {ReadonlyPoint} from "./plain";

export interface BoxOptions {
    /** The cells whose middles lie between them in plan, at most 1,024 by 1,024. Heights may be infinite. */
    min: ReadonlyPoint;
    max: ReadonlyPoint;
    /** A sum of `BoxKey`: what spans must have in common to share a box. The others are 0 in it. */
    keys?: number;
    /** A sum of `Layer`. Default: all. */
    layers?: number;
    /** A power of two up to 32: one column stands for each square with that side. */
    stride?: number;
    /** For `BoxKey.cause`. */
    agent?: Partial<structs.Agent>;
    /** For `BoxKey.area`. It must read what the query does. */
    search?: Search;
}

/** A `vxs_box`, flat. One object serves all the boxes of a call, so copy what you keep. */
export class Box {
    minX = 0.5;
    minY = 0.5;
    minZ = 0.5;
    maxX = 0.5;
    maxY = 0.5;
    maxZ = 0.5;
    /** The least and greatest bare height of each side: toward lesser and greater x, then along the plan's other axis. */
    readonly bare = new Float64Array(8);
    material = 0;
    zones = 0;
    area = 0;
    layer = 0;
    slope = 0;
    cause = 0;
    flags = 0;
}

function visitChunk(chunk: Uint8Array, box: Box, visit: (box: Box) => void): void {
    const view = new DataView(chunk.buffer);
    const {min, max, bare, material, zones, area, layer, slope, cause, flags} = layouts.box.at;
    const {x, y, z} = layouts.point.at;
    for (let at = 0; at < chunk.length; at += layouts.box.size) {
        box.minX = view.getFloat64(at + min + x, true);
        box.minY = view.getFloat64(at + min + y, true);
        box.minZ = view.getFloat64(at + min + z, true);
        box.maxX = view.getFloat64(at + max + x, true);
        box.maxY = view.getFloat64(at + max + y, true);
        box.maxZ = view.getFloat64(at + max + z, true);
        for (let index = 0; index < box.bare.length; index++)
            box.bare[index] = view.getFloat64(at + bare + index * Float64Array.BYTES_PER_ELEMENT, true);
        box.material = view.getUint32(at + material, true);
        box.zones = view.getUint32(at + zones, true);
        box.area = view.getUint32(at + area, true);
        box.layer = chunk[at + layer];
        box.slope = chunk[at + slope];
        box.cause = chunk[at + cause];
        box.flags = chunk[at + flags];
        visit(box);
    }
}

/** The core has finished before the first visit, so `visit` may call anything, or throw. */
export function visitBoxes(query: number, frame: number, options: BoxOptions, visit: (box: Box) => void): void {
    const chunks = gather(layouts.box.size, (user, error) => {
        const given = {...options, agent: putAgent(frame, options.agent), search: options.search?.address};
        return c.boxesFind(query, heap.put(structs.boxOptions, given), c.webGetBoxReceiver(), user, error);
    });
    const box = new Box();
    for (const chunk of chunks) visitChunk(chunk, box, visit);
}

/** A colour that suits a material's name, as 0xRRGGBB in sRGB. */
export const materialColour = (name: string): number => c.materialGetColour(name);
