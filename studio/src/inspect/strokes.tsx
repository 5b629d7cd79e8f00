import type {Point} from "voxspan";
import {useObject} from "../stage/hooks";
import {makeSegments, type Stroke} from "../stage/markers";
import type {Stage} from "../stage/stage";

export const COLOURS = {chosen: 0x1f4dff, bad: 0xff5f52, warning: 0xf3c160, plain: 0xffffff};

/** Many lines of one look as one object, which is made again when `lines` is another array. */
export function Lines({
    stage,
    lines,
    lift = 0.1,
    ...stroke
}: Stroke & {stage: Stage; lines: Point[][]; lift?: number}): null {
    const place = (point: Point) => stage.frame.toStage(stage.frame.raised(point, lift));
    const ends = () =>
        lines.flatMap((points) => points.slice(1).flatMap((point, index) => [place(points[index]), place(point)]));
    useObject(stage, () => makeSegments(ends(), stroke), [lines, stroke.colour]);
    return null;
}
