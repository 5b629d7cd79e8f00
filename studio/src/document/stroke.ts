import {pixelsBetween, type Pointer, type Tool} from "../stage/gestures";

/** One gesture of a tool, from a first place through others. */
export interface Stroke {
    reach(pointer: Pointer): void;
    /** `isHover`: nothing is pressed yet. */
    show(isHover: boolean): void;
    finish(pointer: Pointer): void;
}

/** In pixels: a quick move is followed in steps of this, so that it leaves no gaps. */
const SPACING = 12;

/**
 * A tool for which a tap is the shortest drag, and the cursor shows what a tap would do. Where `begin` gives nothing,
 * or Shift is held, a drag moves the camera. `followsPath` is false if only the ends of a drag count.
 */
export function strokeTool(
    begin: (pointer: Pointer) => Stroke | undefined,
    hide: () => void,
    followsPath: boolean,
): Tool {
    return {
        cursor: "crosshair",
        hover(pointer) {
            const stroke = pointer && begin(pointer);
            if (stroke) stroke.show(true);
            else hide();
        },
        tap(pointer) {
            const stroke = begin(pointer);
            stroke?.show(false);
            stroke?.finish(pointer);
        },
        drag(start) {
            const stroke = start.shift ? undefined : begin(start);
            if (!stroke) return void hide();
            let last = start;
            const move = (pointer: Pointer): void => {
                const steps = followsPath ? Math.ceil(pixelsBetween(last, pointer) / SPACING) : 1;
                for (let step = 1; step <= steps; step++) {
                    const between = (axis: "x" | "y") => last[axis] + ((pointer[axis] - last[axis]) * step) / steps;
                    stroke.reach({...pointer, x: between("x"), y: between("y")});
                }
                last = pointer;
                stroke.show(false);
            };
            return {move, end: (pointer) => (move(pointer), stroke.finish(pointer)), cancel: hide};
        },
    };
}

type Place = readonly [number, number];

/** Whether the line between two places passes through a cell, or within `radius` of its middle. */
export function isSwept(x: number, z: number, from: Place, to: Place, radius: number): boolean {
    const [runX, runZ, offX, offZ] = [to[0] - from[0], to[1] - from[1], x + 0.5 - from[0], z + 0.5 - from[1]];
    const share = Math.max(0, Math.min(1, (offX * runX + offZ * runZ) / (runX ** 2 + runZ ** 2) || 0));
    const [awayX, awayZ] = [offX - share * runX, offZ - share * runZ];
    if (Math.hypot(awayX, awayZ) <= radius) return true;
    const isBeside = Math.abs(offX * runZ - offZ * runX) < (Math.abs(runX) + Math.abs(runZ)) / 2;
    return share > 0 && share < 1 ? isBeside : Math.max(Math.abs(awayX), Math.abs(awayZ)) < 0.5;
}
