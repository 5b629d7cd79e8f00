// Volumes, as they cross the socket and lie in the browser's stores.
import {Volume} from "voxspan";

const CHUNK_BYTES = 3 << 12;

export function packVolume(volume: Volume): string {
    const bytes = volume.save();
    let text = "";
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
        text += btoa(String.fromCharCode(...bytes.subarray(at, at + CHUNK_BYTES)));
    return text;
}

export function unpackVolume(text: string): Volume {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return Volume.load(bytes);
}
