// A bad line between a client and a server on loopback.
import {once} from "node:events";
import {type AddressInfo, connect, createServer, type Socket} from "node:net";
import {atEnd, type Owner} from "../support/cleanup";

export interface Delay {
    /** Added in each direction. */
    milliseconds: number;
    /** Each chunk is held for up to so much more or less, but never overtakes another. */
    jitter: number;
}

export class Proxy {
    /** What is sent in a direction that is cut is lost, and neither end is told. */
    readonly cut = {toServer: false, toClient: false};
    /** While it is true, new connections are dropped at once. */
    refusing = false;
    /** When each connection came, by `performance.now`. */
    readonly arrivals: number[] = [];
    private readonly sockets = new Set<Socket>();
    private readonly server = createServer({noDelay: true}, (client) => this.accept(client));
    private readonly stranded = new Set<Socket>();
    private gate = Promise.resolve();
    private seed = 1;
    release = () => {};

    private constructor(
        /** The server's address. It may be changed, to stand for a server that has restarted. */
        public target: string,
        private readonly delay: Delay,
    ) {}

    /** It runs until the test ends. */
    static async start(test: Owner, target: string, delay: Delay = {milliseconds: 0, jitter: 0}): Promise<Proxy> {
        const proxy = new Proxy(target, delay);
        await once(proxy.server.listen(0, "127.0.0.1"), "listening");
        atEnd(test, () => proxy.close());
        return proxy;
    }

    /** The target's, token and all, by way of this proxy. */
    get address(): string {
        const url = new URL(this.target);
        url.port = String((this.server.address() as AddressInfo).port);
        return url.href;
    }

    /** Ends every connection, and mends what was cut. */
    drop(): void {
        for (const socket of this.sockets) socket.destroy();
        this.cut.toServer = this.cut.toClient = false;
    }

    /** The connections that there are carry nothing more, not even their ends, as when a phone changes its network. */
    strand(): void {
        for (const socket of this.sockets) this.stranded.add(socket);
    }

    /** Nothing gets through until `release`, and nothing is lost. */
    hold(): void {
        this.gate = new Promise((resolve) => (this.release = resolve));
    }

    close(): void {
        this.server.close();
        this.drop();
    }

    private accept(client: Socket): void {
        this.arrivals.push(performance.now());
        if (this.refusing) return void client.destroy();
        const server = connect({host: "127.0.0.1", port: Number(new URL(this.target).port), noDelay: true});
        this.carry(client, server, "toServer");
        this.carry(server, client, "toClient");
    }

    private carry(from: Socket, to: Socket, direction: keyof Proxy["cut"]): void {
        let line = Promise.resolve();
        const later = (deliver: () => void) => {
            if (this.stranded.has(from)) return;
            const gate = this.gate;
            const held = new Promise((resolve) => setTimeout(resolve, this.drawDelay()));
            line = line.then(() => Promise.all([held, gate])).then(deliver);
        };
        this.sockets.add(from);
        from.on("error", () => {});
        from.on("data", (bytes) => this.cut[direction] || later(() => to.write(bytes)));
        from.on("close", () => {
            this.sockets.delete(from);
            later(() => to.end());
        });
    }

    private drawDelay(): number {
        this.seed = (this.seed * 48271) % 2147483647;
        return this.delay.milliseconds + this.delay.jitter * (this.seed / 2 ** 30 - 1);
    }
}
