import {Fauna, Land, Planet, Scenery, type Creature, type Point} from "voxspan";
import {along, findLanding, fromWhole, lengthOf, seaRadiusOf, type Landing} from "./landing";
import {Walker, type Body, type Stride} from "./walker";

export interface Errand {
    seconds: number;
    eye: Point;
    /** Where ground will be needed, if that is not at the eye. */
    goal?: Point;
    stride?: Stride;
}

export interface Report {
    /** The height of the ground or the sea under the eye. */
    floor: number;
    /** The foot of the nearest building. */
    building?: Point;
    body?: Body;
    creatures: Creature[];
}

export interface Target {
    at: Point;
    material: number;
}

export const HERDS = {tickRate: 60, appear: 80, leave: 120};

/** Twice the default, so that patches are made in a third of the time. */
const CELL_METRES = 0.5;
const REACH_METRES = 24;
/** Between such spells of work it answers the page. */
const WORK_MILLISECONDS = 3;

/** The worker that knows what is solid: it makes the land's patches, and moves the body and the creatures on them. */
export class Scout {
    private readonly scenery = new Scenery({unseen: true});
    private readonly spells = new MessageChannel();
    private planet!: Planet;
    private land!: Land;
    private fauna!: Fauna;
    private ticksDue = 0;
    private walker?: Walker;
    private isWorking = false;

    constructor() {
        this.spells.port1.onmessage = () => {
            this.isWorking = false;
            if (!this.scenery.work(WORK_MILLISECONDS)) this.work();
        };
    }

    visit(file: Uint8Array): void {
        const planet = Planet.load(file);
        this.takeOff();
        this.planet?.dispose();
        [this.planet, this.land] = [planet, new Land(planet, {cell: CELL_METRES})];
        this.fauna = new Fauna(this.land, HERDS);
        this.scenery.setPlanet(planet, this.land);
    }

    apply(delta: Uint8Array): void {
        this.planet.apply(delta);
    }

    findLanding(near: Point, sun: Point, metres?: number): Landing {
        return findLanding(this.planet, near, sun, metres);
    }

    setDown(at: Point): void {
        this.takeOff();
        this.walker = new Walker(this.land, this.planet.def.gravity, at);
    }

    takeOff(): void {
        this.walker?.dispose();
        this.walker = undefined;
    }

    /** What a line of sight meets within arm's reach. */
    aim(from: Point, direction: Point): Target | null {
        const at = this.land.ray(from, along(from, direction, REACH_METRES))?.point;
        if (!at) return null;
        const depths = [0.5, 1, 2].map((metres) => this.planet.voxel(along(at, direction, metres)).materials[0]);
        return {at, material: depths.find(Boolean) ?? 1};
    }

    advance({seconds, eye, goal, stride}: Errand): Report {
        const {planet} = this;
        const {def} = planet;
        const body = stride && this.walker?.advance(seconds, stride);
        const building = planet.findBuilding(eye);
        for (this.ticksDue += seconds * HERDS.tickRate; this.ticksDue >= 1; this.ticksDue--)
            this.fauna.tick([goal ?? eye]);
        this.scenery.update({at: goal ?? eye});
        this.work();
        return {
            floor: Math.max(lengthOf(planet.findGround(eye)), seaRadiusOf(def)) - def.radius,
            building: building ? fromWhole(building.position) : undefined,
            body,
            creatures: this.fauna.creatures(),
        };
    }

    private work(): void {
        if (!this.isWorking) this.spells.port2.postMessage(null);
        this.isWorking = true;
    }
}
