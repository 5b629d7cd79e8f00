import {batch, computed, signal} from "@preact/signals";
import {PastePalette, VoxspanError, type Extent, type Swatch, type Volume} from "voxspan";
import {toast} from "../shell/messages";

const STEPS_MAX = 200;
/** Past this, the oldest steps are forgotten, down to the fewest. */
const MEMORY = {bytes: 1 << 30, fewestSteps: 8};

/** Equal for equal voxels and colours. */
export const fingerprint = (volume: Volume): string => volume.info.hash + JSON.stringify(volume.palette());

/** If the core refuses, the user is told why. */
export function succeeds(work: () => void): boolean {
    try {
        work();
        return true;
    } catch (error) {
        if (!(error instanceof VoxspanError)) throw error;
        toast(error.message, "bad");
        return false;
    }
}

/** The volume that is sculpted, and its snapshots. An edit is tried out any number of times, and then kept or not. */
export class Model {
    /** It goes up whenever `volume` changes, also by a trial. */
    readonly revision = signal(0);
    readonly info = computed(() => (this.revision.value, this.volume.info));
    /** Called when the whole was replaced by a step, or by undoing one, with the bounds that it had. */
    onReplace?: (before: Extent) => void;
    /** The snapshots that such steps led to. */
    private readonly replacements = new WeakSet<Volume>();
    /** Snapshots, and which of them is the present. */
    private readonly history;
    readonly canUndo = computed(() => this.history.value.now > 0);
    readonly canRedo = computed(() => this.history.value.now < this.history.value.steps.length - 1);
    /** What it is without the trial. Do not change it. */
    readonly kept = computed<Volume>(() => this.history.value.steps[this.history.value.now]);
    readonly print = computed(() => fingerprint(this.kept.value));
    readonly palette = computed<Swatch[]>(() => JSON.parse(this.paletteText.value));
    private readonly paletteText = computed(() => (this.revision.value, JSON.stringify(this.volume.palette())));

    /** Takes over the volume. */
    constructor(readonly volume: Volume) {
        this.history = signal({steps: [volume.copy()], now: 0});
    }

    /** Goes on with the trial. If the core refuses, it says why, and gives false. */
    extend(edit: (volume: Volume) => void): boolean {
        try {
            return succeeds(() => edit(this.volume));
        } finally {
            this.revision.value++;
        }
    }

    /** Likewise, in place of the trial so far. */
    attempt(edit: (volume: Volume) => void): boolean {
        this.volume.restore(this.kept.peek());
        return this.extend(edit);
    }

    /** One step to undo. */
    change(edit: (volume: Volume) => void): boolean {
        const isMade = this.attempt(edit);
        if (isMade) this.keep();
        else this.cancel();
        return isMade;
    }

    /** Likewise, for an edit that may put all of it somewhere else. */
    replace(edit: (volume: Volume) => void): boolean {
        const before = this.kept.peek();
        const {bounds} = before.info;
        if (!this.change(edit)) return false;
        if (this.kept.peek() === before) return true;
        this.replacements.add(this.kept.peek());
        this.onReplace?.(bounds);
        return true;
    }

    /** Makes the trial a step, unless it changed nothing. */
    keep(): void {
        if (fingerprint(this.volume) === this.print.peek()) return;
        const {steps: before, now} = this.history.peek();
        for (const undone of before.slice(now + 1)) undone.dispose();
        const steps = [...before.slice(0, now + 1), this.volume.copy()];
        const isHeavy = (): boolean => steps.length > MEMORY.fewestSteps && this.volume.info.memoryBytes > MEMORY.bytes;
        while (steps.length > STEPS_MAX + 1 || isHeavy()) steps.shift()!.dispose();
        this.history.value = {steps, now: steps.length - 1};
    }

    cancel(): void {
        this.move(0);
    }

    undo(): void {
        this.move(this.canUndo.peek() ? -1 : 0);
    }

    redo(): void {
        this.move(this.canRedo.peek() ? 1 : 0);
    }

    /** Becomes what a volume of another family is, as one step. */
    adopt(other: Volume): boolean {
        return this.replace((volume) => {
            volume.clear();
            volume.setPalette(other.palette());
            volume.paste(other, {palette: PastePalette.numbers});
        });
    }

    private move(by: number): void {
        const {steps, now} = this.history.peek();
        this.volume.restore(steps[now + by]);
        batch(() => {
            this.history.value = {steps, now: now + by};
            this.revision.value++;
        });
        if (by && this.replacements.has(steps[Math.max(now, now + by)])) this.onReplace?.(steps[now].info.bounds);
    }
}
