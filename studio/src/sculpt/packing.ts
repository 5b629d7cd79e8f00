// Volumes, as they cross the socket and lie in the browser's stores.
import {Volume} from "voxspan";
import {fromBase64, toBase64} from "../source/base64";

export const packVolume = (volume: Volume): string => toBase64(volume.save());
export const unpackVolume = (text: string): Volume => Volume.load(fromBase64(text));
