// What a component does to the stage for as long as it is shown.
import type {Signal} from "@preact/signals";
import {useLayoutEffect, useMemo, useRef, type Inputs} from "preact/hooks";
import {Line, Mesh, type Object3D} from "three";
import type {Tool} from "./gestures";
import type {Stage} from "./stage";

const SHADER_MILLISECONDS = 10_000;

/** It may be a new object in each render: the latest gets the gestures, and a drag goes on. */
export function useTool(stage: Stage, tool: Tool): void {
    const latest = useRef(tool);
    latest.current = tool;
    useLayoutEffect(() => stage.gestures.use(() => latest.current), [stage]);
    useLayoutEffect(() => void (stage.canvas.style.cursor = tool.cursor ?? ""), [stage, tool.cursor]);
}

/** Gives a signal a value, such as the terrain's colouring or the stage's rig, and its old one back afterwards. */
export function useOverride<Value>(target: Signal<Value>, value: Value): void {
    useLayoutEffect(() => {
        const before = target.peek();
        target.value = value;
        return () => void (target.value = before);
    }, [target, value]);
}

/** Frees what the GPU holds for an object and its children. Drawing it again sends that again. */
export function release(object: Object3D): void {
    object.removeFromParent().traverse((part) => {
        if (!(part instanceof Mesh || part instanceof Line)) return;
        part.geometry.dispose();
        // A shader goes with its last material. An object that is made anew at each move must not compile it anew.
        for (const material of [part.material].flat()) setTimeout(() => material.dispose(), SHADER_MILLISECONDS);
    });
}

/** Shows what `make` gives, and makes it again when `inputs` change. It goes into `stage.space`, or into `parent`. */
export function useObject<Made extends Object3D | undefined>(
    stage: Stage,
    make: () => Made,
    inputs: Inputs,
    parent: Object3D = stage.space,
): Made {
    const object = useMemo(make, inputs);
    useLayoutEffect(() => {
        if (!object) return;
        parent.add(object);
        stage.invalidate();
        return () => (release(object), stage.invalidate());
    }, [object, parent]);
    return object;
}

/** See `Stage.onFrame`. */
export function useFrames(stage: Stage, tick: (seconds: number) => void): void {
    const latest = useRef(tick);
    latest.current = tick;
    useLayoutEffect(() => stage.onFrame((seconds) => latest.current(seconds)), [stage]);
}
