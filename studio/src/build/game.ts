// The Build mode while it is shown: a session on the stage, with the cameras and the frames that it needs.
import {effect, signal, untracked} from "@preact/signals";
import {Matrix4, Vector3} from "three";
import {Button, defaultAbilities, type Point} from "voxspan";
import type {Stage} from "../stage/stage";
import {readWalking} from "../stage/walking";
import {Aiming} from "./aiming";
import {colourOfUser, People} from "./draw/people";
import {scale} from "./net/points";
import type {Replica} from "./net/replica";
import {type Intent, Session} from "./net/session";
import {Site} from "./site";

export type ViewName = "walk" | "god";

/** The session's clock also runs between frames, which may be few or none. */
const CLOCK_MILLISECONDS = 20;
const OWN = -1;
const EYE_METRES = 1.7;
const FOLLOW = {distance: 5.5, shoulder: 1.1, pitch: 0.24, hiddenWithin: 0.9};
const GOD = {distance: 32, pitch: 0.72};

export class Game {
    readonly session: Session;
    readonly site = signal<Site | undefined>(undefined);
    readonly view = signal<ViewName>("god");
    readonly aiming: Aiming;
    /** Those that are near enough to be seen. */
    readonly creatures = signal(0);
    private people?: People;
    /** The radians of the player's figure about the stage's y. */
    private turn = 0;
    private advancedAt = performance.now();
    private seen = {camera: new Matrix4(), bodies: ""};
    private hasArrived = false;
    private sleep?: () => void;
    private readonly endings: (() => void)[];

    constructor(
        readonly stage: Stage,
        address: string,
        view: ViewName,
    ) {
        this.view.value = view;
        this.aiming = new Aiming(this);
        this.session = new Session(address, {
            intend: () => this.intend(),
            onChange: (difference, edit) => this.site.peek()?.follow(difference, edit),
        });
        const clock = setInterval(() => this.tick(), CLOCK_MILLISECONDS);
        const retry = (): void => this.session.link.retryNow();
        addEventListener("online", retry);
        this.endings = [
            () => clearInterval(clock),
            () => removeEventListener("online", retry),
            stage.onView(() => this.seen.camera.equals(this.poseOfCamera()) || this.wake()),
            effect(() => this.settle(this.session.replica.value)),
            effect(() => this.watchChoices()),
            // The server keeps a history for each connection.
            effect(() => void (this.session.hello.value, this.forgetHistory())),
        ];
    }

    get canBuild(): boolean {
        const hello = this.session.hello.value;
        return hello !== undefined && hello.role !== "visitor" && hello.catalog !== null;
    }

    /** Asks for frames until all is at rest again. */
    wake(): void {
        this.sleep ??= this.stage.onFrame((seconds) => this.draw(seconds));
    }

    /** Each camera takes over the way that the other faced. */
    setView(view: ViewName): void {
        const {orbit, follow} = this.stage;
        if (view === this.view.peek()) return;
        this.view.value = view;
        if (view === "walk") return void (follow.yaw = orbit.yaw);
        document.exitPointerLock?.();
        orbit.set({target: follow.target, distance: 1.6 * follow.gap + 1, yaw: follow.yaw, pitch: follow.pitch});
        orbit.glide(GOD);
    }

    /** The feet of another player or a creature, if it is near enough to be known. */
    placeOf(player: number): Point | undefined {
        return this.session.bodies?.shown.get(player)?.at;
    }

    dispose(): void {
        this.session.close();
        for (const end of this.endings) end();
        this.sleep?.();
        this.stage.follow.shoulder = 0;
        document.exitPointerLock?.();
    }

    private settle(replica: Replica | undefined): void {
        untracked(() => {
            this.site.peek()?.dispose();
            this.people?.dispose();
            const site =
                replica && new Site(this.stage, this.session, replica, () => site === this.site.peek() && this.wake());
            this.site.value = site;
            this.people = site && new People(site.level.frame);
            if (site && this.people) this.stage.space.add(site, this.people);
        });
    }

    private watchChoices(): void {
        const hand = this.site.value?.hand;
        for (const choice of [
            this.view,
            this.stage.terrain.slice,
            hand?.held,
            hand?.selected,
            hand?.yaw,
            hand?.snaps,
            hand?.forces,
        ])
            void choice?.value;
        this.wake();
    }

    private forgetHistory(): void {
        const site = this.site.peek();
        if (site) site.hand.history.value = {undo: 0, redo: 0};
    }

    /** The figure's turn for a yaw of 0, which faces along the world's x. */
    private get turnOfZero(): number {
        const {x, z} = this.stage.frame.toStage([1, 0, 0]);
        return Math.atan2(-x, -z);
    }

    private intend(): Intent {
        const {frame, follow} = this.stage;
        const isWalking = this.view.peek() === "walk";
        const {wish, jump} = isWalking ? readWalking(this.stage) : {wish: [0, 0, 0] as Point, jump: false};
        const {x, z} = frame.toStage(wish);
        if (isWalking && this.site.peek()?.hand.held.peek()) this.turn = follow.yaw;
        else if (x || z) this.turn = Math.atan2(-x, -z);
        return {
            wish: scale(wish, defaultAbilities(frame.id).speed),
            buttons: jump ? Button.jump : 0,
            yaw: frame.yaw(this.turn - this.turnOfZero),
        };
    }

    private advance(): void {
        const now = performance.now();
        if (!this.hasArrived && this.session.own) this.arrive(this.session.own.drawn);
        this.session.advance((now - this.advancedAt) / 1000);
        this.advancedAt = now;
    }

    private tick(): void {
        this.advance();
        const {own, bodies, ghosts} = this.session;
        if (!own || !bodies) return;
        const shown = [...bodies.shown.values()];
        const millimetres = (point: Point) => this.stage.frame.toStage(point).multiplyScalar(1000).round();
        const places = shown.map(({id, at, yaw}) => [id, millimetres(at), Math.round(yaw)]);
        const held = [...ghosts.values()].map(({piece, at, yaw, fits}) => [piece, at, yaw, fits]);
        const seen = JSON.stringify([millimetres(own.drawn), this.turn, places, held]);
        if (seen !== this.seen.bodies) this.wake();
        this.seen.bodies = seen;
        this.creatures.value = shown.filter(({isCreature}) => isCreature).length;
    }

    private poseOfCamera(): Matrix4 {
        const {position, quaternion} = this.stage.camera;
        return new Matrix4().compose(position, quaternion, new Vector3(1, 1, 1));
    }

    private draw(seconds: number): void {
        const site = this.site.peek();
        let isMoving = false;
        if (site && this.stage.level.peek() === site.level) {
            this.advance();
            isMoving = this.showPeople(Math.max(seconds, 0.001));
            this.aiming.update();
            const {preview} = site.hand;
            this.session.ghost = preview && {
                piece: preview.type,
                at: preview.at,
                yaw: preview.yaw,
                fits: !preview.objection,
            };
            isMoving = site.update(seconds) || isMoving;
        }
        const camera = this.poseOfCamera();
        isMoving ||= !camera.equals(this.seen.camera);
        this.seen.camera = camera;
        if (isMoving) return;
        this.sleep?.();
        this.sleep = undefined;
    }

    private showPeople(seconds: number): boolean {
        const {own, bodies, players, hello} = this.session;
        const {frame, follow, camera} = this.stage;
        if (!own || !bodies || !this.people) return false;
        follow.shoulder = FOLLOW.shoulder * Math.min(1, camera.aspect);
        follow.target.copy(frame.toStage(frame.raised(own.drawn, EYE_METRES)));

        const colour = colourOfUser(hello.peek()?.user ?? 0);
        const figure = this.people.show(OWN, {at: own.drawn, colour, turn: this.turn}, seconds);
        figure.visible = this.view.peek() === "god" || follow.gap > FOLLOW.hiddenWithin;
        for (const {id, at, yaw, isCreature} of bodies.shown.values()) {
            const look = {
                colour: colourOfUser(players.peek().get(id)?.user ?? 0),
                turn: frame.turn(yaw) + this.turnOfZero,
            };
            this.people.show(id, isCreature ? {at} : {at, ...look}, seconds);
        }
        return this.people.finish(seconds);
    }

    /** The player starts by facing the middle of the world, and a god view comes near enough to build. */
    private arrive(feet: Point): void {
        const {follow, orbit} = this.stage;
        const {
            frame,
            info: {min, max},
        } = this.site.peek()!.level;
        const {x, z} = frame.toStage(min).lerp(frame.toStage(max), 0.5).sub(frame.toStage(feet));
        const {distance, pitch} = FOLLOW;
        this.turn = Math.hypot(x, z) > 1 ? Math.atan2(-x, -z) : 0;
        Object.assign(follow, {distance, pitch, yaw: this.turn});
        if (this.view.peek() === "god" && orbit.distance > 2 * GOD.distance)
            orbit.glide({...GOD, target: frame.toStage(feet)});
        this.hasArrived = true;
    }
}
