import {create} from "./errors";
import * as c from "./generated/calls";
import * as structs from "./generated/structs";
import {type Geometry, layGeometry} from "./geometry";
import * as heap from "./heap";
import {Owner} from "./owner";
import {type Material, type With, World, list} from "./world";

export type Socket = With<structs.Socket, "type">;

export interface PieceType
    extends
        Pick<structs.PieceDef, "flags" | "broken" | "animation" | "model" | "sink">,
        Omit<structs.PieceType, "def"> {
    name: string;
    sockets: Socket[];
    edits: structs.HandEdit[];
    /** What its edits and triangles are made of, by their numbers. */
    materials: Material[];
}

/** What `Catalog.create` makes a type from; see catalog.h. */
export interface PieceDef extends Partial<Pick<structs.PieceDef, "flags" | "broken" | "animation" | "model" | "sink">> {
    name: string;
    /** In the world's frame, round the piece's origin. */
    geometry: Geometry;
    sockets?: readonly heap.Given<Socket>[];
    edits?: readonly heap.Given<structs.HandEdit>[];
}

/** In the world's frame, round the piece's origin. */
export interface PieceGeometry {
    /** Three numbers a vertex. */
    positions: Float64Array;
    /** Three a triangle. */
    indices: Uint32Array;
    /** One a triangle: an index into the type's `materials`. */
    materials: Uint16Array;
}

const layDef = ({geometry, sockets = [], edits = [], ...rest}: PieceDef): heap.Given<structs.PieceDef> => ({
    ...rest,
    geometry: layGeometry(geometry),
    sockets: heap.putAll(structs.socket, sockets),
    socketCount: sockets.length,
    edits: heap.putAll(structs.handEdit, edits),
    editCount: edits.length,
});

function readType({def, ...bounds}: structs.PieceType): PieceType {
    const {name, flags, broken, animation, model, sink, geometry, ...lists} = structs.pieceDef.read(def);
    const sockets = heap.readAll(structs.socket, lists.sockets, lists.socketCount) as Socket[];
    const edits = heap.readAll(structs.handEdit, lists.edits, lists.editCount);
    const materials = heap.readAll(structs.material, geometry.materials, geometry.materialCount) as Material[];
    return {name: name!, flags, broken, animation, model, sink, sockets, edits, materials, ...bounds};
}

function readGeometry({meshes, meshCount}: structs.Geometry): PieceGeometry {
    if (meshCount === 0)
        return {positions: new Float64Array(), indices: new Uint32Array(), materials: new Uint16Array()};
    const {positions64, indices, materials, material, vertexCount, triangleCount} = structs.mesh.read(meshes);
    const {buffer} = heap.bytes();
    return {
        positions: new Float64Array(buffer, positions64, vertexCount * 3).slice(),
        indices: indices
            ? new Uint32Array(buffer, indices, triangleCount * 3).slice()
            : Uint32Array.from({length: triangleCount * 3}, (_, index) => index),
        materials: materials
            ? new Uint16Array(buffer, materials, triangleCount).slice()
            : new Uint16Array(triangleCount).fill(material),
    };
}

/** The types of piece that players build with. It never changes. */
export class Catalog extends Owner {
    readonly info: structs.CatalogInfo;

    private constructor(address: number) {
        super("catalog", address, c.catalogDestroy);
        this.info = c.catalogGetInfo(address);
    }

    /** Bakes the pieces for the grid of `world`. The defs are not kept. */
    static create(world: World, defs: readonly PieceDef[]): Catalog {
        return new Catalog(
            create((out, error) => {
                const laid = heap.putAll(structs.pieceDef, defs.map(layDef));
                return c.catalogCreate(world.address, laid, defs.length, c.webGetRuntime(), out, error);
            }),
        );
    }

    /** Opens what `vxs_catalog_save` wrote, and bakes its pieces for the grid of `world`. */
    static load(world: World, file: heap.Bytes): Catalog {
        const runtime = c.webGetRuntime();
        return new Catalog(
            create((out, error) =>
                c.catalogLoad(world.address, heap.putBytes(file), file.byteLength, runtime, out, error),
            ),
        );
    }

    types(): PieceType[] {
        return list(this.info.types, (index) => readType(c.catalogGet(this.address, index)));
    }

    /** Null if there is none of that name. */
    type(name: string): PieceType | null {
        const type = c.catalogFind(this.address, name);
        return type.def ? readType(type) : null;
    }

    /** A copy of its triangles. Null if there is none of that name. */
    geometry(name: string): PieceGeometry | null {
        const {def} = c.catalogFind(this.address, name);
        return def ? readGeometry(structs.pieceDef.read(def).geometry) : null;
    }

    /** A world of the spans that one piece has at the origin, turned by `yaw` degrees. The caller disposes it. */
    preview(name: string, yaw = 0): World {
        return new World(create((out, error) => c.catalogPreview(this.address, name, yaw, out, error)));
    }
}
