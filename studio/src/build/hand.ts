// What the player holds or has selected, what the rules say to it, and the edits that come of that.
import {batch, signal} from "@preact/signals";
import {
    BuildFlag,
    type Id,
    metreOf,
    type Outcome,
    type Piece,
    type Placing,
    type Point,
    refusalName,
    VoxspanError,
} from "voxspan";
import type {Pose} from "./draw/models";
import type {Link} from "./net/link";
import {wrapYaw} from "./net/points";
import type {Reply, Request} from "./net/protocol";
import type {Replica} from "./net/replica";

export interface Sight {
    from: Point;
    to: Point;
}

export interface Held {
    type: string;
    /** The placed piece that is being moved, if it is no new one. */
    moving?: Id;
}

/** Why something cannot be done: a rule's refusal or a failure, as in a reply. */
export type Objection = Pick<Reply, "refused" | "with" | "error" | "code">;

export interface Preview extends Pose {
    placing: Placing;
    objection?: Objection;
}

export interface HandListener {
    /** `Hand.poseOf` that piece is now another. `isPut` if the player has just put it there. */
    repose(id: Id, isPut?: boolean): void;
    object(objection: Objection): void;
}

const SNAP = {metres: 1, cells: 128};
const HISTORY_MAX = 64;

function poseOfPiece({type, smooth, yaw}: Outcome["piece"]): Pose {
    return {type: type ?? "", at: smooth, yaw};
}

function objectionTo({refusal, with: others}: Outcome): Objection | undefined {
    return refusal ? {refused: refusalName(refusal), with: others} : undefined;
}

export class Hand {
    readonly held = signal<Held | undefined>(undefined);
    readonly selected = signal<Piece | undefined>(undefined);
    readonly yaw = signal(0);
    /** That of the preview, which a socket may have turned. */
    readonly previewYaw = signal<number | undefined>(undefined);
    readonly snaps = signal(true);
    readonly forces = signal(false);
    /** That of the preview. It changes only when its words would. */
    readonly objection = signal<Objection | undefined>(undefined);
    /** The steps that this connection can take back, and take again. */
    readonly history = signal({undo: 0, redo: 0});
    preview?: Preview;
    /** The piece that an empty hand points at. */
    hovered?: Id;
    /** The piece that is being moved only turns, where it stands. */
    private isPinned = false;
    /** What the edits without a reply will come to, so that they show at once. New pieces have ids below 0. */
    private readonly pending = new Map<Id, Pose | undefined>();
    private lastPending = 0;

    constructor(
        private readonly replica: Replica,
        private readonly link: Link,
        private readonly listener: HandListener,
    ) {}

    /** The preview, or else the selected piece: what a drag moves or turns. */
    get focus(): Pose | undefined {
        const id = this.selected.peek()?.id;
        return this.held.peek() ? this.preview : id ? this.poseOf(id) : undefined;
    }

    /** Where a piece is to be drawn, if anywhere. */
    poseOf(id: Id): Pose | undefined {
        if (this.pending.has(id)) return this.pending.get(id);
        const piece = this.replica.pieces.get(id);
        return piece && id !== this.held.peek()?.moving ? poseOfPiece(piece) : undefined;
    }

    take(type: string): void {
        batch(() => {
            this.hold({type});
            this.selected.value = undefined;
        });
    }

    select(id: Id | undefined): void {
        this.selected.value = id === undefined ? undefined : this.replica.pieces.get(id);
    }

    /** Takes the selected piece in hand, to move it or only to turn it. */
    pickUp(isPinned = false): void {
        const piece = this.selected.peek();
        if (!piece) return;
        this.yaw.value = (this.pending.get(piece.id) ?? piece).yaw;
        this.hold({type: piece.type, moving: piece.id});
        this.isPinned = isPinned;
    }

    /** Empties the hand, or else drops the selection. */
    letGo(): void {
        if (this.held.peek()) this.hold(undefined);
        else this.select(undefined);
    }

    /** Turns what is held, or else the selected piece. */
    turnBy(degrees: number): void {
        const isHeld = this.held.peek() !== undefined;
        if (!isHeld && !this.selected.peek()) return;
        if (!isHeld) this.pickUp(true);
        this.yaw.value = wrapYaw(this.yaw.peek() + degrees);
        if (!isHeld) this.putOrLetGo();
    }

    /** Follows the replica after it has changed. */
    review(): void {
        const {moving} = this.held.peek() ?? {};
        if (moving && !this.replica.pieces.has(moving)) this.hold(undefined);
        const selected = this.selected.peek();
        if (selected && selected !== this.replica.pieces.get(selected.id)) this.select(selected.id);
    }

    /** Says where the player points, if anywhere. */
    aim(sight: Sight | undefined): void {
        const held = this.held.peek();
        let objection: Objection | undefined;
        this.preview = this.hovered = undefined;
        try {
            if (held) this.preview = this.tryOut(held, sight);
            else if (sight) this.hovered = this.replica.builder.pick(sight.from, sight.to)?.piece.id;
            objection = this.preview?.objection;
        } catch (error) {
            if (!(error instanceof VoxspanError)) throw error;
            if (held) objection = {error: error.message};
        }
        if (objection?.refused === "no_surface") this.preview = undefined;
        this.previewYaw.value = this.preview?.yaw;
        if (JSON.stringify(objection) !== JSON.stringify(this.objection.peek())) this.objection.value = objection;
    }

    /** Puts what is held where its preview is. False if the rules are against it. */
    put(): boolean {
        const [held, objection, {preview}] = [this.held.peek(), this.objection.peek(), this];
        if (objection) this.listener.object(objection);
        if (!held || !preview || objection) return false;
        const {at, yaw, snap, flags} = preview.placing;
        const placing = {at, yaw, snap, force: (flags & BuildFlag.force) !== 0};
        const pose = {type: held.type, at: preview.at, yaw: preview.yaw};
        if (held.moving) {
            void this.edit({op: "move_piece", id: held.moving, ...placing}, held.moving, pose);
            this.hold(undefined);
        } else if (![...this.pending.values()].some((other) => JSON.stringify(other) === JSON.stringify(pose))) {
            void this.edit({op: "place", piece: held.type, ...placing}, --this.lastPending, pose);
        }
        return true;
    }

    /** Ends a drag or a turn of the selected piece, which stays as it was if the rules are against it. */
    putOrLetGo(): void {
        if (this.isPinned) this.aim(undefined);
        if (!this.put()) this.letGo();
    }

    /** What the rules would say to removing the selected piece, and how many would fall with it. */
    foresee(): {objection?: Objection; falling: number} {
        const id = this.selected.peek()?.id;
        try {
            const outcome = id ? this.replica.builder.remove(id, BuildFlag.dryRun) : undefined;
            return {
                objection: outcome && objectionTo(outcome),
                falling: Math.max(0, (outcome?.changes.length ?? 0) - 1),
            };
        } catch (error) {
            if (error instanceof VoxspanError) return {objection: {error: error.message}, falling: 0};
            throw error;
        }
    }

    destroy(op: "remove" | "break"): void {
        const id = this.selected.peek()?.id;
        this.select(undefined);
        if (id) void this.edit({op, id});
    }

    async retrace(op: "undo" | "redo"): Promise<void> {
        const reply = await this.link.edit({op});
        const {undo, redo} = this.history.peek();
        const isDone = !this.complain(reply);
        // A stale step is dropped.
        const [taken, gained] = [Number(isDone || reply.refused === "stale"), Number(isDone)];
        this.history.value =
            op === "undo"
                ? {undo: Math.max(0, undo - taken), redo: redo + gained}
                : {undo: undo + gained, redo: Math.max(0, redo - taken)};
    }

    private hold(held: Held | undefined): void {
        const before = this.held.peek();
        this.held.value = held;
        this.isPinned = false;
        this.preview = this.objection.value = undefined;
        for (const id of [before?.moving, held?.moving]) if (id) this.listener.repose(id);
    }

    private tryOut({type, moving}: Held, sight: Sight | undefined): Preview | undefined {
        const {builder, world, pieces} = this.replica;
        const [yaw, flags] = [this.yaw.peek(), this.forces.peek() ? BuildFlag.force : 0];
        const describe = (outcome: Outcome, placing: Placing): Preview => ({
            ...poseOfPiece(outcome.piece),
            type,
            placing,
            objection: objectionTo(outcome),
        });
        if (moving && this.isPinned) {
            const placing = {at: this.pending.get(moving)?.at ?? pieces.get(moving)!.at, yaw, snap: 0, flags};
            return describe(builder.move(moving, {...placing, flags: flags | BuildFlag.dryRun}), placing);
        }
        if (!sight) return undefined;
        const snap = Math.min(SNAP.metres * metreOf(world.info.frame), SNAP.cells * world.info.cell);
        const outcome = builder.aim({type, moving, ...sight, yaw, flags, snap: this.snaps.peek() ? snap : 0});
        return describe(outcome, outcome.placing);
    }

    /** Until the reply, piece `id` is shown at `pose`. */
    private async edit(request: Request, id?: Id, pose?: Pose): Promise<void> {
        const isShown = id !== undefined && this.link.isOnline;
        if (isShown) {
            this.pending.set(id, pose);
            this.listener.repose(id, true);
        }
        const reply = await this.link.edit(request);
        if (isShown && this.pending.get(id) === pose) {
            this.pending.delete(id);
            this.listener.repose(id);
        }
        if (this.complain(reply) || reply.repeated) return;
        this.history.value = {undo: Math.min(this.history.peek().undo + 1, HISTORY_MAX), redo: 0};
    }

    private complain(reply: Reply): boolean {
        const hasFailed = reply.refused !== undefined || reply.error !== undefined;
        if (hasFailed) this.listener.object(reply);
        return hasFailed;
    }
}
