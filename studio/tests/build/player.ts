// The game's own client, without a page.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import type {TestContext} from "node:test";
import {setTimeout as pause} from "node:timers/promises";
import {loadVoxspan, type Point} from "voxspan";
import Socket from "ws";
import type {LinkOptions} from "../../src/build/net/link";
import type {Reply, Request, Role} from "../../src/build/net/protocol";
import type {Difference, Replica} from "../../src/build/net/replica";
import {type Intent, Session} from "../../src/build/net/session";
import {atEnd} from "../support/cleanup";
import {withToken} from "./yard";

export const FRAME_SECONDS = 1 / 60;
const INPUTS_WAITING_MAX = 10;

export async function until(condition: () => unknown): Promise<void> {
    for (const end = Date.now() + 60_000; !condition(); await pause(5))
        assert.ok(Date.now() < end, `never: ${String(condition)}`);
}

export class Player {
    readonly session: Session;
    intent: Intent = {wish: [0, 0, 0], buttons: 0, yaw: 0};
    readonly differences: Difference[] = [];
    /** Where its feet were drawn, frame by frame. */
    readonly trail: Point[] = [];
    onFrame?: () => void;
    isPaused = false;
    /** Its clock waits while the machine stalls, so that the server never has more inputs than it keeps. */
    waitsForServer = true;

    private constructor(
        test: TestContext,
        readonly address: string,
        options: LinkOptions,
    ) {
        this.session = new Session(address, {
            WebSocket: Socket as unknown as typeof WebSocket,
            silenceMilliseconds: 60_000,
            intend: () => this.intent,
            onChange: (difference) => this.differences.push(difference),
            ...options,
        });
        const frames = setInterval(() => this.frame(), 1000 * FRAME_SECONDS);
        atEnd(test, () => {
            clearInterval(frames);
            this.session.close();
        });
    }

    static async connect(test: TestContext, address: string, options: LinkOptions = {}): Promise<Player> {
        await loadVoxspan(readFileSync("build-web/voxspan.wasm"));
        return new Player(test, address, options);
    }

    static async join(test: TestContext, address: string, options?: LinkOptions): Promise<Player> {
        const player = await Player.connect(test, address, options);
        await until(() => player.status.state === "online" && player.session.own);
        return player;
    }

    get status() {
        return this.session.link.status.value;
    }

    get replica(): Replica {
        return this.session.replica.value!;
    }

    get feet(): Point {
        return this.session.own!.character.point(this.replica.profile);
    }

    /** It must succeed. */
    async ask<Keys>(request: Request): Promise<Reply<Keys>> {
        const reply = await this.session.link.ask<Keys>(request);
        assert.equal(reply.error ?? reply.refused, undefined);
        return reply;
    }

    async invite(role: Role, name: string): Promise<string> {
        return withToken(this.address, (await this.ask<{token: string}>({op: "grant", role, name})).token);
    }

    async assertInStep(): Promise<void> {
        const {hash} = await this.ask<{hash: string}>({op: "hash"});
        assert.equal(this.replica.instance.hash, hash);
    }

    private frame(): void {
        const {own, link} = this.session;
        if (!own || this.isPaused) return;
        if (this.waitsForServer && link.isOnline && own.unconfirmed >= INPUTS_WAITING_MAX) return;
        this.session.advance(FRAME_SECONDS);
        this.trail.push(own.drawn);
        this.onFrame?.();
    }
}
