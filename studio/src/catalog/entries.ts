// A piece's sockets and touch-ups, as the catalog's text has them.
import type {Point} from "voxspan";
import {findStrokes, isHandEdit, isPoint, type HandEdit} from "../document/hand_edits";
import type {JsonText} from "../document/json_text";
import {isObject, type Json, type Path, type Writable} from "../document/values";

export const SIDES = ["either", "plug", "seat"] as const;
export const SOCKETS_MAX = 64;
export const EDITS_MAX = 1024;

export type SocketEntry = {
    type: string;
    at: Point;
    side: (typeof SIDES)[number];
    facing: number;
    turn_step: number;
    slack: number;
};

const SOCKET_DEFAULTS = {side: "either", facing: 0, turn_step: 0, slack: 0} as const;

/** The boxes of one stroke, from `start` on in the piece's list. */
export interface TouchUp {
    start: number;
    edits: HandEdit[];
}

export interface PieceEntry {
    path: Path;
    /** By their places in the list. What is no socket is left out. */
    sockets: Map<number, SocketEntry>;
    touchUps: TouchUp[];
    /** The files of further touch-ups that it names. */
    files: string[];
}

export function listAt(json: JsonText, path: Path): Json[] {
    const list = json.get(path);
    return Array.isArray(list) ? list : [];
}

function readSocket(item: Json): SocketEntry | undefined {
    if (!isObject(item)) return undefined;
    const socket = {...SOCKET_DEFAULTS, ...item} as SocketEntry;
    const hasNumbers = [socket.facing, socket.turn_step, socket.slack].every((value) => typeof value === "number");
    return typeof socket.type === "string" && isPoint(socket.at) && SIDES.includes(socket.side) && hasNumbers
        ? socket
        : undefined;
}

function readTouchUps(items: Json[]): TouchUp[] {
    const touchUps: TouchUp[] = [];
    for (let start = 0; start < items.length; start++) {
        let end = start;
        while (isHandEdit(items[end])) end++;
        for (const count of findStrokes(items.slice(start, end) as HandEdit[]))
            touchUps.push({start, edits: items.slice(start, (start += count)) as HandEdit[]});
    }
    return touchUps;
}

export function readPiece(json: JsonText, name: string): PieceEntry | undefined {
    const index = listAt(json, ["pieces"]).findIndex((piece) => isObject(piece) && piece.name === name);
    if (index < 0) return undefined;
    const path = ["pieces", index];
    const sockets = new Map<number, SocketEntry>();
    for (const [place, socket] of listAt(json, [...path, "sockets"])
        .map(readSocket)
        .entries())
        if (socket) sockets.set(place, socket);
    const edits = listAt(json, [...path, "edits"]);
    return {path, sockets, touchUps: readTouchUps(edits), files: edits.filter((item) => typeof item === "string")};
}

/** Those that say what is the default become undefined, and so are left out of the text. */
export function socketKeys(keys: Partial<SocketEntry>): Record<string, Writable | undefined> {
    const defaults: Partial<SocketEntry> = SOCKET_DEFAULTS;
    const given = Object.entries(keys) as [keyof SocketEntry, Writable][];
    return Object.fromEntries(given.map(([key, value]) => [key, value === defaults[key] ? undefined : value]));
}

/** The object's other keys stay, such as its note. */
export function setKeys(json: JsonText, path: Path, keys: Record<string, Writable | undefined>): JsonText {
    return Object.entries(keys).reduce((text, [key, value]) => text.set([...path, key], value), json);
}

/** A list that is left empty goes too. */
export function removeItems(json: JsonText, path: Path, start: number, count: number): JsonText {
    return count === listAt(json, path).length ? json.remove(path) : json.splice(path, start, count);
}
