import {Constant, Planet, Scenery, TractPart} from "voxspan";
import type {Given, Model, SceneryInfo, TractChange, Viewer} from "voxspan";

export interface Survey {
    changes: TractChange[];
    /** With these, all is as fine as the viewer asked for. */
    isCurrent: boolean;
    info: SceneryInfo;
}

const BUDGET_BYTES = 192 << 20;
/** It looks for a newer viewer so often. */
const WORK_MILLISECONDS = 40;

/** The worker that makes what is seen: the tracts, and the models of what stands on them. */
export class Surveyor {
    private planet?: Planet;
    private scenery?: Scenery;
    private detail = 0;

    /** Starts afresh, with no tracts. */
    visit(file: Uint8Array, detail: number): Model[] {
        const planet = Planet.load(file);
        if (!this.scenery || detail !== this.detail) {
            this.scenery?.dispose();
            this.scenery = new Scenery({detail, parts: TractPart.props, budgetBytes: BUDGET_BYTES});
        }
        this.scenery.setPlanet(planet);
        this.planet?.dispose();
        [this.planet, this.detail] = [planet, detail];
        return Array.from({length: Constant.models}, (_, model) => planet.makeModel(model));
    }

    apply(delta: Uint8Array): void {
        this.planet!.apply(delta);
    }

    survey(viewer: Given<Viewer>): Survey {
        const scenery = this.scenery!;
        const changes: TractChange[] = [];
        const end = performance.now() + WORK_MILLISECONDS;
        for (;;) {
            scenery.update(viewer);
            scenery.work(end - performance.now());
            const swap = scenery.collect();
            changes.push(...swap.changes);
            if (swap.isCurrent || performance.now() >= end)
                return {changes, isCurrent: swap.isCurrent, info: scenery.info};
        }
    }
}
