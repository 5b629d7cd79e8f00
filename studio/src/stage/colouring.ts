// The colours of spans, as 0xRRGGBB. Legends use the same functions as the terrain.
import {Color} from "three";
import {Cause, Layer} from "voxspan";

export type Colouring = "material" | "layer" | "zone" | "slope" | "walkable" | "area";

/** What a colouring has nothing to say of. */
export const PLAIN = 0xc9c7c2;
/** The inside of a span, where a slice has opened it. */
export const CUT = 0x4a5160;

export function layerColour(layer: number): number {
    return layer === Layer.water ? 0x3f9bd8 : layer === Layer.airWall ? 0xe86aa6 : 0xcfc3a8;
}

/** Far apart for neighbouring numbers. */
function distinctColour(number: number): number {
    return new Color().setHSL((number * 0.618034 + 0.83) % 1, 0.64, 0.58 + 0.04 * (number % 3), "srgb").getHex();
}

export function zoneColour(name: string): number {
    return distinctColour([...name].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 7));
}

export function zonesColour(names: string[]): number {
    const sum = names.reduce((colour, name) => colour.add(new Color(zoneColour(name))), new Color(0));
    return names.length ? sum.multiplyScalar(1 / names.length).getHex() : PLAIN;
}

/** For the largest areas. The rest are paler, so that none is taken for one of these. */
const AREA_COLOURS = [
    0x74bf9b, 0xe9a45c, 0x7f9be6, 0xe07f93, 0xe3cf66, 0xad86d9, 0x5fb9d3, 0xc4704f, 0xa3c25a, 0xd98fcd, 0x5a78b0,
    0xa8577c,
];

export function areaColour(area: number): number {
    if (!area) return PLAIN;
    return AREA_COLOURS[area - 1] ?? new Color().setHSL((area * 0.618034) % 1, 0.75, 0.8, "srgb").getHex();
}

const SLOPE_STOPS = [0xdfe9d2, 0x8cc47a, 0xf0d35c, 0xee8f45, 0xd5483f, 0x962d5c, 0x4d2460];

/** `degrees` is 0 to 90. */
export function slopeColour(degrees: number): number {
    const place = (degrees / 90) * (SLOPE_STOPS.length - 1);
    const [below, above] = [Math.floor(place), Math.ceil(place)];
    return new Color(SLOPE_STOPS[below]).lerp(new Color(SLOPE_STOPS[above]), place - below).getHex();
}

const CAUSE_COLOURS = new Map<number, number>([
    [Cause.none, 0x58c294],
    [Cause.nearWall, 0xf0cf62],
    [Cause.tooSteep, 0xe56b4e],
    [Cause.lowCeiling, 0x9a7be0],
    [Cause.avoided, 0x96613c],
]);

export function causeColour(cause: number): number {
    return CAUSE_COLOURS.get(cause) ?? PLAIN;
}
