import {effect} from "@preact/signals";

/** Settles once a condition on signals holds. */
export async function when(holds: () => boolean): Promise<void> {
    let stop = () => {};
    await new Promise<void>((resolve) => (stop = effect(() => void (holds() && resolve()))));
    stop();
}
