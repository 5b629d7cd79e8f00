// The connection to a server, which outlasts its sockets: it opens another when one drops, and sends the edits that
// have no reply again under their keys.
import {signal} from "@preact/signals";
import {type Hello, PROTOCOL, type Reply, type Request, type ServerEvent} from "./protocol";

/** Why a link has given up. */
export type Ending = "token" | "version" | "mismatch" | "failure" | "closed";

export type Status = {state: "connecting" | "online" | "resuming"} | {state: "ended"; cause: Ending; detail?: string};

export interface LinkListener {
    /** A socket has opened. Edits wait until the listener has caught up, and calls `proceed`. */
    greeted(hello: Hello, lost: AbortSignal): void;
    heard(event: Exclude<ServerEvent, Hello>): void;
    received(bytes: Uint8Array): void;
    lost(): void;
}

export interface LinkOptions {
    /** Where there is no global one, as in Node. */
    WebSocket?: typeof WebSocket;
    /** A player gets a state each tick, so this long a silence means that the connection is dead. */
    silenceMilliseconds?: number;
}

interface Asked {
    request: Request;
    answer: (reply: Reply) => void;
}

const OFFLINE: Reply = {error: "there is no connection", code: "offline"};
const TOKEN_REVOKED = 1008;
const PAUSE_MILLISECONDS = {first: 250, longest: 8000};
const ASSET_PAUSE_MILLISECONDS = 1000;
const SILENT_BEATS = 5;
/** A large save on a slow line is a silence too. */
const SILENT_BEATS_CATCHING_UP = 60;

export class Link {
    readonly status = signal<Status>({state: "connecting"});
    private socket?: WebSocket;
    private life = new AbortController();
    private readonly asked = new Map<number, Asked>();
    /** Edits whose socket dropped before their reply came, oldest first. */
    private unanswered: Asked[] = [];
    private readonly keyPrefix = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}-`;
    private lastTag = 0;
    private failures = 0;
    private retry?: ReturnType<typeof setTimeout>;
    private silentBeats = 0;
    private readonly beat: ReturnType<typeof setInterval>;

    /** `address` is as `voxspan serve` prints it, with its token. */
    constructor(
        private readonly address: URL,
        private readonly listener: LinkListener,
        private readonly options: LinkOptions = {},
    ) {
        // Beats are counted instead of time, so that a page which was busy or asleep does not blame the server.
        this.beat = setInterval(() => this.checkSilence(), (options.silenceMilliseconds ?? 5000) / SILENT_BEATS);
        this.open();
    }

    get isOnline(): boolean {
        return this.status.value.state === "online";
    }

    /** One of the server's routes, with this link's token unless `query` has another. */
    locate(route: string, query: Record<string, string> = {}): URL {
        const url = new URL(route, this.address);
        url.search = new URLSearchParams({token: this.address.searchParams.get("token") ?? "", ...query}).toString();
        return url;
    }

    async download(route: string, query?: Record<string, string>, signal?: AbortSignal): Promise<Uint8Array> {
        const response = await fetch(this.locate(route, query), {signal});
        if (!response.ok) throw new Error(`${route}: ${(await response.text()).trim()}`);
        return new Uint8Array(await response.arrayBuffer());
    }

    /** A file that the catalog names. If the line is down, it is asked for again once that is back. */
    async downloadAsset(name: string): Promise<Uint8Array> {
        for (let tries = 1; ; tries++) {
            try {
                return await this.download("asset", {name});
            } catch (error) {
                const isLineDown =
                    error instanceof TypeError && (tries === 1 || this.status.peek().state === "resuming");
                if (!isLineDown) throw error;
            }
            await new Promise((resolve) => setTimeout(resolve, ASSET_PAUSE_MILLISECONDS));
        }
    }

    /** `answer` is called in the order of the messages, which a promise would not keep. */
    send<Keys>(request: Request, answer: (reply: Reply<Keys>) => void = () => {}): void {
        const asked = {request, answer: answer as Asked["answer"]};
        if (!this.socket || this.socket.readyState === this.socket.CONNECTING) return asked.answer(OFFLINE);
        this.asked.set(++this.lastTag, asked);
        this.socket.send(JSON.stringify({...request, tag: this.lastTag}));
    }

    ask<Keys>(request: Request): Promise<Reply<Keys>> {
        return new Promise((resolve) => this.send<Keys>(request, resolve));
    }

    /** An edit that is sent is made at most once, and gets its reply however often the socket drops. */
    edit<Keys>(request: Request): Promise<Reply<Keys>> {
        if (!this.isOnline) return Promise.resolve(OFFLINE as Reply<Keys>);
        return this.ask({...request, key: this.keyPrefix + (this.lastTag + 1)});
    }

    sendInput(bytes: Uint8Array): void {
        if (this.isOnline) this.socket?.send(bytes);
    }

    proceed(): void {
        this.failures = 0;
        for (const {request, answer} of this.unanswered.splice(0)) this.send(request, answer);
        this.status.value = {state: "online"};
    }

    /** Gives the socket up, and opens another after a pause that grows with each failure. */
    drop(): void {
        if (!this.socket) return;
        this.release();
        if (this.isOnline) this.status.value = {state: "resuming"};
        const pause = Math.min(PAUSE_MILLISECONDS.first * 2 ** this.failures++, PAUSE_MILLISECONDS.longest);
        // The chance keeps the players of a restarted server from all coming back at once.
        this.retry = setTimeout(() => this.open(), pause * (0.5 + Math.random() / 2));
    }

    /** Cuts that pause short. */
    retryNow(): void {
        if (!this.socket && this.status.value.state !== "ended") this.open();
    }

    end(cause: Ending, detail?: string): void {
        if (this.status.value.state === "ended") return;
        clearTimeout(this.retry);
        clearInterval(this.beat);
        this.release();
        this.status.value = {state: "ended", cause, detail};
        for (const {answer} of this.unanswered.splice(0)) answer(OFFLINE);
    }

    private open(): void {
        clearTimeout(this.retry);
        const url = this.locate("ws");
        url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
        const socket = (this.socket = new (this.options.WebSocket ?? WebSocket)(url));
        let hasSpoken = false;
        this.life = new AbortController();
        this.silentBeats = 0;
        socket.binaryType = "arraybuffer";
        socket.onerror = () => {}; // A close follows.
        socket.onmessage = ({data}: MessageEvent<string | ArrayBuffer>) => {
            if (socket !== this.socket) return;
            hasSpoken = true;
            this.silentBeats = 0;
            if (typeof data === "string") this.read(JSON.parse(data));
            else this.listener.received(new Uint8Array(data));
        };
        socket.onclose = ({code}) => {
            if (socket !== this.socket) return;
            if (code === TOKEN_REVOKED) return this.end("token");
            this.drop();
            if (!hasSpoken) void this.checkToken();
        };
    }

    /** A page is not told why an upgrade failed, so it asks a plain route. */
    private async checkToken(): Promise<void> {
        const response = await fetch(this.locate("world"), {method: "HEAD"}).catch(() => undefined);
        if (response?.status === 401) this.end("token");
    }

    private checkSilence(): void {
        if (++this.silentBeats > (this.isOnline ? SILENT_BEATS : SILENT_BEATS_CATCHING_UP)) this.drop();
    }

    private read(message: ServerEvent | (Reply & {event?: undefined; tag: number})): void {
        if (message.event === undefined) {
            const asked = this.asked.get(message.tag);
            this.asked.delete(message.tag);
            asked?.answer(message);
        } else if (message.event !== "hello") {
            this.listener.heard(message);
        } else if (message.protocol === PROTOCOL) {
            this.listener.greeted(message, this.life.signal);
        } else {
            this.end("version");
        }
    }

    private release(): void {
        const socket = this.socket;
        if (!socket) return;
        this.socket = undefined;
        this.life.abort();
        socket.close();
        const waiting = [...this.asked.values()];
        this.asked.clear();
        for (const asked of waiting) {
            if (asked.request.key) this.unanswered.push(asked);
            else asked.answer(OFFLINE);
        }
        this.listener.lost();
    }
}
