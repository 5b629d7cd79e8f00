// The core's numbers, in words.
import {Cause, Layer, type Explanation} from "voxspan";
import {formatNumber} from "../shell/words";
import type {Frame} from "../stage/frame";
import {inspectWords as words} from "./words";

export const LAYERS = [Layer.ground, Layer.water, Layer.airWall];

export function nameLayer(layer: number): string {
    return layer === Layer.water ? words.water : layer === Layer.airWall ? words.airWall : words.ground;
}

/** The number and its unit stay on one line. */
export function formatLength(frame: Frame, length: number): string {
    return `${formatNumber(length, frame.metre === 1 ? 2 : 0)}\u00a0${frame.unit}`;
}

export function sayWhy(frame: Frame, {cause, measured, allowed}: Explanation): string {
    const lengths = [formatLength(frame, measured), formatLength(frame, allowed)] as const;
    const sentences: Record<Cause, string> = {
        [Cause.none]: words.stands,
        [Cause.noGround]: words.noGroundWhy,
        [Cause.inSolid]: words.inSolidWhy,
        [Cause.airWall]: words.airWallWhy,
        [Cause.tooSteep]: words.tooSteepWhy(`${measured}°`, `${allowed}°`),
        [Cause.avoided]: words.avoidedWhy,
        [Cause.lowCeiling]: words.lowCeilingWhy(...lengths),
        [Cause.tooHigh]: words.tooHighWhy(...lengths),
        [Cause.tooDeep]: words.tooDeepWhy(...lengths),
        [Cause.nearWall]: words.nearWallWhy(...lengths),
        [Cause.gate]: words.gateWhy,
        [Cause.corner]: words.cornerWhy,
    };
    return sentences[cause as Cause];
}
