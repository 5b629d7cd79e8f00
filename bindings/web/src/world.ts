import {written} from "./callbacks";
import {create} from "./errors";
import * as c from "./generated/calls";
import * as structs from "./generated/structs";
import {type Geometry, layGeometry} from "./geometry";
import * as heap from "./heap";
import {Owner} from "./owner";

/** A struct whose texts of these names are never null. */
export type With<T, K extends keyof T> = Omit<T, K> & {[Key in K]: NonNullable<T[Key]>};

export type Material = With<structs.Material, "name">;
export type Zone = With<structs.Zone, "name">;
export type ZoneInfo = Zone & Omit<structs.ZoneInfo, "zone">;
export type Link = With<structs.Link, "name">;
export type Landmark = With<structs.Landmark, "name">;

export const list = <T>(length: number, get: (index: number) => T): T[] =>
    Array.from({length}, (_, index) => get(index));

/** A baked world. It never changes. What is made from it keeps it alive, so it may be disposed first. */
export class World extends Owner {
    readonly info: structs.WorldInfo;

    /** @internal Takes over one hold. */
    constructor(address: number) {
        super("world", address, c.worldRelease);
        this.info = c.worldGetInfo(address);
    }

    /** Opens a world file, compressed or not. The bytes are not kept. */
    static load(file: heap.Bytes): World {
        return new World(
            create((out, error) => c.worldLoad(heap.putBytes(file), file.byteLength, c.webGetRuntime(), out, error)),
        );
    }

    /** Makes a world in which every point of every triangle is solid. The geometry is not kept. */
    static bake(geometry: Geometry, options: heap.Given<structs.BakeOptions> = {}): World {
        return new World(
            create((out, error) => {
                const triangles = heap.put(structs.geometry, layGeometry(geometry));
                return c.worldBake(triangles, heap.put(structs.bakeOptions, options), c.webGetRuntime(), out, error);
            }),
        );
    }

    /** As a world file, which is not compressed. */
    save(): Uint8Array<ArrayBuffer> {
        return written((...writer) => c.worldSave(this.address, 0, c.webGetRuntime(), ...writer));
    }

    /** The same world, to be disposed on its own. */
    hold(): World {
        c.worldHold(this.address);
        return new World(this.address);
    }

    /** By the numbers that spans and boxes have. */
    materials(): Material[] {
        return list(this.info.materials, (index) => c.worldGetMaterial(this.address, index) as Material);
    }

    zones(): ZoneInfo[] {
        return list(this.info.zones, (index) => {
            const {zone, ...rest} = c.worldGetZone(this.address, index);
            return {...(zone as Zone), ...rest};
        });
    }

    links(): Link[] {
        return list(this.info.links, (index) => c.worldGetLink(this.address, index) as Link);
    }

    landmarks(): Landmark[] {
        return list(this.info.landmarks, (index) => c.worldGetLandmark(this.address, index) as Landmark);
    }

    /** False only for a region that has spans, and that this world from a `Stream` lacks. */
    isLoaded(region: structs.Region): boolean {
        return c.worldIsLoaded(this.address, region);
    }
}
