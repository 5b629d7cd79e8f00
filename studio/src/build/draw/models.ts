// What pieces look like: the catalog's models, or else their own triangles. All is in metres with y up.
import {
    type AnimationClip,
    Box3,
    BufferAttribute,
    BufferGeometry,
    Color,
    DoubleSide,
    type Material,
    Matrix3,
    Matrix4,
    Mesh,
    MeshLambertMaterial,
    type MeshStandardMaterial,
    type Object3D,
} from "three";
import {type GLTF, GLTFLoader} from "three/addons/loaders/GLTFLoader.js";
import {mergeGeometries} from "three/addons/utils/BufferGeometryUtils.js";
import {materialColour, type PieceGeometry, type PieceType, type Point} from "voxspan";
import type {Frame} from "../../stage/frame";
import type {Replica} from "../net/replica";

/** A piece of some type, where it is drawn. */
export interface Pose {
    type: string;
    at: Point;
    yaw: number;
}

export interface Part {
    geometry: BufferGeometry;
    material: Material;
}

export interface Model {
    /** As few as its materials allow: all that is plain and opaque is one. */
    parts: Part[];
    /** All of it in vertex colours, for ghosts and highlights. */
    whole: BufferGeometry;
    bounds: Box3;
}

export interface Animation {
    scene: Object3D;
    clip: AnimationClip;
}

const PLAIN = new MeshLambertMaterial({vertexColors: true, side: DoubleSide});
const REVERSE = new Matrix3().multiplyScalar(-1);

export function matrixOf(frame: Frame, {at, yaw}: Pose): Matrix4 {
    return new Matrix4().makeRotationY(frame.turn(yaw)).setPosition(frame.toStage(at));
}

/** Loose triangles with the same four attributes, so that any two can be merged. */
function flatten(source: BufferGeometry, colourOf: (vertex: number) => Color): BufferGeometry {
    const {position, normal, uv} = source.attributes;
    const corners = Array.from(source.index?.array ?? new Array(position.count).keys());
    const attribute = (size: number, read: (vertex: number) => number[]): BufferAttribute =>
        new BufferAttribute(Float32Array.from(corners.flatMap(read)), size);
    const vectors = (from: typeof position) => attribute(3, (at) => [from.getX(at), from.getY(at), from.getZ(at)]);
    const geometry = new BufferGeometry()
        .setAttribute("position", vectors(position))
        .setAttribute(
            "uv",
            attribute(2, (at) => (uv ? [uv.getX(at), uv.getY(at)] : [0, 0])),
        )
        .setAttribute(
            "color",
            attribute(3, (at) => colourOf(at).toArray()),
        );
    if (normal) geometry.setAttribute("normal", vectors(normal));
    else geometry.computeVertexNormals();
    return geometry;
}

/** Gives each mesh of a file the stage's kind of material, and its colour at its vertices. */
function restyle({scene}: GLTF): Mesh<BufferGeometry, Material>[] {
    const meshes: Mesh<BufferGeometry, Material>[] = [];
    const materials = new Map<Material, Material>();
    scene.updateMatrixWorld();
    scene.traverse((mesh) => {
        if (!(mesh instanceof Mesh)) return;
        const old = mesh.material as MeshStandardMaterial;
        const {map, transparent, opacity, alphaTest} = old;
        const {color} = (mesh.geometry as BufferGeometry).attributes;
        const look = {map, transparent, opacity, alphaTest, depthWrite: !transparent};
        if (!materials.has(old)) materials.set(old, map || transparent ? Object.assign(PLAIN.clone(), look) : PLAIN);
        mesh.geometry = flatten(mesh.geometry, (at) =>
            color ? new Color().fromBufferAttribute(color, at).multiply(old.color) : old.color,
        );
        mesh.material = materials.get(old);
        mesh.castShadow = mesh.receiveShadow = !transparent;
        meshes.push(mesh);
    });
    return meshes;
}

function assemble(loose: Part[]): Model {
    const merge = (parts: Part[]): BufferGeometry => mergeGeometries(parts.map(({geometry}) => geometry));
    const parts = [...new Set(loose.map(({material}) => material))].map((material) => ({
        material,
        geometry: merge(loose.filter((part) => part.material === material)),
    }));
    const whole = parts.length === 1 ? parts[0].geometry : merge(parts);
    whole.computeBoundingBox();
    return {parts, whole, bounds: whole.boundingBox ?? new Box3()};
}

function fromFile(file: GLTF): Model | undefined {
    const place = ({geometry, material, matrixWorld}: Mesh<BufferGeometry, Material>): Part => {
        geometry.applyMatrix4(matrixWorld);
        // A mirrored node's triangles now run the other way, and are lit by the reverse of their normals.
        if (matrixWorld.determinant() < 0) geometry.attributes.normal.applyNormalMatrix(REVERSE);
        return {geometry, material};
    };
    const parts = restyle(file).map(place);
    return parts.length ? assemble(parts) : undefined;
}

export class Models {
    private readonly models = new Map<string, Promise<Model>>();
    private readonly ready = new Map<string, Model>();
    private readonly animations = new Map<string, Animation | undefined>();
    private readonly downloads = new Map<string, Promise<Uint8Array>>();

    constructor(
        private readonly replica: Replica,
        private readonly frame: Frame,
        private readonly source: {
            download(name: string): Promise<Uint8Array>;
            onLoad(): void;
            onFault(name: string): void;
        },
    ) {}

    /** Nothing until it has loaded, which the first call begins; and never for a type that the catalog lacks. */
    get(name: string): Model | undefined {
        void this.load(name);
        return this.ready.get(name);
    }

    load(name: string): Promise<Model> | undefined {
        const type = this.replica.types.get(name);
        if (type && !this.models.has(name)) {
            this.models.set(name, this.make(type));
            if (type.broken) void this.load(type.broken);
        }
        return this.models.get(name);
    }

    /** It is loaded together with the model of a type that names it. */
    animation(name: string): Animation | undefined {
        return this.animations.get(name);
    }

    dispose(): void {
        for (const {parts, whole} of this.ready.values()) {
            whole.dispose();
            for (const {geometry, material} of parts) release(geometry, material);
        }
        for (const animation of this.animations.values())
            animation?.scene.traverse((mesh) => mesh instanceof Mesh && release(mesh.geometry, mesh.material));
    }

    private async make(type: PieceType): Promise<Model> {
        // Read now, as the replica may be gone when the files come.
        const triangles = this.replica.catalog!.geometry(type.name)!;
        const [file] = await Promise.all([this.open(type.model), this.loadAnimation(type.animation)]);
        const model = (file && fromFile(file)) ?? fromTriangles(triangles, type, this.frame);
        this.ready.set(type.name, model);
        this.source.onLoad();
        return model;
    }

    private async loadAnimation(name: string | null): Promise<void> {
        if (!name || this.animations.has(name)) return;
        this.animations.set(name, undefined);
        const file = await this.open(name);
        const clip = file?.animations.find((each) => each.name === "break") ?? file?.animations[0];
        if (!file || !clip) return;
        restyle(file);
        this.animations.set(name, {scene: file.scene, clip});
    }

    private async open(name: string | null): Promise<GLTF | undefined> {
        if (!name) return undefined;
        if (!this.downloads.has(name)) this.downloads.set(name, this.source.download(name));
        try {
            return await new GLTFLoader().parseAsync((await this.downloads.get(name)!).slice().buffer, "");
        } catch {
            this.source.onFault(name);
            return undefined;
        }
    }
}

function fromTriangles({positions, indices, materials}: PieceGeometry, type: PieceType, frame: Frame): Model {
    const colours = type.materials.map(({name}) => new Color(materialColour(name)));
    const loose = new BufferGeometry()
        .setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3))
        .setIndex(new BufferAttribute(indices, 1))
        .toNonIndexed()
        .applyMatrix4(frame.matrix);
    const geometry = flatten(loose, (vertex) => colours[materials[Math.floor(vertex / 3)]] ?? new Color(0xb0b0b0));
    return assemble([{geometry, material: PLAIN}]);
}

function release(geometry: BufferGeometry, material: Material): void {
    geometry.dispose();
    (material as MeshLambertMaterial).map?.dispose();
    if (material !== PLAIN) material.dispose();
}
