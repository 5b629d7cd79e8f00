// What the views share.
import {PlanetStyle, type PlanetDef} from "voxspan";
import {formatNumber} from "../shell/words";
import type {Stage} from "../stage/stage";
import type {Helm} from "./helm";
import type {Voyage} from "./voyage";
import {styleWords} from "./words";

export interface ViewProps {
    stage: Stage;
    voyage: Voyage;
    helm: Helm;
}

export const formatDistance = (metres: number): string =>
    Math.abs(metres) < 1000
        ? `${formatNumber(metres, 0)} m`
        : `${formatNumber(metres / 1000, metres < 1e5 ? 1 : 0)} km`;

export function nameStyle({style}: PlanetDef): string {
    const names = Object.keys(PlanetStyle) as (keyof typeof PlanetStyle)[];
    return styleWords[names.find((name) => PlanetStyle[name] === style)!];
}
