// Calls from the page to an object in a worker. They are answered in order.

interface Call {
    method: string;
    values: unknown[];
}

interface Answer {
    result?: unknown;
    fault?: string;
}

type Methods<Served> = {
    [Name in keyof Served]: Served[Name] extends (...values: infer Values) => infer Result
        ? (...values: Values) => Promise<Result>
        : never;
};

/** `role` is a key of the table in main.ts. */
export function startWorker<Served>(role: string): Methods<Served> {
    const worker = new Worker("worker.js", {type: "module", name: role});
    const waiting: ((answer: Answer) => void)[] = [];
    let fault: string | undefined;
    worker.onmessage = ({data}: MessageEvent<Answer>) => waiting.shift()!(data);
    worker.onerror = ({message}) => {
        fault = message || `the ${role} worker cannot start`;
        for (const answer of waiting.splice(0)) answer({fault});
    };
    const call = (message: Call): Promise<unknown> =>
        new Promise((resolve, reject) => {
            if (fault) throw new Error(fault);
            worker.postMessage(message);
            waiting.push((answer) => (answer.fault ? reject(new Error(answer.fault)) : resolve(answer.result)));
        });
    const get =
        (_: object, method: string) =>
        (...values: unknown[]) =>
            call({method, values});
    return new Proxy({}, {get}) as Methods<Served>;
}

function buffersIn(value: unknown): ArrayBuffer[] {
    if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
    return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

/** In the worker. The arrays of a result are handed over, not copied. */
export function serve(starting: Promise<object>): void {
    const served = starting as Promise<Record<string, (...values: unknown[]) => unknown>>;
    addEventListener("message", async ({data: {method, values}}: MessageEvent<Call>) => {
        try {
            const result = (await served)[method](...values);
            postMessage({result}, {transfer: buffersIn(result)});
        } catch (error) {
            postMessage({fault: error instanceof Error ? error.message : String(error)});
        }
    });
}
