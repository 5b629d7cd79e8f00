// How the traveller gets about: by hand in flight, on a course, or on foot.
import {computed, signal} from "@preact/signals";
import {Matrix4, Quaternion, Ray, Sphere, Vector3} from "three";
import type {Point} from "voxspan";
import {graphics, shunsMotion} from "../shell/preferences";
import {isHeld} from "../stage/held_keys";
import type {Rig} from "../stage/rig";
import type {Stage} from "../stage/stage";
import {readJump, readSteering} from "../stage/walking";
import type {Chart} from "./chart";
import {plotCourse, type Course, type Leg} from "./course";
import {facingFrom} from "./pilot";
import type {Voyage} from "./voyage";
import type {Errand, Report} from "./workers/scout";

export type Gait = "flying" | "landing" | "crossing" | "walking";

const NORTH = new Vector3(0, 1, 0);
const EYE_METRES = 1.7;
const CLEARANCE_LEAST = 2;
/** In flight it covers its height over the ground in a second, and at least so many metres. */
const SPEED = {least: 14, boost: 3};
/** Of a course: while the ground catches up with a landing, and for those who want little motion. */
const PACES = {waiting: 0.1, brief: 8};
const TAKE_OFF_METRES = 45;
/** From a building's foot to where one lands, and how far from there dry ground is sought. Some stand in the sea. */
const FORECOURT = {metres: 80, leeway: 25};
/** In radii from the centre, and radians from noon. */
const ORBIT = {distance: 3.2, east: 0.88, north: 0.3};
/** Under this height the waves, trees and creatures keep moving, with fine graphics. */
const LIVELY_METRES = 400;

const isBoosted = (): boolean => isHeld("ShiftLeft") || isHeld("ShiftRight");
const lookingAlong = (direction: Vector3): Quaternion =>
    new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), direction, NORTH));

export class Helm implements Rig {
    readonly gait = signal<Gait>("flying");
    /** The latest from the scout. */
    readonly report = signal<Report | undefined>(undefined);
    readonly isWaiting = computed(() => !!this.report.value?.body?.isWaiting);
    /** It rises with each frame. */
    readonly frames = signal(0);
    readonly target = new Vector3();
    readonly distance = 0;
    private course?: {advance: Course; goal?: Point; arrive: () => void};
    /** Each order takes the place of one that still waits for the scout. */
    private orders = 0;
    private unreported = 0;
    private readonly reportedAt = new Vector3();
    private readonly surveyedAt = new Vector3();
    private rest?: () => void;

    constructor(
        private readonly stage: Stage,
        private readonly voyage: Voyage,
    ) {
        voyage.onChange = () => this.wake();
        stage.rig.value = this;
        addEventListener("keydown", () => this.wake());
        addEventListener("pointerdown", () => this.wake());
        addEventListener("pointermove", ({buttons}) => void (buttons && this.wake()));
        graphics.subscribe(() => this.wake());
        this.enterOrbit();
    }

    /** Draws frames for as long as anything moves. */
    wake(): void {
        this.rest ??= this.stage.onFrame((seconds) => this.tick(seconds));
    }

    /** Another system, at once. */
    open(chart: Chart): void {
        this.begin("flying");
        this.voyage.goTo(chart, chart.first);
        this.enterOrbit();
    }

    /** The same place, after the file has changed. */
    reopen(chart: Chart): void {
        const {voyage} = this;
        const {index, def} = voyage.visit.peek();
        const same = Math.min(index, chart.defs.length - 1);
        this.begin("flying");
        voyage.goTo(chart, chart.seed === undefined ? same : chart.first);
        voyage.pilot.at.multiplyScalar(voyage.pilot.radius / def.radius);
        this.reportedAt.set(0, 0, 0);
    }

    /** On dry ground near what is in the middle of the view, or else near what is underneath. */
    land(direction = this.voyage.pilot.sight): Promise<void> {
        const {at, radius, floor, clearance} = this.voyage.pilot;
        const met = new Ray(at, direction).intersectSphere(new Sphere(new Vector3(), radius + floor), new Vector3());
        return this.landNear(met && met.distanceTo(at) < 6 * clearance ? met : at);
    }

    landAtBuilding(): Promise<void> {
        const building = new Vector3(...this.report.peek()!.building!);
        const {at, ahead} = this.voyage.pilot;
        const toward = ahead.negate().add(at).sub(building).projectOnPlane(building);
        return this.landNear(toward.setLength(FORECOURT.metres).add(building), building, FORECOURT.leeway);
    }

    takeOff(): void {
        const {at, ahead, clearance} = this.voyage.pilot;
        const to = at.clone().setLength(at.length() + TAKE_OFF_METRES - Math.min(clearance, 0));
        this.follow("flying", {to, facing: facingFrom(to, ahead, -0.25), base: at.length() - TAKE_OFF_METRES});
    }

    /** To orbit round a planet of this system, which may be the one that is visited. */
    flyTo(index: number): void {
        const {voyage} = this;
        const {pilot} = voyage;
        const approach = (): void => {
            if (index !== voyage.visit.peek().index) voyage.crossTo(index);
            this.follow("crossing", {...this.findOrbit(), base: pilot.radius + Math.min(pilot.floor, pilot.height)});
        };
        if (index === voyage.visit.peek().index) return approach();
        // First to the side that faces it, so that the way there is clear.
        const toward = voyage.heavens.planets[index];
        const to = toward
            .clone()
            .setLength(Math.max(ORBIT.distance * pilot.radius, Math.min(pilot.at.length(), toward.length() / 2)));
        const base = pilot.radius + Math.min(pilot.floor, pilot.height);
        this.follow("crossing", {to, facing: lookingAlong(toward), base, turning: [0.4, 1]}, approach);
    }

    pose(): void {}

    turn(right: number, down: number): void {
        const {pixelAngle} = this.voyage.picture.setting.values;
        const radians = (2 * pixelAngle * this.stage.canvas.height) / this.stage.canvas.clientHeight;
        if (!this.course) this.voyage.pilot.look(right * radians, down * radians);
        this.wake();
    }

    /** Carries the ground along with the pointer. */
    slide(right: number, down: number): void {
        const {pilot, picture} = this.voyage;
        if (this.gait.peek() !== "flying" || this.course) return;
        const angle = (picture.setting.values.pixelAngle * this.stage.canvas.height) / this.stage.canvas.clientHeight;
        const radians = (angle * Math.min(pilot.clearance, 2 * pilot.radius)) / pilot.radius;
        const axis = pilot.ahead.multiplyScalar(-right).addScaledVector(pilot.right, -down);
        pilot.orbit(new Quaternion().setFromAxisAngle(axis.clone().normalize(), axis.length() * radians));
        this.wake();
    }

    zoom(factor: number, pixel: {x: number; y: number}): void {
        const {pilot, picture} = this.voyage;
        if (this.gait.peek() === "walking") return;
        this.begin("flying");
        const metres = Math.max(pilot.clearance, SPEED.least) * (1 - Math.min(Math.max(factor, 0.4), 2.5));
        pilot.moveTo(picture.rayAt(pilot, pixel).multiplyScalar(metres).add(pilot.at));
    }

    private findOrbit(): Pick<Leg, "to" | "facing"> {
        const {heavens, pilot} = this.voyage;
        const longitude = Math.atan2(heavens.star.x, heavens.star.z) + ORBIT.east;
        const to = new Vector3().setFromSphericalCoords(
            ORBIT.distance * pilot.radius,
            Math.PI / 2 - ORBIT.north,
            longitude,
        );
        return {to, facing: lookingAlong(to.clone().negate())};
    }

    private enterOrbit(): void {
        const {to, facing} = this.findOrbit();
        this.voyage.pilot.at.copy(to);
        this.voyage.pilot.facing.copy(facing);
        this.wake();
    }

    /** Gives the number of this order. */
    private begin(gait: Gait): number {
        if (this.gait.peek() === "walking") void this.voyage.crew.scout.takeOff();
        [this.course, this.gait.value] = [undefined, gait];
        this.wake();
        return ++this.orders;
    }

    private follow(gait: Gait, leg: Leg, arrive = (): void => void this.begin("flying"), goal?: Point): void {
        this.begin(gait);
        this.course = {advance: plotCourse(this.voyage.pilot, leg), arrive, goal};
    }

    private async landNear(spot: Vector3, sight?: Vector3, leeway?: number): Promise<void> {
        const {crew, heavens} = this.voyage;
        const order = this.begin("landing");
        const sun = heavens.star.clone().normalize().toArray();
        const {feet, ahead} = await crew.scout.findLanding(spot.toArray(), sun, leeway);
        if (order !== this.orders) return;
        const ground = new Vector3(...feet);
        const to = ground.clone().setLength(ground.length() + EYE_METRES);
        const facing = facingFrom(to, sight?.clone().sub(to) ?? new Vector3(...ahead), sight ? 0.15 : -0.04);
        const setDown = (): void => {
            this.begin("walking");
            void crew.scout.setDown(feet);
        };
        this.follow("landing", {to, facing, base: ground.length(), turning: [0.1, 0.75]}, setDown, feet);
    }

    private tick(seconds: number): void {
        const {pilot, crew, velocity} = this.voyage;
        const before = pilot.at.clone();
        const isFlown = this.gait.peek() !== "walking" && this.fly(seconds);
        velocity.subVectors(pilot.at, before).divideScalar(seconds);
        // On a course the speed changes too fast to reach ahead by.
        velocity.clampLength(0, this.course ? 0 : pilot.radius);
        const isLively =
            this.gait.peek() === "walking" || (graphics.peek() === "fine" && pilot.clearance < LIVELY_METRES);
        const isUnreported = !this.reportedAt.equals(pilot.at);
        this.unreported += seconds;
        if (isLively || isUnreported)
            crew.send(
                () => this.makeErrand(),
                (report) => this.hear(report),
            );
        if (!this.surveyedAt.equals(pilot.at)) crew.survey();
        this.surveyedAt.copy(pilot.at);
        this.frames.value++;
        if (isFlown || isLively || isUnreported || this.voyage.isFading) return;
        this.rest?.();
        this.rest = undefined;
    }

    /** False if it hangs still. */
    private fly(seconds: number): boolean {
        const {pilot} = this.voyage;
        const {right, ahead} = readSteering();
        const rise = Number(readJump() || isHeld("KeyE")) - Number(isHeld("KeyQ"));
        const wish = pilot.sight
            .multiplyScalar(ahead)
            .addScaledVector(pilot.right, right)
            .addScaledVector(pilot.up, rise);
        const isSteered = wish.lengthSq() > 0;
        if (isSteered) {
            if (this.course || this.gait.peek() !== "flying") this.begin("flying");
            const reach = 1 - Math.exp(-seconds * (isBoosted() ? SPEED.boost : 1));
            pilot.moveTo(
                wish
                    .clampLength(0, 1)
                    .multiplyScalar(reach * Math.max(pilot.clearance, SPEED.least))
                    .add(pilot.at),
            );
        }
        const {course} = this;
        const waits = this.gait.peek() === "landing" && this.voyage.isOutrun;
        if (course?.advance(seconds * (waits ? PACES.waiting : shunsMotion.peek() ? PACES.brief : 1)))
            return (course.arrive(), true);
        // A course is kept out of the hills that it did not know of, but it may begin in a cave.
        const lack = (course ? EYE_METRES : CLEARANCE_LEAST) - pilot.clearance;
        if (lack > 0 && (!course || this.gait.peek() === "landing")) pilot.lift(lack);
        if (!course) this.takeNearest();
        return !!course || pilot.level(seconds) || isSteered;
    }

    /** The planet that looks largest is the one that is generated. */
    private takeNearest(): void {
        const {voyage} = this;
        const {chart, index} = voyage.visit.peek();
        const sizes = voyage.heavens.planets.map(
            (centre, at) => chart.defs[at].radius / centre.distanceTo(voyage.pilot.at),
        );
        const largest = Math.max(...sizes);
        if (largest > 1.2 * sizes[index]) voyage.crossTo(sizes.indexOf(largest));
    }

    private makeErrand(): Errand {
        const {pilot} = this.voyage;
        const errand = {seconds: Math.min(this.unreported, 0.5), eye: pilot.at.toArray(), goal: this.course?.goal};
        this.unreported = 0;
        this.reportedAt.copy(pilot.at);
        if (this.gait.peek() !== "walking") return errand;
        const {right, ahead} = readSteering();
        const jump = readJump();
        const wish = pilot.ahead.multiplyScalar(ahead).addScaledVector(pilot.right, right).clampLength(0, 1);
        wish.addScaledVector(pilot.up, jump ? 1 : ahead * pilot.sight.dot(pilot.up));
        return {...errand, stride: {wish: wish.toArray(), jump, run: isBoosted()}};
    }

    private hear(report: Report): void {
        const {pilot} = this.voyage;
        pilot.floor = report.floor;
        this.report.value = report;
        this.voyage.picture.props.setCreatures(report.creatures);
        if (report.body && this.gait.peek() === "walking") {
            const feet = new Vector3(...report.body.feet);
            pilot.moveTo(feet.setLength(feet.length() + EYE_METRES));
        }
        this.wake();
    }
}
