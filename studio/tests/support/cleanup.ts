// Node runs a test's `after` hooks in the order of their adding, and stops at the first that throws. That would end a
// server under its page, and remove a folder under its server.
import type {TestContext} from "node:test";

export type Owner = Pick<TestContext, "after">;
type Step = () => unknown;

const stepsOf = new WeakMap<Owner, Step[]>();

async function unwind(steps: Step[]): Promise<void> {
    const step = steps.pop();
    if (!step) return;
    try {
        await step();
    } finally {
        await unwind(steps);
    }
}

/** Runs `step` when the test ends: the last that was added comes first, and each runs even if another throws. */
export function atEnd(test: Owner, step: Step): void {
    if (!stepsOf.has(test)) test.after(() => unwind(stepsOf.get(test)!));
    stepsOf.set(test, [...(stepsOf.get(test) ?? []), step]);
}
