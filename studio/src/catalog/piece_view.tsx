import type {JSX} from "preact";
import {useLayoutEffect} from "preact/hooks";
import {Group, type Object3D} from "three";
import {makeFigure} from "../stage/figure";
import {useObject} from "../stage/hooks";
import type {Stage} from "../stage/stage";
import type {Bench} from "./bench";
import {makeCage, makeMesh, makeTable} from "./shapes";

/** Puts geometry that is in the world's frame on the stage, turned by a yaw of the world. */
export function turned(stage: Stage, object: Object3D, yaw: number): Group {
    const [inner, outer] = [new Group().add(object), new Group()];
    inner.applyMatrix4(stage.frame.matrix);
    outer.rotation.y = stage.frame.turn(yaw);
    return outer.add(inner);
}

/** The chosen piece's mesh and spans, on a table. */
export function PieceView({bench}: {bench: Bench}): JSX.Element | null {
    const {stage, catalog} = bench;
    const [level, type, bounds] = [stage.level.value!, bench.type.value!, bench.bounds.value];
    const [look, turn, slice] = [bench.look.value, bench.turn.value, stage.terrain.slice.value];
    const isPainting = bench.tool.value === "repaint";
    useLayoutEffect(() => {
        stage.renderer.localClippingEnabled = true;
        stage.terrain.visible = stage.darkensCreases = false;
    }, [stage]);

    const makeOwnMesh = () => turned(stage, makeMesh(catalog!, type.name, slice / stage.frame.metre), turn);
    useObject(stage, () => (look === "spans" ? undefined : makeOwnMesh()), [type, look, turn, slice]);
    useObject(
        stage,
        () =>
            look === "mesh"
                ? undefined
                : makeCage(level, slice, look === "spans" ? "solid" : isPainting ? "painted" : "glass"),
        [level, look, slice, isPainting],
        stage.root,
    );
    useObject(stage, () => makeTable(bounds), [bounds]);
    const makeOnlooker = () => {
        const figure = makeFigure(0xf09a4a);
        figure.position.set(bounds.max.x + 0.6, bounds.min.y, bounds.min.z - 0.3);
        figure.rotation.y = Math.PI;
        return figure;
    };
    useObject(stage, () => (bench.hasFigure.value ? makeOnlooker() : undefined), [bounds, bench.hasFigure.value]);
    return null;
}
