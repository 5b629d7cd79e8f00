// What stands on the ground: meshes near by, the atlas of the impostors that stand in further off, and beacons.
import {
    Camera,
    Group,
    InstancedBufferGeometry,
    LinearMipmapLinearFilter,
    MathUtils,
    Mesh,
    Vector3,
    WebGLRenderTarget,
    type RawShaderMaterial,
    type WebGLRenderer,
} from "three";
import {Constant, type Creature, type Model} from "voxspan";
import {packCreatures} from "./creatures";
import {Instances, makeCard} from "./instances";
import {modelOf, attachModel, PROP} from "./layout";
import type {Looks} from "./looks";
import {ATLAS, type Setting} from "./setting";
import atlasFragment from "./shaders/atlas.fragment.glsl";
import atlas from "./shaders/atlas.glsl";
import atlasVertex from "./shaders/atlas.vertex.glsl";
import model from "./shaders/model.glsl";
import type {Tract} from "./tracts";

/** The near props are listed again once the eye has come so far. */
const SLACK_METRES = 6;
const CREATURE_RANGE = 1e4;

function makeGeometry({vertices}: Model): InstancedBufferGeometry {
    const geometry = new InstancedBufferGeometry();
    attachModel(geometry, vertices);
    return geometry;
}

/** Up to where it is drawn as a mesh. `detail` is the scenery's. */
function meshRangeOf({height, radius, beacon}: Model, index: number, detail: number): number {
    if (index >= Constant.modelSpecies) return CREATURE_RANGE;
    return detail * (beacon > 0 ? 12 : MathUtils.clamp(Math.max(height, 2 * radius) / 5, 0.55, 2.2));
}

export class Props extends Group {
    private readonly atlas = new WebGLRenderTarget(ATLAS.cells * ATLAS.cellPixels, ATLAS.cells * ATLAS.cellPixels, {
        count: 2,
        generateMipmaps: true,
        minFilter: LinearMipmapLinearFilter,
    });
    private readonly atlasLook: RawShaderMaterial;
    private readonly beacons = new Instances(makeCard());
    private models: Model[] = [];
    private meshes: Instances[] = [];
    private ranges: number[] = [];
    private listedAt?: Vector3;
    private isAtlasStale = false;

    constructor(private readonly setting: Setting) {
        super();
        [setting.values.atlasColours, setting.values.atlasNormals] = this.atlas.textures;
        this.atlasLook = setting.material([model, atlas, atlasVertex], [atlasFragment], {
            uniforms: {model: {value: 0}},
        });
        this.add(this.beacons);
    }

    setModels(models: Model[], detail: number): void {
        for (const mesh of this.meshes) mesh.removeFromParent().geometry.dispose();
        this.models = models;
        this.meshes = models.map((model) => new Instances(makeGeometry(model)));
        this.ranges = models.map((model, index) => meshRangeOf(model, index, detail));
        for (const [index, {height, radius, beacon}] of models.entries()) {
            this.setting.values.shapes.set([height, radius, this.ranges[index], beacon], 4 * index);
            this.add(this.meshes[index]);
        }
        this.refresh();
    }

    /** After the GPU has lost all that it held. */
    refresh(): void {
        this.isAtlasStale = true;
        this.forgetLists();
    }

    /** After the tracts have changed. */
    forgetLists(): void {
        this.listedAt = undefined;
    }

    setCreatures(list: Creature[]): void {
        const creatures = packCreatures(list, this.models, this.setting.values.seconds);
        const herds = this.meshes.slice(Constant.modelSpecies);
        for (const herd of herds) herd.empty();
        for (let start = 0; start < creatures.length; start += PROP.words)
            this.meshes[modelOf(creatures, start)]?.append(creatures, start);
        for (const herd of herds) herd.commit();
    }

    prepare(renderer: WebGLRenderer, tracts: Iterable<Tract>, eye: Vector3): void {
        if (this.isAtlasStale) this.drawAtlas(renderer);
        if (this.listedAt && this.listedAt.distanceTo(eye) < SLACK_METRES) return;
        const lists = [...this.meshes.slice(0, Constant.modelSpecies), ...(this.listedAt ? [] : [this.beacons])];
        const reach = Math.max(0, ...this.ranges.slice(0, Constant.modelSpecies)) + SLACK_METRES;
        for (const list of lists) list.empty();
        for (const {ball, props} of tracts) {
            if (!this.listedAt) this.listBeacons(props);
            if (ball.distanceToPoint(eye) < reach) this.listNear(props, eye);
        }
        for (const list of lists) list.commit();
        this.listedAt = eye.clone();
    }

    dress(looks: Looks): void {
        for (const mesh of this.meshes) mesh.material = looks.mesh;
        this.beacons.visible = !!looks.beacon && this.beacons.geometry.instanceCount > 0;
        if (looks.beacon) this.beacons.material = looks.beacon;
    }

    private listBeacons(props: Int32Array): void {
        for (let start = 0; start < props.length; start += PROP.words)
            if (this.models[modelOf(props, start)]?.beacon > 0) this.beacons.append(props, start);
    }

    private listNear(props: Int32Array, eye: Vector3): void {
        const foot = new Vector3();
        for (let start = 0; start < props.length; start += PROP.words) {
            const model = modelOf(props, start);
            foot.fromArray(props, start + PROP.foot).divideScalar(Constant.planetMetre);
            if (foot.distanceTo(eye) < this.ranges[model] + SLACK_METRES) this.meshes[model].append(props, start);
        }
    }

    private drawAtlas(renderer: WebGLRenderer): void {
        const all = new Group();
        for (const [index, model] of this.models.slice(0, Constant.modelSpecies).entries()) {
            const views = new Mesh(Object.assign(makeGeometry(model), {instanceCount: ATLAS.views}), this.atlasLook);
            views.geometry.boundingSphere = this.beacons.geometry.boundingSphere;
            views.onBeforeRender = () => {
                this.atlasLook.uniforms.model.value = index;
                this.atlasLook.uniformsNeedUpdate = true;
            };
            all.add(Object.assign(views, {frustumCulled: false, visible: model.vertexCount > 0}));
        }
        renderer.setRenderTarget(this.atlas);
        renderer.render(all, new Camera());
        for (const views of all.children) (views as Mesh).geometry.dispose();
        this.isAtlasStale = false;
    }
}
