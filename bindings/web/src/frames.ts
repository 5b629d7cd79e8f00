import * as c from "./generated/calls";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Point, ReadonlyPoint} from "./plain";

/** The same spot of one imported level, as another engine has it. `from` and `to` are each a `Frame`. */
export const convertPoint = (point: ReadonlyPoint, from: number, to: number): Point => c.pointConvert(point, from, to);

/** The frame's units in a metre. */
export const metreOf = (frame: number): number => c.frameGetMetre(frame);

const getDefault = <T>(codec: heap.Codec<T>, fill: (frame: number, out: number) => unknown, frame: number): T =>
    heap.scoped(() => {
        const out = heap.put(codec, {} as heap.Given<T>);
        fill(frame, out);
        return codec.read(out);
    });

export const defaultAgent = (frame: number): structs.Agent => getDefault(structs.agent, c.agentGetDefault, frame);
export const defaultAbilities = (frame: number): structs.Abilities =>
    getDefault(structs.abilities, c.abilitiesGetDefault, frame);

/** Writes `given` over `defaults`. */
export function putOver<T>(codec: heap.Codec<T>, defaults: heap.Given<T>, given: heap.Given<T>): number {
    const at = heap.put(codec, defaults);
    codec.write(at, given);
    return at;
}

export const putAgent = (frame: number, agent?: Partial<structs.Agent>): number =>
    agent ? putOver(structs.agent, defaultAgent(frame), agent) : 0;
