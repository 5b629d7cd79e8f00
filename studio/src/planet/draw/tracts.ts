// The tracts that are shown: their ground, and an impostor for each of their props.
import {BufferAttribute, BufferGeometry, Group, Mesh, Sphere, Vector3} from "three";
import {ChunkAction, type TractChange} from "voxspan";
import {makeCard} from "./instances";
import {attachGround, attachProps, PROP} from "./layout";
import type {Looks} from "./looks";

export interface Tract {
    key: TractChange["key"];
    ball: Sphere;
    ground: Mesh;
    impostors?: Mesh;
    props: Int32Array;
}

/** No prop stands further out of its tract's ball. */
const PROP_METRES = 40;

function makeTract({key, centre, radius, vertices, indices, props}: TractChange, seconds: number): Tract {
    const ball = new Sphere(new Vector3(...centre), radius + PROP_METRES);
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    attachGround(geometry, vertices);
    geometry.boundingSphere = ball;
    const tract: Tract = {key, ball, ground: new Mesh(geometry), props};
    if (props.length === 0) return tract;
    const floats = new Float32Array(props.buffer);
    for (let start = 0; start < props.length; start += PROP.words) floats[start + PROP.shownAt] = seconds;
    const cards = Object.assign(makeCard(), {boundingSphere: ball, instanceCount: props.length / PROP.words});
    attachProps(cards, props);
    return {...tract, impostors: new Mesh(cards)};
}

const meshesOf = ({ground, impostors}: Tract): Mesh[] => (impostors ? [ground, impostors] : [ground]);

export class Tracts extends Group {
    readonly shown = new Map<string, Tract>();

    swap(changes: TractChange[], seconds: number): void {
        for (const change of changes) {
            const name = Object.values(change.key).join();
            this.drop(name);
            if (change.action === ChunkAction.drop) continue;
            const tract = makeTract(change, seconds);
            for (const mesh of meshesOf(tract)) mesh.matrixAutoUpdate = false;
            this.shown.set(name, tract);
            this.add(...meshesOf(tract));
        }
    }

    dropAll(): void {
        for (const name of this.shown.keys()) this.drop(name);
    }

    /** Also hides those behind the planet. `core` is the radius of a ball that lies under all ground. */
    dress(looks: Looks, eye: Vector3, core: number): void {
        const toHorizon = (from: number): number => Math.sqrt(Math.max(from * from - core * core, 0));
        for (const {ball, ground, impostors} of this.shown.values()) {
            const sight = toHorizon(eye.length()) + toHorizon(ball.center.length() + ball.radius);
            Object.assign(ground, {material: looks.ground, visible: ball.distanceToPoint(eye) < sight});
            if (impostors) Object.assign(impostors, {material: looks.impostor, visible: ground.visible});
        }
    }

    private drop(name: string): void {
        const tract = this.shown.get(name);
        this.shown.delete(name);
        for (const mesh of tract ? meshesOf(tract) : []) mesh.removeFromParent().geometry.dispose();
    }
}
