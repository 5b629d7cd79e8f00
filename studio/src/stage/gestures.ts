// Mouse, pen and fingers, as taps and drags for a tool and as moves of the camera.
import type {Rig} from "./rig";

/** In the page's pixels. */
export interface Pointer {
    x: number;
    y: number;
    isTouch: boolean;
    shift: boolean;
    alt: boolean;
}

export interface Drag {
    move(pointer: Pointer): void;
    end?(pointer: Pointer): void;
    /** A second finger came down, or the tool was put away. */
    cancel?(): void;
}

/** What the left button or one finger does. The camera gets all that it leaves. */
export interface Tool {
    /** As in CSS. */
    cursor?: string;
    /** `null` when the mouse has left the stage. */
    hover?(pointer: Pointer | null): void;
    tap?(pointer: Pointer): void;
    /** After the second `tap`. */
    doubleTap?(pointer: Pointer): void;
    /** The right button, without a drag. */
    otherTap?(pointer: Pointer): void;
    /** Asked once the pointer has left the place where it went down, with that place. */
    drag?(start: Pointer): Drag | undefined;
}

interface Press {
    start: Pointer;
    latest: Pointer;
    button: number;
    hasMoved: boolean;
    /** In place of the one that is in use. */
    tool?: Tool;
    drag?: Drag;
}

const SLOP = {mouse: 4, touch: 9};
const DOUBLE_TAP = {milliseconds: 350, pixels: 20};

export function pixelsBetween(one: {x: number; y: number}, other: {x: number; y: number}): number {
    return Math.hypot(one.x - other.x, one.y - other.y);
}

export class Gestures {
    private tools: (() => Tool)[] = [];
    private readonly presses = new Map<number, Press>();
    private lastTap?: {pointer: Pointer; time: number};

    constructor(
        private readonly canvas: HTMLCanvasElement,
        private readonly rig: () => Rig,
    ) {
        canvas.addEventListener("pointerdown", (event) => this.press(event));
        canvas.addEventListener("pointermove", (event) => this.move(event));
        canvas.addEventListener("pointerup", (event) => this.release(event));
        canvas.addEventListener("pointercancel", (event) => this.forget(event.pointerId)?.drag?.cancel?.());
        canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.tool.hover?.(null));
        canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        // Else Chromium takes a quick drag for a fling, and the next tap for the one that stops it.
        addEventListener("touchmove", (event) => this.presses.size && event.preventDefault(), {passive: false});
        canvas.addEventListener("wheel", (event) => this.wheel(event), {passive: false});
    }

    /** The latest tool has the gestures, until the returned function is called. */
    use(tool: () => Tool): () => void {
        this.cancelDrags();
        this.tools.push(tool);
        return () => {
            this.cancelDrags();
            this.tools = this.tools.filter((each) => each !== tool);
            this.canvas.style.cursor = this.tool.cursor ?? "";
        };
    }

    /** Takes over a press that began on something else, such as a handle, for that one's own tool. */
    adopt(event: PointerEvent, tool: Tool): void {
        event.preventDefault();
        this.press(event, tool);
    }

    /** Lets go of them, as what they stand for may have changed. */
    dropAdopted(): void {
        for (const [id, press] of this.presses) if (press.tool) this.forget(id)?.drag?.cancel?.();
    }

    private get tool(): Tool {
        return this.tools.at(-1)?.() ?? {};
    }

    /** While the pointer is locked, the mouse turns the camera and points at the middle. */
    private get isLocked(): boolean {
        return document.pointerLockElement === this.canvas;
    }

    private read(event: MouseEvent): Pointer {
        return {
            x: this.isLocked ? this.canvas.clientWidth / 2 : event.clientX,
            y: this.isLocked ? this.canvas.clientHeight / 2 : event.clientY,
            isTouch: event instanceof PointerEvent && event.pointerType === "touch",
            shift: event.shiftKey,
            alt: event.altKey,
        };
    }

    private cancelDrags(): void {
        for (const press of this.presses.values()) {
            press.drag?.cancel?.();
            press.drag = undefined;
            press.hasMoved = true;
        }
    }

    private forget(id: number): Press | undefined {
        const press = this.presses.get(id);
        this.presses.delete(id);
        return press;
    }

    private press(event: PointerEvent, tool?: Tool): void {
        if (!this.isLocked) this.canvas.setPointerCapture(event.pointerId);
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
        const start = this.read(event);
        this.presses.set(event.pointerId, {start, latest: start, button: event.button, hasMoved: false, tool});
        if (this.presses.size > 1) this.cancelDrags();
        this.rig().grab?.();
    }

    private move(event: PointerEvent): void {
        const pointer = this.read(event);
        const press = this.presses.get(event.pointerId);
        if (this.isLocked) return this.rig().turn(event.movementX / 2, event.movementY / 2);
        if (!press) return this.tool.hover?.(pointer);
        if (!press.hasMoved) {
            if (pixelsBetween(pointer, press.start) < (pointer.isTouch ? SLOP.touch : SLOP.mouse)) return;
            press.hasMoved = true;
            if (press.button === 0) press.drag = (press.tool ?? this.tool).drag?.(press.start);
        }
        const before = press.latest;
        const other = [...this.presses.values()].find((each) => each !== press);
        press.latest = pointer;
        if (other) this.pinch(other.latest, before, pointer);
        else if (press.drag) press.drag.move(pointer);
        else if (press.button === 1 || pointer.shift) this.rig().slide(pointer.x - before.x, pointer.y - before.y);
        else this.rig().turn(pointer.x - before.x, pointer.y - before.y);
    }

    private pinch(still: Pointer, before: Pointer, after: Pointer): void {
        const rig = this.rig();
        const angle = (finger: Pointer): number => Math.atan2(finger.y - still.y, finger.x - still.x);
        const twist = angle(after) - angle(before);
        const middle = {x: (still.x + after.x) / 2, y: (still.y + after.y) / 2};
        rig.slide((after.x - before.x) / 2, (after.y - before.y) / 2);
        rig.zoom(Math.max(20, pixelsBetween(still, before)) / Math.max(20, pixelsBetween(still, after)), middle);
        rig.twist?.(Math.atan2(Math.sin(twist), Math.cos(twist)));
    }

    private release(event: PointerEvent): void {
        const pointer = this.read(event);
        const press = this.forget(event.pointerId);
        if (!press || press.hasMoved) return press?.drag?.end?.(pointer);
        if (press.tool) return press.tool.tap?.(pointer);
        if (press.button === 2) this.tool.otherTap?.(pointer);
        if (press.button !== 0) return;
        const last = this.lastTap;
        const isDouble =
            last &&
            event.timeStamp - last.time < DOUBLE_TAP.milliseconds &&
            pixelsBetween(last.pointer, pointer) < DOUBLE_TAP.pixels;
        this.lastTap = isDouble ? undefined : {pointer, time: event.timeStamp};
        this.tool.tap?.(pointer);
        if (isDouble) this.tool.doubleTap?.(pointer);
    }

    private wheel(event: WheelEvent): void {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        // A pinch on a touchpad comes as a wheel with Ctrl, in smaller amounts.
        this.rig().zoom(Math.exp(pixels * (event.ctrlKey ? 0.01 : 0.0012)), this.read(event));
    }
}
