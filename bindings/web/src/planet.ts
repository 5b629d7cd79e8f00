import {written} from "./callbacks";
import {check, checked, create} from "./errors";
import * as c from "./generated/calls";
import {Constant, ModelUse, type Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import {Owner} from "./owner";
import {point, type Point, type ReadonlyPoint} from "./plain";
import {copyTract, type Tract} from "./tract";
import {countedAllocator} from "./volume";

export interface Model extends structs.ModelInfo {
    /** Each a `vxs_model_vertex`, three to a triangle. */
    vertices: Int32Array<ArrayBuffer>;
}

let generator = 0;

/** @internal The module has one thread, so one generator serves all. It is kept, and `memoryUse` does not count it. */
export const sharedGenerator = (): number => (generator ||= create((out, error) => c.generatorCreate(0, out, error)));

const putAllocator = (): number => heap.put(structs.allocator, countedAllocator());

/** Pass a moving body's last frame as `before`, and it has no twist, even at the poles. */
export const findTangents = (at: ReadonlyPoint, before?: structs.Tangents): structs.Tangents =>
    heap.scoped(() => c.planetFindTangents(at, before ? heap.put(structs.tangents, before) : 0));

/** A description, and what has been dug and filled; see planet.h. Points count metres from its centre. */
export class Planet extends Owner {
    private constructor(make: (out: number, error: number) => Status) {
        super("planet", create(make), c.planetDestroy);
    }

    static create(def: heap.Given<structs.PlanetDef>): Planet {
        return new Planet((out, error) => c.planetCreate(heap.put(structs.planetDef, def), putAllocator(), out, error));
    }

    /** The bytes are not kept. */
    static load(file: heap.Bytes): Planet {
        return new Planet((out, error) =>
            c.planetLoad(heap.putBytes(file), file.byteLength, putAllocator(), out, error),
        );
    }

    get def(): structs.PlanetDef {
        return structs.planetDef.read(c.planetGetDef(this.address));
    }

    get info(): structs.PlanetInfo {
        return c.planetGetInfo(this.address);
    }

    /** Degrees, and metres over the radius. */
    locate(latitude: number, longitude: number, height = 0): Point {
        return c.planetLocate(this.address, latitude, longitude, height);
    }

    toCube(at: ReadonlyPoint): structs.CubePlace {
        return c.planetToCube(this.address, at);
    }

    fromCube(place: structs.CubePlace): Point {
        return c.planetFromCube(this.address, place);
    }

    gravity(at: ReadonlyPoint): Point {
        return c.planetGetGravity(this.address, at);
    }

    voxel(at: ReadonlyPoint): structs.PlanetVoxel {
        return checked(structs.planetVoxel, (out, error) =>
            c.planetGetVoxel(this.address, sharedGenerator(), at, out, error),
        );
    }

    /** The highest ground over or under a point. It may be under the sea. */
    findGround(at: ReadonlyPoint): Point {
        return checked(point, (out, error) => c.planetFindGround(this.address, sharedGenerator(), at, out, error));
    }

    /** `parts` is a sum of `TractPart`. */
    makeTract(key: structs.TractKey, parts = 0): Tract {
        const make = (out: number, error: number) =>
            c.tractMake(this.address, sharedGenerator(), key, parts, out, error);
        return copyTract(checked(structs.tract, make));
    }

    findBuilding(near: ReadonlyPoint): structs.Prop | null {
        return heap.scoped(() => {
            const out = heap.reserve(structs.prop.size);
            return c.planetFindBuilding(this.address, near, out) ? structs.prop.read(out) : null;
        });
    }

    /** One that the planet lacks has no vertices. */
    makeModel(model: number, use: ModelUse = ModelUse.near): Model {
        return heap.scoped(() => {
            const vertices = heap.reserve(Constant.modelVerticesMax * structs.modelVertex.size);
            const info = c.planetMakeModel(this.address, model, use, vertices);
            return {...info, vertices: heap.copyWords(vertices, info.vertexCount * structs.modelVertex.size)};
        });
    }

    /** Without a `material` it digs, and without `to` it is a ball. */
    edit(edit: heap.Given<structs.PlanetEdit> & {from: ReadonlyPoint}): void {
        const whole = {...edit, to: edit.to ?? edit.from};
        check((error) => c.planetEditGround(this.address, heap.put(structs.planetEdit, whole), error));
    }

    /** The delta of the edits after a revision. */
    saveEdits(since = 0): Uint8Array<ArrayBuffer> {
        return written((write, user, error) => c.planetSaveEdits(this.address, since, write, user, error));
    }

    apply(delta: heap.Bytes): void {
        check((error) => c.planetApply(this.address, heap.putBytes(delta), delta.byteLength, error));
    }

    save(): Uint8Array<ArrayBuffer> {
        return written((write, user, error) => c.planetSave(this.address, write, user, error));
    }
}
