// Pieces on their way out: they break by their type's animation or else crumble, after a fall if they lost their hold.
import {
    AnimationMixer,
    BoxGeometry,
    Color,
    Group,
    InstancedMesh,
    LoopOnce,
    MathUtils,
    Mesh,
    MeshLambertMaterial,
    Object3D,
    Vector3,
} from "three";
import type {Frame} from "../../stage/frame";
import {type Animation, type Model, type Pose} from "./models";

const GRAVITY = 16;
const CRUMBLE_SECONDS = 0.3;
const CHIP_SECONDS = 1.1;
const CHIPS = 36;
/** Each shard of an animation is a draw call, so in a large collapse the rest crumble, or just go. */
const AT_ONCE = {animations: 8, wrecks: 200};
const CHIP = {geometry: new BoxGeometry(), material: new MeshLambertMaterial()};

export interface Fate {
    pose: Pose;
    model: Model;
    /** Removing only shrinks it away. */
    isViolent: boolean;
    animation?: Animation;
    /** Metres that it falls first. */
    drop?: number;
    /** Called when the animation has come to rest. Without this its heap sinks away. */
    onRest?: () => void;
}

/** Draws the moment so many seconds in. False once it is over. */
type Act = (seconds: number) => boolean;

function shrink(body: Object3D, wide: number): Act {
    return (seconds) => {
        const share = MathUtils.smoothstep(seconds, 0, CRUMBLE_SECONDS);
        body.scale.set(1 - wide * share, 1 - share, 1 - wide * share);
        return (body.visible = share < 1);
    };
}

/** Bits in the piece's own colours, thrown from its surface. */
function scatter(parent: Object3D, {whole, bounds}: Model): Act {
    const {position, color} = whole.attributes;
    const size = MathUtils.clamp(bounds.getSize(new Vector3()).length() / 16, 0.08, 0.3);
    const mesh = new InstancedMesh(CHIP.geometry, CHIP.material, position.count ? CHIPS : 0);
    const chips = Array.from({length: mesh.count}, (_, index) => {
        const vertex = MathUtils.randInt(0, position.count - 1);
        mesh.setColorAt(index, new Color().fromBufferAttribute(color, vertex));
        const velocity = new Vector3().randomDirection().multiplyScalar(1.6).setY(MathUtils.randFloat(1, 4));
        return {
            from: new Vector3().fromBufferAttribute(position, vertex),
            velocity,
            size: size * MathUtils.randFloat(0.5, 1.3),
        };
    });
    const chip = new Object3D();
    mesh.frustumCulled = false;
    parent.add(mesh);
    return (seconds) => {
        chips.forEach(({from, velocity, size}, index) => {
            chip.position.copy(from).addScaledVector(velocity, seconds);
            chip.position.y = Math.max(bounds.min.y + size / 3, chip.position.y - (GRAVITY * seconds * seconds) / 2);
            chip.rotation.set(3 * velocity.x * seconds, index, 3 * velocity.z * seconds);
            chip.scale.setScalar(size * (1 - MathUtils.smoothstep(seconds, CHIP_SECONDS / 2, CHIP_SECONDS)));
            chip.updateMatrix();
            mesh.setMatrixAt(index, chip.matrix);
        });
        mesh.instanceMatrix.needsUpdate = true;
        return seconds < CHIP_SECONDS;
    };
}

function play(parent: Object3D, {scene, clip}: Animation, staysAsHeap: boolean): Act {
    const shards = scene.clone();
    const mixer = new AnimationMixer(shards);
    const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
    const sink = shrink(shards, 0);
    action.clampWhenFinished = true;
    parent.add(shards);
    return (seconds) => {
        if (seconds < clip.duration) mixer.setTime(seconds);
        return seconds < clip.duration || (!staysAsHeap && sink(seconds - clip.duration));
    };
}

class Wreck extends Group {
    private age = 0;
    private acts?: Act[];
    private readonly body = new Group();
    private readonly top: number;

    constructor(
        readonly fate: Fate,
        frame: Frame,
    ) {
        super();
        this.position.copy(frame.toStage(fate.pose.at));
        this.rotation.y = frame.turn(fate.pose.yaw);
        this.top = this.position.y;
        for (const {geometry, material} of fate.model.parts)
            this.body.add(
                Object.assign(new Mesh(geometry, material), {castShadow: !material.transparent, receiveShadow: true}),
            );
        this.add(this.body);
    }

    /** False once it is over. */
    update(seconds: number): boolean {
        const fallSeconds = Math.sqrt((2 * (this.fate.drop ?? 0)) / GRAVITY);
        this.age += seconds;
        this.position.y = this.top - (GRAVITY * Math.min(this.age, fallSeconds) ** 2) / 2;
        if (this.age < fallSeconds) return true;
        this.acts = (this.acts ?? this.begin()).filter((act) => act(this.age - fallSeconds));
        return this.acts.length > 0;
    }

    override dispose(): void {
        this.removeFromParent().traverse((part) => part instanceof InstancedMesh && part.dispose());
    }

    private begin(): Act[] {
        const {model, animation, isViolent, onRest} = this.fate;
        if (!isViolent) return [shrink(this.body, 1)];
        if (!animation) return [shrink(this.body, -0.05), scatter(this, model)];
        this.body.removeFromParent();
        return [play(this, animation, onRest !== undefined)];
    }
}

export class Wrecks extends Group {
    declare children: Wreck[];

    constructor(private readonly frame: Frame) {
        super();
    }

    /** True if its animation is played, and so `onRest` will be called. */
    start(fate: Fate): boolean {
        if (this.children.length >= AT_ONCE.wrecks) return false;
        const isPlayed =
            this.children.filter((each) => each.fate.animation).length < AT_ONCE.animations && !!fate.animation;
        this.add(new Wreck(isPlayed ? fate : {...fate, animation: undefined, onRest: undefined}, this.frame));
        return isPlayed;
    }

    /** True while something moves. */
    update(seconds: number): boolean {
        for (const wreck of [...this.children]) {
            if (wreck.update(seconds)) continue;
            wreck.dispose();
            wreck.fate.onRest?.();
        }
        return this.children.length > 0;
    }

    override dispose(): void {
        for (const wreck of [...this.children]) wreck.dispose();
    }
}
