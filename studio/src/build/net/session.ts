// One player's time on a server: the replica, the character and the others, kept up over any number of sockets.
// Nothing in this folder touches a page.
import {signal} from "@preact/signals";
import {metreOf, type Point, VoxspanError} from "voxspan";
import {Bodies} from "./bodies";
import {Link, type LinkListener, type LinkOptions} from "./link";
import {Prediction} from "./prediction";
import * as protocol from "./protocol";
import type {Edit, Ghost, Hello, Player, ServerEvent, State} from "./protocol";
import {type Difference, Replica} from "./replica";

/** What the player wants now. */
export interface Intent {
    /** A velocity, in the world's frame. */
    wish: Point;
    /** A sum of `Button`. */
    buttons: number;
    yaw: number;
}

export interface SessionOptions extends LinkOptions {
    /** Asked once a tick. */
    intend(): Intent;
    /** The replica has changed: by `edit`, or else by catching up. */
    onChange?(difference: Difference, edit?: Edit): void;
}

export class Session implements LinkListener {
    readonly link: Link;
    readonly hello = signal<Hello | undefined>(undefined);
    /** There is another whenever the server comes back with another world or catalog. */
    readonly replica = signal<Replica | undefined>(undefined);
    /** The others in the instance, near or far. */
    readonly players = signal<ReadonlyMap<number, Player>>(new Map());
    /** Those of the others, by player, with the seconds since each was heard of. */
    readonly ghosts = new Map<number, Ghost & {age: number}>();
    /** This player's own, for the others to see. */
    ghost?: Ghost;
    /** There is none until the first state. */
    own?: Prediction;
    bodies?: Bodies;
    /** How often the replica has had to be loaded anew. */
    drifts = 0;
    /** The player's number when it last joined. The server may not know yet that that socket is dead. */
    private joinedAs?: number;
    private ghostSent = "";
    private isSyncing = false;
    /** Nothing of the replica can be built on, so the next sync asks for all of it. */
    private hasDrifted = false;
    private hasState = false;

    constructor(
        address: string,
        private readonly options: SessionOptions,
    ) {
        this.link = new Link(new URL(address), this, options);
    }

    /** Call it often, whether or not anything is drawn: the server expects an input each tick. */
    advance(seconds: number): void {
        const replica = this.replica.peek();
        if (!replica || !this.own || !this.bodies) return;
        const isLive = this.hasState && this.link.isOnline;
        this.own.advance(isLive ? seconds : 0, (sequence) => {
            const {wish, buttons, yaw} = this.options.intend();
            const input = replica.profile.input(wish, buttons);
            this.link.sendInput(protocol.encodeInput(input, sequence, yaw));
            this.shareGhost();
            return input;
        });
        this.bodies.advance(seconds);
        for (const [player, ghost] of this.ghosts)
            if ((ghost.age += seconds) > protocol.GHOST_SECONDS) this.ghosts.delete(player);
    }

    close(): void {
        this.link.end("closed");
        this.replace(undefined);
    }

    async greeted(hello: Hello, lost: AbortSignal): Promise<void> {
        this.isSyncing = true;
        if (!this.replica.peek()?.serves(hello)) {
            const routes = hello.catalog ? ["world", "catalog"] : ["world"];
            const files = await Promise.all(routes.map((route) => this.link.download(route, {}, lost))).catch(() => {});
            if (lost.aborted) return;
            if (!files) return this.link.drop();
            if (!this.attempt(() => this.replace(new Replica(files[0], files[1])))) return;
        }
        const replica = this.replica.peek();
        // The server may have restarted between the hello and the files.
        if (!replica?.serves(hello)) return this.link.drop();
        if (!this.attempt(() => replica.takeRules(hello))) return;
        this.hello.value = hello;
        this.bodies = new Bodies(hello.tick_rate, metreOf(replica.world.info.frame));
        this.sync(replica, () => this.join());
    }

    heard(event: Exclude<ServerEvent, Hello>): void {
        if (event.event === "edit") {
            if (!this.isSyncing) this.takeEdit(event);
        } else if (event.event === "ghost") {
            if (event.piece === undefined) this.ghosts.delete(event.player);
            else this.ghosts.set(event.player, {...event, age: 0});
        } else if (event.event === "joined" || event.event === "left") {
            const players = new Map(this.players.peek());
            if (event.event === "joined") players.set(event.player, event);
            else players.delete(event.player);
            this.ghosts.delete(event.player);
            this.players.value = players;
        }
    }

    received(bytes: Uint8Array): void {
        const replica = this.replica.peek();
        if (!replica) return;
        if (bytes[0] === protocol.STATE) return this.takeState(replica, protocol.decodeState(bytes));
        if (bytes[0] === protocol.SAVE) this.hasDrifted = !succeeds(() => replica.load(bytes.subarray(1)));
        if (bytes[0] === protocol.DELTAS)
            for (const delta of protocol.splitDeltas(bytes)) this.hasDrifted ||= !succeeds(() => replica.apply(delta));
    }

    lost(): void {
        this.hasState = false;
        this.ghostSent = "";
        this.ghosts.clear();
    }

    /** What the core refuses here it would refuse again, so the session ends. */
    private attempt(work: () => void): boolean {
        try {
            work();
            return true;
        } catch (error) {
            this.link.end("failure", error instanceof Error ? error.message : String(error));
            return false;
        }
    }

    private replace(replica: Replica | undefined): void {
        const old = this.replica.peek();
        this.own = undefined;
        this.replica.value = replica;
        old?.dispose();
    }

    private sync(replica: Replica, then?: () => void): void {
        const isWhole = this.hasDrifted || replica.revision === 0;
        this.isSyncing = true;
        this.link.send<{hash: string}>({op: "sync", revision: isWhole ? undefined : replica.revision}, (reply) => {
            if (reply.error) return this.link.drop();
            if (this.hasDrifted || reply.hash !== replica.instance.hash)
                return isWhole ? this.link.end("mismatch") : this.resync(replica, then);
            this.isSyncing = false;
            this.options.onChange?.(replica.review());
            then?.();
        });
    }

    private resync(replica: Replica, then?: () => void): void {
        this.drifts++;
        this.hasDrifted = true;
        this.sync(replica, then);
    }

    private join(): void {
        this.link.send<{players: Player[]}>({op: "join", replaces: this.joinedAs}, ({players}) => {
            if (!players) return this.link.drop();
            this.joinedAs = this.hello.peek()?.player;
            this.players.value = new Map(players.map((player) => [player.player, player]));
            this.link.proceed();
        });
    }

    private takeEdit(edit: Edit): void {
        const replica = this.replica.peek();
        if (!replica) return;
        if (!succeeds(() => replica.apply(protocol.decodeDelta(edit))) || replica.instance.hash !== edit.hash)
            return this.resync(replica);
        this.own?.replay();
        this.options.onChange?.(replica.review(listTouched(replica, edit)), edit);
    }

    private takeState(replica: Replica, state: State): void {
        const {player, tick_rate} = this.hello.peek()!;
        if (!this.own) this.own = new Prediction(replica, tick_rate, state);
        else if (this.hasState) this.own.reconcile(state);
        else this.own.restart(state);
        this.hasState = true;
        this.bodies?.take(state);
        const others = state.bodies.map(({id, at}) => [id, at] as const);
        replica.placeBodies(new Map([...others, [player, this.own.character.point(replica.profile)]]));
    }

    private shareGhost(): void {
        const ghost = this.ghost ? JSON.stringify(this.ghost) : "";
        if (ghost === this.ghostSent || this.hello.peek()?.role === "visitor") return;
        this.ghostSent = ghost;
        this.link.send({op: "ghost", ...this.ghost});
    }
}

/** The objects that an edit has changed, if its event names them all. */
function listTouched({pieces, instance}: Replica, {id, changes}: Edit): number[] | undefined {
    if (changes) return changes.map((change) => change.id);
    return id && !pieces.has(id) && !instance.piece(id) ? [id] : undefined;
}

function succeeds(work: () => void): boolean {
    try {
        work();
        return true;
    } catch (error) {
        if (error instanceof VoxspanError) return false;
        throw error;
    }
}
