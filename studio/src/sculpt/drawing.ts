import {effect, signal} from "@preact/signals";
import {
    BufferAttribute,
    BufferGeometry,
    DataTexture,
    DoubleSide,
    Group,
    Mesh,
    MeshLambertMaterial,
    SRGBColorSpace,
    Vector3,
    type Material,
} from "three";
import {ChunkAction, MeshStyle, Remesher, type ChunkChange} from "voxspan";
import {graphics} from "../shell/preferences";
import {toBox} from "./aim";
import type {Sculptor} from "./sculptor";

const SLICE_MILLISECONDS = 12;
const SHOW_EVERY_MILLISECONDS = 300;
/** Voxels from the viewer that are drawn as they are. */
const DETAIL = {fine: 384, fast: 256};
/** Voxels that the viewer moves before the levels of detail are chosen again. */
const STEP = 16;
const RULING = 0.25;

/**
 * Takes its colours from a row of 256 pixels, so that a change of the palette needs no new mesh. `ruling` is how much
 * the lines between cubes are darkened, where they can be told apart.
 */
function painted(material: Material, palette: DataTexture, ruling: {value: number}): Material {
    material.customProgramCacheKey = () => "voxels";
    material.onBeforeCompile = (shader) => {
        const varyings = "varying vec4 coat; varying vec2 cells;";
        Object.assign(shader.uniforms, {palette: {value: palette}, ruling});
        shader.vertexShader = shader.vertexShader.replace(
            "void main() {",
            `attribute vec4 paint; uniform sampler2D palette; ${varyings}
            vec4 swatch(float material) { return texelFetch(palette, ivec2(material, 0), 0); }
            void main() {
                coat = mix(swatch(paint.y), swatch(paint.z), paint.w / 255.0);
                coat.rgb *= paint.x / 255.0;
                cells = normal.x != 0.0 ? position.yz : normal.y != 0.0 ? position.xz : position.xy;`,
        );
        shader.fragmentShader = `uniform float ruling; ${varyings}\n${shader.fragmentShader}`.replace(
            "#include <color_fragment>",
            `vec2 pixel = fwidth(cells) + 1e-6, gaps = abs(cells - round(cells)) / pixel;
            float onLine = 1.0 - min(min(gaps.x, gaps.y), 1.0), seen = 1.0 - smoothstep(0.1, 0.4, length(pixel));
            diffuseColor *= vec4(coat.rgb * (1.0 - ruling * onLine * seen), coat.a);`,
        );
    };
    return material;
}

function makeMesh(chunk: ChunkChange, [opaque, clear]: Material[]): Mesh {
    const {indices, opaqueIndexCount} = chunk;
    const geometry = new BufferGeometry()
        .setAttribute("position", new BufferAttribute(chunk.positions, 3))
        .setAttribute("normal", new BufferAttribute(chunk.normals, 3, true))
        .setAttribute("paint", new BufferAttribute(chunk.paints, 4))
        .setIndex(new BufferAttribute(indices, 1));
    geometry.addGroup(0, opaqueIndexCount, 0);
    geometry.addGroup(opaqueIndexCount, indices.length - opaqueIndexCount, 1);
    const mesh = new Mesh(geometry, opaqueIndexCount < indices.length ? [opaque, clear] : opaque);
    mesh.position.set(...chunk.origin);
    mesh.scale.setScalar(2 ** chunk.level);
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
}

function drop(mesh: Mesh | undefined): void {
    mesh?.removeFromParent().geometry.dispose();
}

/** The model's meshes, in voxels. The core makes them a few at a time, between frames. */
export class Drawing extends Group {
    readonly isBusy = signal(false);
    private readonly palette = new DataTexture(new Uint8Array(4 * 256), 256, 1);
    private readonly ruling = {value: 0};
    private readonly materials = [
        painted(new MeshLambertMaterial({shadowSide: DoubleSide}), this.palette, this.ruling),
        painted(new MeshLambertMaterial({transparent: true, depthWrite: false}), this.palette, this.ruling),
    ];
    private remesher!: Remesher;
    private chunks = new Map<string, Mesh>();
    /** Those of the style before, which stay until this one is whole. */
    private retired: Mesh[] = [];
    private viewer = new Vector3();
    private shownAt = 0;

    constructor(private readonly sculptor: Sculptor) {
        super();
        const {stage, model, isSmooth} = sculptor;
        this.palette.colorSpace = SRGBColorSpace;
        effect(() => {
            (this.palette.image.data as Uint8Array).set(model.palette.value.flatMap(({rgba}) => rgba));
            this.palette.needsUpdate = true;
        });
        effect(() => this.restyle(isSmooth.value ? MeshStyle.dual : MeshStyle.cubes, DETAIL[graphics.value]));
        model.revision.subscribe(() => this.wake());
        stage.onView(() => this.locateViewer().distanceTo(this.viewer) > STEP && this.wake());
    }

    /** From outside the model, its nearest part has all its detail. */
    private locateViewer(): Vector3 {
        const {stage, model, voxel} = this.sculptor;
        const eye = stage.camera.position.clone().divideScalar(voxel.peek());
        return toBox(model.info.peek().bounds).clampPoint(eye, eye);
    }

    private restyle(style: MeshStyle, detail: number): void {
        this.remesher?.dispose();
        this.remesher = new Remesher({style, detail, shaded: true});
        this.retired = this.retired.concat([...this.chunks.values()]);
        this.chunks = new Map();
        this.wake();
    }

    private wake(): void {
        if (this.isBusy.peek()) return;
        this.isBusy.value = true;
        this.shownAt = performance.now();
        setTimeout(() => this.work());
    }

    private work(): void {
        let isDone = true;
        try {
            this.viewer = this.locateViewer();
            this.remesher.update(this.sculptor.model.volume, this.viewer.toArray());
            isDone = this.remesher.work(SLICE_MILLISECONDS);
            for (const change of this.remesher.collect()) this.apply(change);
        } catch (error) {
            reportError(error);
        }
        if (isDone) this.ruling.value = this.sculptor.isSmooth.peek() ? 0 : RULING;
        if (isDone && this.retired.length) {
            this.retired.splice(0).forEach(drop);
            for (const mesh of this.chunks.values()) this.add(mesh);
        }
        if (isDone || performance.now() - this.shownAt > SHOW_EVERY_MILLISECONDS) {
            this.shownAt = performance.now();
            this.sculptor.stage.invalidate();
        }
        if (isDone) this.isBusy.value = false;
        else setTimeout(() => this.work());
    }

    private apply(change: ChunkChange): void {
        const key = `${change.origin} ${change.level}`;
        drop(this.chunks.get(key));
        this.chunks.delete(key);
        if (change.action === ChunkAction.drop) return;
        const mesh = makeMesh(change, this.materials);
        this.chunks.set(key, mesh);
        if (!this.retired.length) this.add(mesh);
    }
}
