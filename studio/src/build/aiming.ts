// Where the player points, and what taps and drags do. A mouse and a finger do the same, but that a mouse also points
// without pressing, so a finger's first tap only brings the ghost there.
import {signal} from "@preact/signals";
import {Ray, Vector3} from "three";
import type {Id, Point} from "voxspan";
import {isTouch} from "../shell/preferences";
import {type Drag, pixelsBetween, type Pointer, type Tool} from "../stage/gestures";
import {matrixOf, type Pose} from "./draw/models";
import {MARK_DEGREES} from "./draw/ring";
import type {Game} from "./game";
import type {Hand, Sight} from "./hand";
import {distance, mix, wrapYaw} from "./net/points";

interface Pixel {
    x: number;
    y: number;
}

const REACH_METRES = 20;
/** The core's limit on an aim, less a margin. */
const SIGHT_CELLS = 4000;
const HOLD_DEGREES = 3;
/** Pixels round a piece that count as it, for a finger. */
const FINGER_PIXELS = 12;
const FINGER_SPOTS = [0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1].flatMap((far) => [
    [far, 0],
    [0, far],
]);

export class Aiming implements Tool {
    /** The mouse turns the camera without a button. */
    readonly isLocked = signal(false);
    /** The mouse's, which the aim follows. */
    private pixel?: Pixel;
    /** Where a finger or a drag has left the aim. It stays there when the camera moves. */
    private parked?: Sight;
    private isDragging = false;

    constructor(private readonly game: Game) {}

    private get hand(): Hand | undefined {
        return this.game.site.peek()?.hand;
    }

    private get isWalking(): boolean {
        return this.game.view.peek() === "walk";
    }

    private get middle(): Pixel {
        const {canvas} = this.game.stage;
        return {x: canvas.clientWidth / 2, y: canvas.clientHeight / 2};
    }

    /** Tells the hand where the player points now. */
    update(): void {
        const {hand} = this;
        const pixel = this.isWalking ? this.middle : this.pixel;
        const parked = hand?.held.peek() && (this.isDragging || !pixel) ? this.parked : undefined;
        hand?.aim(parked ?? (pixel && this.sightAt(pixel)));
    }

    /** Takes a new piece in hand. Until the player points and turns, its ghost is in the middle and faces the camera. */
    take(type: string, yaw?: number): void {
        const {hand} = this;
        const {frame, camera} = this.game.stage;
        if (!hand) return;
        if (!hand.preview) this.parked = this.sightAt(this.middle);
        if (!hand.held.peek()) hand.yaw.value = yaw ?? wrapYaw(90 * Math.round(frame.yaw(camera.rotation.y) / 90));
        hand.take(type);
    }

    /** Takes the selected piece in hand. Until the player points, its ghost is where it stood. */
    pickUp(): void {
        const piece = this.hand?.selected.peek();
        this.parked = this.sightAt((piece && this.game.stage.project(piece.smooth)) ?? this.middle);
        this.hand?.pickUp();
    }

    put(): void {
        this.update();
        if (this.hand?.put() && isTouch.peek()) this.parked = undefined;
        this.game.wake();
    }

    hover(pointer: Pointer | null): void {
        if (!pointer && this.pixel && !this.isDragging) this.parked = this.sightAt(this.pixel);
        this.pixel = pointer ?? undefined;
        this.game.wake();
    }

    tap(pointer: Pointer): void {
        const {hand, isWalking} = this;
        if (!hand || (isWalking && !pointer.isTouch && this.lock())) return;
        this.pixel = pointer.isTouch ? undefined : pointer;
        if (!hand.held.peek()) {
            hand.select(this.pick(hand, pointer));
        } else if (isWalking || !pointer.isTouch || this.isOn(hand.preview, pointer)) {
            this.put();
        } else {
            this.parked = this.sightAt(pointer);
        }
        this.game.wake();
    }

    /** An owner goes to a spot of the ground. */
    doubleTap(pointer: Pointer): void {
        const {session, stage} = this.game;
        if (this.isWalking || this.hand?.held.peek() || this.hand?.selected.peek()) return;
        const at = session.hello.peek()?.role === "owner" && stage.pick(pointer)?.point;
        if (at) session.link.send({op: "teleport", at});
    }

    otherTap(): void {
        this.hand?.letGo();
    }

    drag(start: Pointer): Drag | undefined {
        const {hand} = this;
        if (!hand || this.isWalking || start.shift || !this.game.canBuild) return undefined;
        if ((hand.held.peek() && !start.isTouch) || this.isOnRing(start)) return this.turn();
        const {focus} = hand;
        if (!focus || !this.isOn(focus, start)) return undefined;
        if (hand.held.peek()) return this.carry(start, focus.at);
        hand.pickUp();
        return this.commit(this.carry(start, focus.at));
    }

    /** A drag of the ring. */
    turn(): Drag | undefined {
        const {hand} = this;
        this.update();
        const centre = hand?.focus?.at;
        if (!hand || !centre) return undefined;
        const isPlaced = !hand.held.peek();
        if (this.isWalking || this.pixel) this.parked = this.sightAt(this.isWalking ? this.middle : this.pixel!);
        if (isPlaced) hand.pickUp(true);
        const drag = this.track((pointer) => (hand.yaw.value = this.yawToward(centre, pointer) ?? hand.yaw.peek()));
        return isPlaced ? this.commit(drag) : drag;
    }

    /** A finger also finds a thin piece that is just beside its middle. */
    private pick(hand: Hand, {x, y, isTouch}: Pointer): Id | undefined {
        for (const [right, down] of isTouch ? FINGER_SPOTS : [[0, 0]]) {
            hand.aim(this.sightAt({x: x + right * FINGER_PIXELS, y: y + down * FINGER_PIXELS}));
            if (hand.hovered) break;
        }
        return hand.hovered;
    }

    /** False if the mouse is locked already, or cannot be. */
    private lock(): boolean {
        const {canvas} = this.game.stage;
        if (this.isLocked.peek() || !canvas.requestPointerLock) return false;
        // A browser refuses for a moment after Escape, and the next click asks again.
        Promise.resolve(canvas.requestPointerLock()).catch(() => {});
        return true;
    }

    /** The point `at` keeps its place beside the pointer, so that a finger does not hide it. */
    private carry(start: Pixel, at: Point): Drag {
        const origin = this.game.stage.project(at) ?? start;
        return this.track(
            ({x, y}) => (this.parked = this.sightAt({x: x + origin.x - start.x, y: y + origin.y - start.y})),
        );
    }

    private track(follow: (pointer: Pointer) => void): Drag {
        const end = (): void => void ((this.isDragging = false), this.game.wake());
        this.isDragging = true;
        return {move: (pointer) => (follow(pointer), this.game.wake()), end, cancel: end};
    }

    /** The selected piece is put where the drag ends. */
    private commit(drag: Drag): Drag {
        return {
            move: drag.move,
            end: (pointer) => (this.update(), this.hand?.putOrLetGo(), drag.end?.(pointer)),
            cancel: () => (this.hand?.letGo(), drag.cancel?.()),
        };
    }

    /** The yaw at which a piece's front faces the pointer. */
    private yawToward(centre: Point, pointer: Pixel): number | undefined {
        const {stage} = this.game;
        const point = stage.pickAtHeight(pointer, centre[stage.frame.up]);
        if (!point) return undefined;
        const {x, z} = stage.frame.toStage(point).sub(stage.frame.toStage(centre));
        const yaw = stage.frame.yaw(Math.atan2(x, z));
        const mark = Math.round(yaw / MARK_DEGREES) * MARK_DEGREES;
        return wrapYaw(Math.abs(yaw - mark) < HOLD_DEGREES ? mark : Math.round(yaw));
    }

    private isOnRing(pointer: Pointer): boolean {
        const {stage, site} = this.game;
        const {centre, knob} = site.peek()?.ring ?? {};
        const point = centre && stage.pickAtHeight(pointer, centre[stage.frame.up]);
        if (!point || !knob || this.isOn(this.hand?.focus, pointer)) return false;
        const nearest = stage.project(mix(centre, point, distance(centre, knob) / distance(centre, point)));
        return nearest !== null && pixelsBetween(nearest, pointer) < FINGER_PIXELS;
    }

    private isOn(pose: Pose | undefined, pointer: Pointer): boolean {
        const {stage, site} = this.game;
        const model = pose && site.peek()?.models.get(pose.type);
        if (!pose || !model) return false;
        const {from, to} = stage.rayAt(pointer);
        const inward = matrixOf(stage.frame, pose).invert();
        const [start, end] = [from, to].map((point) => stage.frame.toStage(point).applyMatrix4(inward));
        const margin = pointer.isTouch ? FINGER_PIXELS * stage.metresAPixel(stage.frame.toStage(pose.at)) : 0;
        const ray = new Ray(start, new Vector3().subVectors(end, start).normalize());
        return ray.intersectsBox(model.bounds.clone().expandByScalar(margin));
    }

    private sightAt(pixel: Pixel): Sight {
        const {stage} = this.game;
        const {from, to} = stage.rayAt(pixel, this.isWalking ? stage.follow.gap + REACH_METRES : undefined);
        const [length, most] = [distance(from, to), SIGHT_CELLS * (stage.level.peek()?.info.cell ?? 1)];
        if (length <= most) return {from, to};
        // Of a line that is too long, the part round what is seen there.
        const start = Math.max(0, Math.min((stage.pick(pixel)?.distance ?? 0) - most / 2, length - most));
        return {from: mix(from, to, start / length), to: mix(from, to, (start + most) / length)};
    }
}
