// What a gesture is about to do, shown at once. It stays until the bake has taken its place.
import {useSignal} from "@preact/signals";
import type {JSX} from "preact";
import {BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial} from "three";
import type {Point} from "voxspan";
import {useObject} from "../stage/hooks";
import {BoxOutline} from "../stage/markers";
import type {Stage} from "../stage/stage";
import type {Editor} from "./editor";
import type {Floor} from "./floors";
import type {Grid} from "./grid";
import {cellRect, cover} from "./rects";
import {when} from "./when";

export interface Bounds {
    min: Point;
    max: Point;
}

export interface Preview {
    boxes: readonly Bounds[];
    colour: number;
    opacity: number;
    /** With edges, if it is one box. */
    isOutlined?: boolean;
}

/** The corners of a box's faces. Bits 0, 1 and 2 choose the greater x, y and z. */
const FACES = [0, 1, 2].flatMap((axis) => {
    const [own, one, other] = [0, 1, 2].map((turn) => 1 << ((axis + turn) % 3));
    return [0, own].map((side) => ({
        axis,
        isFar: side > 0,
        corners: [0, one, one | other, 0, one | other, other].map((bits) => bits | side),
    }));
});

/** A box without height gives one face. */
function makeSkin({boxes, colour, opacity}: Preview): Mesh | undefined {
    if (!boxes.length) return undefined;
    const origin = boxes[0].min;
    const positions: number[] = [];
    for (const {min, max} of boxes) {
        const flat = min.findIndex((at, axis) => at === max[axis]);
        for (const face of FACES)
            if (flat < 0 || (face.axis === flat && face.isFar))
                for (const bits of face.corners)
                    for (const axis of [0, 1, 2]) positions.push((bits & (1 << axis) ? max : min)[axis] - origin[axis]);
    }
    const look = {
        color: colour,
        opacity,
        transparent: true,
        side: DoubleSide,
        forceSinglePass: true,
        toneMapped: false,
    };
    const depth = {depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -8};
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(positions), 3));
    const mesh = new Mesh(geometry, new MeshBasicMaterial({...look, ...depth}));
    mesh.position.set(...origin);
    return mesh;
}

export function Skin({stage, preview}: {stage: Stage; preview: Preview}): JSX.Element | null {
    const {boxes, colour, opacity, isOutlined} = preview;
    const isBox = isOutlined && boxes.length === 1;
    useObject(stage, () => (isBox ? undefined : makeSkin(preview)), [boxes, colour, opacity, isBox], stage.root);
    return isBox ? <BoxOutline {...{stage, colour, opacity}} min={boxes[0].min} max={boxes[0].max} /> : null;
}

/** The tops of floors, moved up by so many steps. */
export function topsOf(grid: Grid, floors: Iterable<Floor>, lift = 0): Bounds[] {
    const levels = new Map<number, Floor[]>();
    for (const floor of floors) (levels.get(floor.top) ?? levels.set(floor.top, []).get(floor.top)!).push(floor);
    return [...levels].flatMap(([top, level]) =>
        cover(level.map(cellRect)).map((rect) => grid.box(rect, [top + lift, top + lift])),
    );
}

/** `show` sets the preview of a gesture or of the cursor, and `leave` keeps the latest until the change is drawn. */
export function usePreviews(stage: Stage, editor: Editor) {
    const live = useSignal<Preview | undefined>(undefined);
    const left = useSignal<Preview[]>([]);
    return {
        show: (preview?: Preview): void => void (live.value = preview),
        leave(): void {
            const preview = live.peek();
            if (!preview) return;
            live.value = undefined;
            left.value = [...left.peek(), preview];
            void when(() => !editor.source.isBaking.value && !stage.terrain.isBusy.value).then(
                () => (left.value = left.peek().filter((each) => each !== preview)),
            );
        },
        view: [...left.value, live.value].map((preview) => preview && <Skin {...{stage, preview}} />),
    };
}
