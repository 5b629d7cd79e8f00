// Bytes, as they cross the socket and lie in the browser's stores.

const CHUNK_BYTES = 3 << 12;

export function toBase64(bytes: Uint8Array): string {
    let text = "";
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
        text += btoa(String.fromCharCode(...bytes.subarray(at, at + CHUNK_BYTES)));
    return text;
}

export function fromBase64(text: string): Uint8Array {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return bytes;
}
