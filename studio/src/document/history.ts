import {computed, signal} from "@preact/signals";
import {JsonText} from "./json_text";

/** Beyond this many characters in all, the oldest steps are forgotten. */
const MOST_CHARACTERS = 1 << 26;
const FEWEST_STEPS = 8;

/** A text and those before and after it. */
export class History {
    private readonly state;
    readonly json = computed(() => this.state.value.now);
    readonly canUndo = computed(() => this.state.value.past.length > 0);
    readonly canRedo = computed(() => this.state.value.future.length > 0);

    constructor(private readonly budget = MOST_CHARACTERS) {
        this.state = signal({past: [] as string[], now: new JsonText(""), future: [] as string[]});
    }

    reset(text: string): void {
        this.state.value = {past: [], now: new JsonText(text), future: []};
    }

    /** One step, unless the text is the same. */
    push(next: JsonText): void {
        const {past, now} = this.state.peek();
        if (next.text === now.text) return;
        const steps = [...past, now.text];
        let size = steps.reduce((sum, text) => sum + text.length, 0);
        while (size > this.budget && steps.length > FEWEST_STEPS) size -= steps.shift()!.length;
        this.state.value = {past: steps, now: next, future: []};
    }

    undo(): void {
        const {past, now, future} = this.state.peek();
        if (past.length)
            this.state.value = {
                past: past.slice(0, -1),
                now: new JsonText(past.at(-1)!),
                future: [now.text, ...future],
            };
    }

    redo(): void {
        const {past, now, future} = this.state.peek();
        if (future.length)
            this.state.value = {past: [...past, now.text], now: new JsonText(future[0]), future: future.slice(1)};
    }
}
