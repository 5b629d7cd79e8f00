// Lines, boxes and labels that a view puts on the stage. Points are in the world's frame.
import type {ComponentChildren, JSX} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {BoxGeometry, Group, Mesh, MeshBasicMaterial, Vector3} from "three";
import {LineMaterial} from "three/addons/lines/LineMaterial.js";
import {LineSegments2} from "three/addons/lines/LineSegments2.js";
import {LineSegmentsGeometry} from "three/addons/lines/LineSegmentsGeometry.js";
import type {Point} from "voxspan";
import {cssColour} from "../shell/widgets";
import type {Drag, Pointer} from "./gestures";
import {useObject} from "./hooks";
import type {Stage} from "./stage";
import "./stage.css";

export const ACCENT = 0x5fd3b3;

export interface Stroke {
    colour: number;
    /** Pixels. */
    width?: number;
    /** Metres from one dash to the next. */
    dashes?: number;
}

/** A line between each pair of ends. Where it is hidden, it shows faintly. */
export function makeSegments(ends: Vector3[], {colour, width = 3, dashes}: Stroke): Group {
    const group = new Group();
    if (!ends.length) return group;
    const geometry = new LineSegmentsGeometry().setPositions(ends.flatMap((end) => end.clone().sub(ends[0]).toArray()));
    const dashing = dashes ? {dashed: true, dashSize: 0.6 * dashes, gapSize: 0.4 * dashes} : {};
    for (const opacity of [0.3, 1]) {
        const look = {color: colour, linewidth: width, opacity, transparent: true, toneMapped: false};
        const depth = {depthTest: opacity === 1, depthWrite: false, polygonOffset: true, polygonOffsetUnits: -200};
        const line = new LineSegments2(geometry, new LineMaterial({...look, ...depth, ...dashing}));
        line.renderOrder = 2;
        group.add(line.computeLineDistances());
    }
    group.position.copy(ends[0]);
    return group;
}

/** Its edges, and a tint of that opacity. */
export function makeBox(one: Vector3, other: Vector3, stroke: Stroke, opacity = 0.2): Group {
    const corner = (bits: number): Vector3 =>
        new Vector3((bits & 1 ? other : one).x, (bits & 2 ? other : one).y, (bits & 4 ? other : one).z);
    const ends = [0, 3, 5, 6].flatMap((bits) => [1, 2, 4].flatMap((axis) => [corner(bits), corner(bits ^ axis)]));
    const size = other
        .clone()
        .sub(one)
        .toArray()
        .map((side) => Math.abs(side) + 0.01);
    const tint = new Mesh(
        new BoxGeometry(...size),
        new MeshBasicMaterial({color: stroke.colour, opacity, transparent: true, depthWrite: false}),
    );
    tint.position.lerpVectors(one, other, 0.5);
    return new Group().add(makeSegments(ends, {width: 2, ...stroke}), tint);
}

/** Through `points`, lifted by so many metres to stay off the ground. */
export function Line({
    stage,
    points,
    lift = 0.05,
    ...stroke
}: Stroke & {stage: Stage; points: readonly Point[]; lift?: number}): null {
    const place = (point: Point): Vector3 => stage.frame.toStage(stage.frame.raised(point, lift));
    const ends = (): Vector3[] => points.slice(1).flatMap((point, index) => [place(points[index]), place(point)]);
    useObject(stage, () => makeSegments(ends(), stroke), [JSON.stringify([points, lift, stroke]), stage.frame.id]);
    return null;
}

export function BoxOutline({
    stage,
    min,
    max,
    opacity,
    ...stroke
}: Stroke & {stage: Stage; min: Point; max: Point; opacity?: number}): null {
    const make = (): Group => makeBox(stage.frame.toStage(min), stage.frame.toStage(max), stroke, opacity);
    useObject(stage, make, [JSON.stringify([min, max, opacity, stroke]), stage.frame.id]);
    return null;
}

interface AnchorProps {
    stage: Stage;
    /** A function is asked in each frame, and may hide it. */
    at: Readonly<Point> | (() => Readonly<Point> | undefined);
    children?: ComponentChildren;
}

/** Keeps its children over a point. */
function Anchor({stage, at, children}: AnchorProps): JSX.Element {
    const element = useRef<HTMLDivElement>(null);
    const place = useRef(() => {});
    place.current = () => {
        const point = typeof at === "function" ? at() : at;
        const pixel = point && stage.project(point);
        if (!element.current) return;
        element.current.hidden = !pixel;
        if (pixel) element.current.style.translate = `${pixel.x}px ${pixel.y}px`;
    };
    useLayoutEffect(() => place.current());
    useLayoutEffect(() => stage.onView(() => place.current()), [stage]);
    return (
        <div ref={element} class="anchor">
            {children}
        </div>
    );
}

/** A name on a stalk. */
export function Label({colour = 0xffffff, children, ...anchor}: AnchorProps & {colour?: number}): JSX.Element {
    return (
        <Anchor {...anchor}>
            <span class="tag" style={{"--colour": cssColour(colour)}}>
                {children}
            </span>
        </Anchor>
    );
}

interface HandleProps extends AnchorProps {
    /** For screen readers, and shown on hover. */
    label: string;
    colour?: number;
    /** A pin stands on its point, and may hold a letter or an icon. A dot lies over it. */
    shape?: "pin" | "dot";
    selected?: boolean;
    onTap?: () => void;
    /** The pointers that it gets are where the point is pulled to, wherever the handle was taken. */
    onDrag?: () => Drag;
}

/** Something to tap or drag. */
export function Handle({
    label,
    colour = ACCENT,
    shape = "dot",
    selected,
    onTap,
    onDrag,
    children,
    ...anchor
}: HandleProps): JSX.Element {
    const press = (down: PointerEvent & {currentTarget: HTMLElement}): void => {
        if (down.button !== 0 || !down.currentTarget.parentElement) return;
        const {x, y} = down.currentTarget.parentElement.getBoundingClientRect();
        anchor.stage.gestures.adopt(down, {
            tap: onTap,
            drag: () => {
                const drag = onDrag?.();
                const pull = (pointer: Pointer): Pointer => ({
                    ...pointer,
                    x: pointer.x + x - down.clientX,
                    y: pointer.y + y - down.clientY,
                });
                return (
                    drag && {
                        move: (pointer) => drag.move(pull(pointer)),
                        end: (pointer) => drag.end?.(pull(pointer)),
                        cancel: () => drag.cancel?.(),
                    }
                );
            },
        });
    };
    return (
        <Anchor {...anchor}>
            <button
                type="button"
                class={`handle ${shape}`}
                style={{"--colour": cssColour(colour)}}
                title={label}
                aria-label={label}
                aria-pressed={selected}
                onPointerDown={press}
                onClick={(event) => event.detail === 0 && onTap?.()}
            >
                <span>{children}</span>
            </button>
        </Anchor>
    );
}
