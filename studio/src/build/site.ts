// All that is drawn of one replica, and the hand that builds in it.
import {signal} from "@preact/signals";
import {Group, Vector3} from "three";
import {type Id, type ObjectDef, type Point, Query, Role} from "voxspan";
import {toast} from "../shell/messages";
import {release} from "../stage/hooks";
import {Level} from "../stage/level";

import type {Stage} from "../stage/stage";
import {FITS, Ghosts, type Look, REFUSED} from "./draw/ghosts";
import {Models} from "./draw/models";
import {colourOfUser} from "./draw/people";
import {Pieces} from "./draw/pieces";
import {Ring} from "./draw/ring";
import {Wrecks} from "./draw/wrecks";
import {Hand} from "./hand";
import type {Change, Edit} from "./net/protocol";
import type {Difference, Replica} from "./net/replica";
import type {Session} from "./net/session";
import {explain, words} from "./words";

const OWN_GHOST = "own";
const SELECTED = 0x1fa8ff;
const IN_THE_WAY = 0xffc233;
const FALL_METRES_MAX = 40;
const COLLIDERS_SHOWN_MAX = 16;
const tint = (colour: number, opacity: number): Look => ({colour, opacity, lag: 0});

export class Site extends Group {
    readonly level: Level;
    readonly hand: Hand;
    readonly models: Models;
    readonly pieces: Pieces;
    readonly wrecks: Wrecks;
    readonly ring: Ring;
    /** It changes with the replica. */
    readonly revision = signal(0);
    private readonly ghosts: Ghosts;
    /** Broken forms that are left out until their animation has come to rest. */
    private readonly unborn = new Set<Id>();
    private hasCaughtUp = false;

    /** `wake` asks for `update` to be called. */
    constructor(
        private readonly stage: Stage,
        private readonly session: Session,
        readonly replica: Replica,
        private readonly wake: () => void,
    ) {
        super();
        this.level = new Level(replica.world.hold());
        this.level.query.use(replica.instance);
        this.level.drawn = new Query(replica.land);
        const {frame} = this.level;
        this.models = new Models(replica, frame, {
            download: (name) => session.link.downloadAsset(name),
            onLoad: wake,
            onFault: () => toast(words.modelFault, "warning"),
        });
        this.hand = new Hand(replica, session.link, {
            repose: (id, isPut) => this.repose(id, isPut),
            object: (objection) => toast(explain(objection, replica), "warning"),
        });
        this.pieces = new Pieces(this.models, frame);
        this.wrecks = new Wrecks(frame);
        this.ghosts = new Ghosts(this.models, frame);
        this.ring = new Ring(frame);
        this.add(this.pieces, this.wrecks, this.ghosts, this.ring);
    }

    /** Shows what has changed in the replica. */
    follow({pieces, shapes}: Difference, edit?: Edit): void {
        // A hidden page draws no frames, and would play it all on coming back.
        const changes = document.hidden ? [] : (edit?.changes ?? []);
        const wasForeseen =
            edit?.player === this.session.hello.peek()?.player && /^(place|move_piece)$/.test(edit?.op ?? "");
        changes.forEach((change, index) => {
            if (change.change !== "placed" && change.change !== "moved") this.wreck(change, changes[index + 1]);
            else if (!wasForeseen && changes[index - 1]?.change !== "broke") this.pieces.land(change.id);
        });
        this.hand.review();
        for (const id of pieces) this.repose(id);
        if (this.hasCaughtUp) for (const shape of shapes) this.redrawLand(shape);
        else this.stage.show(this.level);
        this.hasCaughtUp = true;
        this.revision.value++;
        this.wake();
    }

    /** True while something moves. */
    update(seconds: number): boolean {
        this.showHand(seconds);
        for (const [player, {piece, at, yaw, fits}] of this.session.ghosts) {
            const colour = fits ? colourOfUser(this.session.players.peek().get(player)?.user ?? 0) : REFUSED;
            this.ghosts.show(`player ${player}`, {type: piece, at, yaw}, {colour, opacity: 0.45, lag: 0.1}, seconds);
        }
        this.pieces.slice(this.stage.terrain.slice.peek());
        return [this.wrecks.update(seconds), this.pieces.update(seconds), this.ghosts.finish()].includes(true);
    }

    override dispose(): void {
        if (this.stage.level.peek() === this.level) this.stage.show(undefined);
        this.removeFromParent();
        release(this.ring);
        for (const each of [this.pieces, this.wrecks, this.ghosts, this.models, this.level.drawn, this.level])
            each.dispose();
    }

    private repose(id: Id, isPut = false): void {
        this.pieces.set(id, this.unborn.has(id) ? undefined : this.hand.poseOf(id));
        if (isPut && id < 0) this.pieces.land(id);
        this.wake();
    }

    private showHand(seconds: number): void {
        const {hand, ghosts} = this;
        const {preview} = hand;
        const selected = hand.held.peek() ? undefined : hand.selected.peek();
        const highlight = (id: Id | undefined, look: Look): void => {
            const pose = id && this.pieces.get(id);
            if (pose) ghosts.show(`piece ${id}`, pose, look, seconds);
        };
        highlight(hand.hovered, tint(0xffffff, 0.2));
        highlight(selected?.id, tint(SELECTED, 0.6));
        for (const id of preview?.objection?.with?.slice(0, COLLIDERS_SHOWN_MAX) ?? [])
            highlight(id, tint(IN_THE_WAY, 0.7));
        if (preview)
            ghosts.show(
                OWN_GHOST,
                preview,
                {colour: preview.objection ? REFUSED : FITS, opacity: 0.82, lag: 0.045},
                seconds,
            );

        const turned = preview ? ghosts.poseOf(OWN_GHOST) : hand.focus;
        const model = turned && this.session.hello.peek()?.role !== "visitor" && this.models.get(turned.type);
        if (turned && model) this.ring.show(turned.at, turned.yaw, model);
        else this.ring.hide();
    }

    /** `next` is the change after it, which for one that broke places its broken form. */
    private wreck({change, piece, smooth, yaw, animation}: Change, next?: Change): void {
        const model = this.models.get(piece);
        if (!model) return;
        const heap = change === "broke" ? next?.id : undefined;
        const isPlayed = this.wrecks.start({
            pose: {type: piece, at: smooth, yaw},
            model,
            isViolent: change !== "removed",
            animation: change !== "removed" && animation ? this.models.animation(animation) : undefined,
            drop: change === "fell" ? this.measureDrop(this.level.frame.raised(smooth, model.bounds.min.y)) : 0,
            onRest: heap ? () => (this.unborn.delete(heap), this.repose(heap)) : undefined,
        });
        if (heap && isPlayed) this.unborn.add(heap);
    }

    private measureDrop(from: Point): number {
        const {up, metre} = this.level.frame;
        const floor = this.replica.query.floorBelow(this.level.frame.raised(from, 0.05));
        return Math.max(0, Math.min(floor ? (from[up] - floor.point[up]) / metre : Infinity, FALL_METRES_MAX));
    }

    private redrawLand({role, min, max}: ObjectDef): void {
        if (role === Role.link || role === Role.linkGate) return;
        // Whatever its yaw, it lies within the ball round its box.
        const [least, most] = [new Vector3(...min), new Vector3(...max)];
        const [middle, radius] = [least.clone().lerp(most, 0.5), least.distanceTo(most) / 2];
        this.stage.terrain.refresh(middle.clone().subScalar(radius).toArray(), middle.addScalar(radius).toArray());
    }
}
