import {signal} from "@preact/signals";
import {shellWords} from "../shell/words";

const RETRY_MILLISECONDS = 1000;
const UNAUTHORIZED = 401;

/** A request that failed. `code` is the program's, or "offline". */
export class RequestError extends Error {
    constructor(
        message: string,
        readonly code?: string,
    ) {
        super(message);
    }
}

interface Waiting {
    resolve(reply: object): void;
    reject(error: Error): void;
}

/** The socket to `voxspan studio`. It connects again by itself. */
export class Line {
    /** Undefined until the first attempt has ended. */
    readonly isConnected = signal<boolean | undefined>(undefined);
    /** The program answers, but not to this token, as after it was started again. */
    readonly isRefused = signal(false);
    private socket!: WebSocket;
    private readonly waiting = new Map<number, Waiting>();
    private tags = 0;

    constructor(
        private readonly token: string,
        private readonly hear: (event: {event: string}) => void,
    ) {
        this.connect();
    }

    /** Fails with a `RequestError`. */
    request<Reply>(request: {op: string; [key: string]: unknown}): Promise<Reply> {
        return new Promise((resolve, reject) => {
            if (this.socket.readyState !== WebSocket.OPEN) throw offline();
            this.waiting.set(++this.tags, {resolve: resolve as Waiting["resolve"], reject});
            this.socket.send(JSON.stringify({...request, tag: this.tags}));
        });
    }

    /** Likewise. */
    async download(route: "world" | "catalog" | "mesh", hash: string): Promise<Uint8Array> {
        const response = await this.get(route, hash);
        if (!response) throw offline();
        if (!response.ok) throw new RequestError(await response.text());
        return new Uint8Array(await response.arrayBuffer());
    }

    private get(route: string, hash: string): Promise<Response | null> {
        return fetch(`/${route}?${new URLSearchParams({hash, token: this.token})}`).catch(() => null);
    }

    /** A socket does not say why it was closed. */
    private async retry(): Promise<void> {
        this.isRefused.value = (await this.get("world", ""))?.status === UNAUTHORIZED;
        if (!this.isRefused.value) setTimeout(() => this.connect(), RETRY_MILLISECONDS);
    }

    private connect(): void {
        this.socket = new WebSocket(`ws://${location.host}/ws?${new URLSearchParams({token: this.token})}`);
        this.socket.onopen = () => (this.isConnected.value = true);
        this.socket.onmessage = ({data}) => this.receive(JSON.parse(data));
        this.socket.onclose = () => {
            this.isConnected.value = false;
            for (const {reject} of this.waiting.values()) reject(offline());
            this.waiting.clear();
            void this.retry();
        };
    }

    private receive(message: {event?: string; tag: number; error?: string; code?: string}): void {
        if (message.event) return this.hear({...message, event: message.event});
        const waiting = this.waiting.get(message.tag);
        this.waiting.delete(message.tag);
        if (message.error) waiting?.reject(new RequestError(message.error, message.code));
        else waiting?.resolve(message);
    }
}

const offline = (): RequestError => new RequestError(shellWords.offline, "offline");
