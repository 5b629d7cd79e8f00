import {useSignal} from "@preact/signals";
import {MoveVertical, RotateCw} from "lucide-preact";
import type {JSX} from "preact";
import {Vector3} from "three";
import type {Point} from "voxspan";
import type {Drag, Pointer} from "../stage/gestures";
import {useObject, useTool} from "../stage/hooks";
import {Handle, makeSegments} from "../stage/markers";
import type {Stage} from "../stage/stage";
import type {Bench} from "./bench";
import type {SocketEntry} from "./entries";
import {arrowLength, directionOf, facingOf, findSpot, snapHeight, snapPlan, turnPoint} from "./spots";
import {catalogWords as words} from "./words";

const FACING_STEP = 15;
const RING_SIDES = 48;
/** In metres: a line of sight that grazes a socket's height pulls it no farther from the piece. */
const PULL_MAX = 20;

/** The pairs of ends of an arrow along its facing: pointed for a plug, forked for a seat, and else blunt. */
function arrowEnds(stage: Stage, {at, facing, side}: SocketEntry, length: number): Vector3[] {
    const [start, ahead] = [stage.frame.toStage(at), directionOf(stage.frame, facing).multiplyScalar(length)];
    const place = (along: number, aside: number) =>
        new Vector3(-ahead.z, 0, ahead.x).multiplyScalar(aside).addScaledVector(ahead, along).add(start);
    const [stem, barbs] = {plug: [1, 0.72], seat: [0.75, 1], either: [1, 1]}[side];
    return [start, place(stem, 0), place(stem, 0), place(barbs, 0.18), place(stem, 0), place(barbs, -0.18)];
}

function ringEnds(middle: Vector3, radius: number): Vector3[] {
    const corner = (index: number) =>
        new Vector3().setFromCylindricalCoords(radius, (2 * Math.PI * index) / RING_SIDES, 0).add(middle);
    return Array.from({length: radius ? 2 * RING_SIDES : 0}, (_, end) => corner(Math.ceil(end / 2)));
}

function Arrow(props: {bench: Bench; socket: SocketEntry; length: number; width: number}): null {
    const {bench, socket, length, width} = props;
    const {stage} = bench;
    const make = () => makeSegments(arrowEnds(stage, socket, length), {colour: bench.colourOf(socket.type), width});
    useObject(stage, make, [JSON.stringify(socket), length, width]);
    return null;
}

/** The height at which the line of sight passes an upright line. */
function heightAt(stage: Stage, pointer: Pointer, at: Point): number {
    const {from, to} = stage.rayAt(pointer);
    const [eye, foot] = [stage.frame.toStage(from), stage.frame.toStage(at)];
    const sight = stage.frame.toStage(to).sub(eye);
    const share = ((foot.x - eye.x) * sight.x + (foot.z - eye.z) * sight.z) / (sight.x ** 2 + sight.z ** 2);
    const rise = eye.y + share * sight.y - foot.y;
    return at[stage.frame.up] + (Math.abs(rise) < PULL_MAX ? rise * stage.frame.metre : 0);
}

/** The ring of a chosen socket's slack, and the handles that turn and lift it. */
function Grips(props: {
    bench: Bench;
    socket: SocketEntry;
    drag: (find: (pointer: Pointer) => Partial<SocketEntry> | null) => () => Drag;
}): JSX.Element {
    const {bench, socket, drag} = props;
    const {stage} = bench;
    const {frame} = stage;
    const [length, colour, middle] = [arrowLength(bench), bench.colourOf(socket.type), frame.toStage(socket.at)];
    const top = frame.raised(socket.at, 0.8 * length);
    const makeGuides = () =>
        makeSegments([middle, frame.toStage(top), ...ringEnds(middle, socket.slack / frame.metre)], {
            colour,
            width: 1.5,
        });
    useObject(stage, makeGuides, [JSON.stringify(socket), length]);
    const point = drag((pointer) => {
        const toward = stage.pickAtHeight(pointer, socket.at[frame.up]);
        return toward && {facing: facingOf(frame, frame.toStage(toward).sub(middle), FACING_STEP)};
    });
    const lift = drag((pointer) => {
        const [x, z] = frame.plan(socket.at);
        const height = heightAt(stage, pointer, socket.at) - 0.8 * length * frame.metre;
        return {at: frame.point(x, snapHeight(bench, frame.point(x, height, z)), z)};
    });
    const tip = frame.fromStage(
        directionOf(frame, socket.facing)
            .multiplyScalar(1.2 * length)
            .add(middle),
    );
    return (
        <span class="grips">
            <Handle {...{stage, colour}} at={tip} label={words.point} onDrag={point}>
                <RotateCw size={12} strokeWidth={3} />
            </Handle>
            <Handle {...{stage, colour}} at={top} label={words.lift} onDrag={lift}>
                <MoveVertical size={12} strokeWidth={3} />
            </Handle>
        </span>
    );
}

function Marker({bench, index, stored}: {bench: Bench; index: number; stored: SocketEntry}): JSX.Element {
    const {stage} = bench;
    const dragged = useSignal<Partial<SocketEntry> | undefined>(undefined);
    const turn = bench.turn.value;
    const socket = {
        ...stored,
        at: turn ? turnPoint(stage.frame, stored.at, turn) : stored.at,
        facing: stored.facing + turn,
        ...dragged.value,
    };
    const isChosen = bench.socket.value === stored;
    const drag = (find: (pointer: Pointer) => Partial<SocketEntry> | null) => (): Drag => {
        bench.select({list: "sockets", index});
        return {
            move: (pointer) => void (dragged.value = find(pointer) ?? dragged.peek()),
            end() {
                if (dragged.peek()) bench.changeSocket(index, dragged.peek()!);
                dragged.value = undefined;
            },
            cancel: () => void (dragged.value = undefined),
        };
    };
    const slide = drag((pointer) => {
        const height = stored.at[stage.frame.up];
        const at = stage.pickAtHeight(pointer, height);
        return at && bench.bounds.peek().distanceToPoint(stage.frame.toStage(at)) < PULL_MAX
            ? {at: snapPlan(bench, at, height)}
            : null;
    });
    /** Of sockets on one spot, each tap takes the next. */
    const chooseNext = (): void => {
        const sharing = [...bench.entry.peek()!.sockets]
            .filter(([, {at}]) => String(at) === String(stored.at))
            .map(([place]) => place);
        const next = isChosen ? sharing[(sharing.indexOf(index) + 1) % sharing.length] : index;
        bench.select({list: "sockets", index: next});
    };
    return (
        <>
            <Arrow
                {...{bench, socket}}
                length={arrowLength(bench) * (isChosen ? 1 : 0.42)}
                width={isChosen ? 4 : 2.5}
            />
            {isChosen && <Grips {...{bench, socket, drag}} />}
            <Handle
                stage={stage}
                at={socket.at}
                colour={bench.colourOf(socket.type)}
                label={`${index + 1}. ${socket.type}`}
                selected={isChosen}
                onTap={chooseNext}
                onDrag={turn ? undefined : slide}
            />
        </>
    );
}

export function SocketMarkers({bench}: {bench: Bench}): JSX.Element {
    return (
        <span class="sockets">
            {[...(bench.entry.value?.sockets ?? [])].map(([index, stored]) => (
                <Marker key={index} {...{bench, index, stored}} />
            ))}
        </span>
    );
}

/** The type that the next socket gets. */
export function nextType(bench: Bench): string {
    return bench.pattern.value.type || bench.types.value.find(({sockets}) => sockets.length)?.sockets[0].type || "edge";
}

/** A tap puts a socket there. */
export function SocketTool({bench}: {bench: Bench}): JSX.Element | null {
    const {stage} = bench;
    const ghost = useSignal<SocketEntry | undefined>(undefined);
    const socketAt = (pointer: Pointer | null): SocketEntry | undefined => {
        const spot = pointer && findSpot(bench, pointer);
        return spot ? {...bench.pattern.peek(), type: nextType(bench), ...spot} : undefined;
    };
    useTool(stage, {
        cursor: "crosshair",
        hover: (pointer) => void (ghost.value = socketAt(pointer)),
        tap(pointer) {
            const socket = socketAt(pointer);
            ghost.value = undefined;
            if (socket) bench.addSocket(socket);
            else bench.select(undefined);
        },
    });
    return ghost.value ? (
        <Arrow bench={bench} socket={ghost.value} length={0.6 * arrowLength(bench)} width={3} />
    ) : null;
}
