// Outlines a new zone.
import {useSignal} from "@preact/signals";
import {Check} from "lucide-preact";
import type {JSX} from "preact";
import type {Point} from "voxspan";
import type {Floor} from "../document/floors";
import {Ground} from "../document/ground";
import {areaOf, boundsOf, holder} from "../document/rects";
import {Dock} from "../shell/layout";
import {toast} from "../shell/messages";
import {useShortcuts} from "../shell/shortcuts";
import {Button, Switch} from "../shell/widgets";
import {zoneColour} from "../stage/colouring";
import type {Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import {Handle, Line} from "../stage/markers";
import type {Corner, Desk} from "./desk";
import {editWords as words} from "./words";
import {NewZoneName} from "./zone_brush";
import {addPart, outlineHeights, polygonRects} from "./zones";

/** In cells. A larger outline is no storey of a house, and takes every height. */
const SURVEY_MAX = 1 << 17;

function findHeights(ground: Ground, polygon: number[][], corners: Floor[]): number[] | undefined {
    const rects = polygonRects(ground.grid, polygon);
    if (!rects.length || areaOf(boundsOf(rects)) > SURVEY_MAX) return undefined;
    const isEnclosed = holder(rects);
    const isNearCorner = (x: number, z: number) => corners.some((corner) => Math.hypot(x - corner.x, z - corner.z) < 4);
    const isInside = (x: number, z: number) => isEnclosed(x, z) || isNearCorner(x, z);
    return outlineHeights(ground.grid, ground.spread(corners, isInside));
}

function finish(desk: Desk): void {
    const corners = desk.outline.peek();
    if (corners.length < 3) return toast(words.threePoints);
    const zone = desk.newZone;
    const polygon = corners.map(({at}) => desk.stage.frame.plan(at));
    const heights = desk.keepsStorey.peek()
        ? findHeights(
              new Ground(desk.stage),
              polygon,
              corners.map(({floor}) => floor),
          )
        : undefined;
    if (!desk.editor.change((json) => addPart(json, zone, {polygon, heights}))) return;
    desk.outline.value = [];
    desk.selectZone(zone);
}

/** A corner may lie in a wall, or over nothing. It is then as high as the last. */
function cornerAt(desk: Desk, pointer: Pointer): Corner | undefined {
    const ground = new Ground(desk.stage);
    const {grid} = ground;
    const spot = ground.pick(pointer);
    const floor = spot?.floor ?? desk.outline.peek().at(-1)?.floor;
    const point = floor && desk.stage.pickAtHeight(pointer, grid.height(floor.top));
    const place = spot?.place ?? (point && grid.place(point));
    return floor && place ? {floor, at: grid.point(Math.round(place[0]), floor.top, Math.round(place[1]))} : undefined;
}

function PenButtons({desk}: {desk: Desk}): JSX.Element {
    const {outline} = desk;
    const back = (): void => void (outline.value = outline.peek().slice(0, -1));
    useShortcuts([{keys: "Mod+Z", run: back}]);
    return (
        <Dock>
            <div class="buttons card floating">
                <Button label={words.cancel} keys="Escape" onClick={() => (outline.value = [])} />
                <Button label={words.back} keys="Backspace" onClick={back} />
                <Button
                    tone="primary"
                    icon={Check}
                    label={words.finish}
                    keys="Enter"
                    disabled={outline.value.length < 3}
                    onClick={() => finish(desk)}
                />
            </div>
        </Dock>
    );
}

export function Pen({desk}: {desk: Desk}): JSX.Element {
    const {stage, outline} = desk;
    const cursor = useSignal<Point | undefined>(undefined);
    const points = outline.value.map(({at}) => at);
    const colour = zoneColour(desk.newZone.name);
    useTool(stage, {
        cursor: "crosshair",
        hover: (pointer) => void (cursor.value = pointer && points.length ? cornerAt(desk, pointer)?.at : undefined),
        tap(pointer) {
            const corner = cornerAt(desk, pointer);
            if (!corner) return toast(words.noFloor);
            if (`${corner.at}` === `${outline.peek().at(-1)?.at}`) return;
            desk.select(undefined);
            outline.value = [...outline.peek(), corner];
        },
    });
    if (!points.length) return <></>;
    const [first, last] = [points[0], points.at(-1)!];
    return (
        <>
            <Line {...{stage, points, colour}} />
            <Line
                {...{stage, colour}}
                points={cursor.value ? [last, cursor.value, first] : [last, first]}
                width={2}
                dashes={0.5}
            />
            {points.map((at, index) => (
                <Handle
                    {...{stage, at, colour}}
                    label={words.point(index + 1)}
                    selected={index === 0 && points.length > 2}
                    // A double click ends on the last.
                    onTap={() => (at === first || at === last) && points.length > 2 && finish(desk)}
                />
            ))}
            <PenButtons desk={desk} />
        </>
    );
}

export function PenOptions({desk}: {desk: Desk}): JSX.Element | null {
    if (desk.selected.value) return null;
    return (
        <>
            <NewZoneName desk={desk} />
            <Switch
                label={words.oneStorey}
                value={desk.keepsStorey.value}
                onChange={(value) => (desk.keepsStorey.value = value)}
            />
        </>
    );
}
