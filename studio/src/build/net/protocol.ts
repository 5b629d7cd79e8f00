// The messages of docs/protocol.md.
import type {Input, Point} from "voxspan";

export const PROTOCOL = 1;

/** The steps that the server lets a player save up while its inputs are late. */
export const STEPS_SAVED = 4;

/** A ghost that has not come again for so long is gone. */
export const GHOST_SECONDS = 2;

export type Role = "visitor" | "builder" | "owner";

export interface Player {
    player: number;
    user: number;
    name: string;
}

export interface Hello extends Player {
    event: "hello";
    protocol: number;
    role: Role;
    world: string;
    catalog: string | null;
    rules: ("support" | "owners" | "own_plot")[];
    keep_open: [Point, Point][];
    tick_rate: number;
}

export interface Change {
    change: "placed" | "moved" | "removed" | "broke" | "fell";
    id: number;
    piece: string;
    smooth: Point;
    yaw: number;
    animation?: string;
}

export interface Edit {
    event: "edit";
    op: string;
    id?: number;
    player: number;
    changes?: Change[];
    hash: string;
    delta: string;
}

export interface Ghost {
    piece: string;
    at: Point;
    yaw: number;
    fits: boolean;
}

export type ServerEvent =
    | Hello
    | Edit
    | (Player & {event: "joined" | "left"})
    | ({event: "ghost"; player: number} & (Ghost | {piece?: undefined}));

export interface Request {
    op: string;
    [key: string]: unknown;
}

/** `code` is the server's, or "offline" for a request that the connection could not carry. */
export type Reply<Keys = unknown> = Partial<Keys> & {
    error?: string;
    code?: string;
    refused?: string;
    with?: number[];
    repeated?: boolean;
};

const INPUT = 1;
export const STATE = 2;
export const SAVE = 3;
export const DELTAS = 4;

export interface Sighting {
    id: number;
    at: Point;
    /** Degrees. */
    yaw: number;
    isCreature: boolean;
    mode: number;
}

export interface State {
    inputsWaiting: number;
    tick: number;
    sequence: number;
    character: Uint8Array;
    bodies: Sighting[];
}

const YAW_UNITS = 65536 / 360;

function view(bytes: Uint8Array): DataView {
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function encodeInput(input: Input, sequence: number, yaw: number): Uint8Array {
    const bytes = new Uint8Array(20);
    const fields = view(bytes);
    bytes.set([INPUT, input.buttons]);
    fields.setUint16(2, Math.round(yaw * YAW_UNITS), true);
    fields.setUint32(4, sequence, true);
    input.wish.forEach((speed, axis) => fields.setInt32(8 + 4 * axis, speed, true));
    return bytes;
}

export function decodeState(bytes: Uint8Array): State {
    const fields = view(bytes);
    const readBody = (start: number): Sighting => {
        const along = (axis: number) =>
            fields.getFloat64(16 + 8 * axis, true) + fields.getFloat32(start + 4 + 4 * axis, true);
        return {
            id: fields.getUint32(start, true),
            at: [along(0), along(1), along(2)],
            yaw: fields.getUint16(start + 16, true) / YAW_UNITS,
            isCreature: bytes[start + 18] === 1,
            mode: bytes[start + 19],
        };
    };
    return {
        inputsWaiting: bytes[1],
        tick: fields.getUint32(4, true),
        sequence: fields.getUint32(8, true),
        character: bytes.subarray(40, 88),
        bodies: Array.from({length: fields.getUint16(2, true)}, (_, index) => readBody(88 + 20 * index)),
    };
}

export function* splitDeltas(bytes: Uint8Array): Generator<Uint8Array> {
    for (let start = 1; start < bytes.length;) {
        const end = start + 4 + view(bytes).getUint32(start, true);
        yield bytes.subarray(start + 4, end);
        start = end;
    }
}

export function decodeDelta(edit: Edit): Uint8Array {
    return Uint8Array.from(atob(edit.delta), (letter) => letter.charCodeAt(0));
}
