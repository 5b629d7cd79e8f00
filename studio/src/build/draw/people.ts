// Players and creatures, and the tracks that show which way the creatures took.
import {
    CircleGeometry,
    ConeGeometry,
    Group,
    InstancedMesh,
    MathUtils,
    Matrix4,
    Mesh,
    MeshBasicMaterial,
    MeshLambertMaterial,
    SphereGeometry,
    Vector3,
} from "three";
import type {Point} from "voxspan";
import {makeFigure} from "../../stage/figure";
import type {Frame} from "../../stage/frame";
import {release} from "../../stage/hooks";
import {approach, mixYaw} from "../net/points";

const PLAYER_COLOURS = [0x4f9cf5, 0xf5a142, 0xee6f9d, 0x3cc5c9, 0xe8cf4a, 0xf07857, 0x9fd356, 0x7f8cf7];
const CREATURE = 0x8f5fd8;
const TRACK = {metres: 0.45, seconds: 3.5, most: 1024};
const STILL_METRES = 0.0005;

export function colourOfUser(user: number): number {
    return PLAYER_COLOURS[(user + PLAYER_COLOURS.length - 1) % PLAYER_COLOURS.length];
}

/** It faces −z, as a figure does. */
function makeCreature(): Group {
    const part = (geometry: Mesh["geometry"], color: number, ...at: Point): Mesh =>
        Object.assign(new Mesh(geometry.translate(...at), new MeshLambertMaterial({color})), {castShadow: true});
    const sides = [-1, 1].flatMap((side) => [
        part(new SphereGeometry(0.11, 10, 8), 0xffffff, 0.14 * side, 0.5, -0.27),
        part(new SphereGeometry(0.055, 8, 6), 0x1c1830, 0.14 * side, 0.51, -0.35),
        part(new ConeGeometry(0.08, 0.26, 8).rotateZ(-0.4 * side), 0xf4e3b8, 0.22 * side, 0.78, -0.03),
    ]);
    const creature = new Group().add(part(new SphereGeometry(0.38, 16, 12), CREATURE, 0, 0.37, 0), ...sides);
    creature.scale.setScalar(0.85);
    return creature;
}

export interface Appearance {
    at: Point;
    /** None for a creature. */
    colour?: number;
    /** The radians of its figure about the stage's y. Without this it faces the way that it goes. */
    turn?: number;
}

class Person extends Group {
    readonly figure: Group;
    isWanted = true;
    /** Metres since it left a track. */
    sinceTrack = 0;
    private stride = Math.random() * Math.PI;
    private pace = 0;
    private heading = 0;

    constructor(readonly colour: number | undefined) {
        super();
        this.add((this.figure = colour === undefined ? makeCreature() : makeFigure(colour)));
    }

    /** True while it moves. */
    walk(to: Vector3, turn: number | undefined, seconds: number): boolean {
        const step = to.clone().sub(this.position);
        const metres = Math.hypot(step.x, step.z);
        const isCreature = this.colour === undefined;
        this.position.copy(to);
        this.sinceTrack += metres;
        this.stride += metres * (isCreature ? 2.8 : 2.2);
        this.pace = MathUtils.damp(this.pace, Math.min(1, metres / seconds / 3), 12, seconds);
        this.heading = turn ?? (metres > 0.3 * seconds ? Math.atan2(-step.x, -step.z) : this.heading);
        const before = this.rotation.y * MathUtils.RAD2DEG;
        const after = mixYaw(before, this.heading * MathUtils.RAD2DEG, approach(seconds, 0.08));
        this.rotation.y = after * MathUtils.DEG2RAD;
        this.figure.position.y = this.pace * Math.abs(Math.sin(this.stride)) * (isCreature ? 0.28 : 0.07);
        this.figure.rotation.x = -0.12 * this.pace;
        return step.length() > STILL_METRES || this.pace > 0.01 || Math.abs(after - before) > 0.05;
    }
}

export class People extends Group {
    private readonly people = new Map<number, Person>();
    private tracks: {at: Vector3; age: number}[] = [];
    private readonly prints = new InstancedMesh(
        new CircleGeometry(0.11, 10).rotateX(-Math.PI / 2),
        new MeshBasicMaterial({color: CREATURE, opacity: 0.7, transparent: true, depthWrite: false}),
        TRACK.most,
    );
    private isMoving = false;

    constructor(private readonly frame: Frame) {
        super();
        this.prints.frustumCulled = false;
        this.add(this.prints);
    }

    /** Each frame says anew who there is. */
    show(id: number, {at, colour, turn}: Appearance, seconds: number): Group {
        const place = this.frame.toStage(at);
        let person = this.people.get(id);
        if (!person || person.colour !== colour) {
            if (person) release(person);
            this.people.set(id, (person = new Person(colour)));
            this.add(person);
            person.position.copy(place);
        }
        person.isWanted = true;
        this.isMoving = person.walk(place, turn, seconds) || this.isMoving;
        if (colour === undefined && person.sinceTrack > TRACK.metres) {
            person.sinceTrack = 0;
            this.tracks.push({at: place.setY(place.y + 0.03), age: 0});
        }
        return person;
    }

    /** Takes away those that were not shown since the last call. True while something moves. */
    finish(seconds: number): boolean {
        for (const [id, person] of this.people) {
            if (!person.isWanted) {
                release(person);
                this.people.delete(id);
            }
            person.isWanted = false;
        }
        this.fadeTracks(seconds);
        const wasMoving = this.isMoving;
        this.isMoving = false;
        return wasMoving || this.tracks.length > 0;
    }

    override dispose(): void {
        release(this);
        this.prints.dispose();
    }

    private fadeTracks(seconds: number): void {
        const {prints} = this;
        this.tracks = this.tracks.filter((track) => (track.age += seconds) < TRACK.seconds).slice(-TRACK.most);
        if (this.tracks.length) prints.position.copy(this.tracks[0].at);
        this.tracks.forEach(({at, age}, index) => {
            const size = Math.sqrt(1 - age / TRACK.seconds);
            prints.setMatrixAt(
                index,
                new Matrix4().makeScale(size, 1, size).setPosition(at.clone().sub(prints.position)),
            );
        });
        prints.count = this.tracks.length;
        prints.instanceMatrix.needsUpdate = true;
    }
}
