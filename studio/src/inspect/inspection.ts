// What the Inspect mode remembers, also while another is shown.
import {signal, type Signal} from "@preact/signals";
import {Layer, Status, VoxspanError, type Point} from "voxspan";
import type {Source} from "../source/source";
import type {Colouring} from "../stage/colouring";
import type {Level} from "../stage/level";
import type {Stage} from "../stage/stage";
import {AgentChoice} from "./agent";

export type ToolName = "span" | "path" | "ray" | "walk" | "warnings";
export type PathMedium = "ground" | "air" | "water";

export interface ViewProps {
    inspection: Inspection;
    level: Level;
}

/** Metres over a place at which a slice opens its storey. */
const STOREY = 2;

export class Inspection {
    readonly tool = signal<ToolName>("span");
    readonly colouring = signal<Colouring>("material");
    readonly showsMesh = signal(false);
    readonly showsMarkers = signal(true);
    readonly agent: AgentChoice;
    /** A point inside the chosen span, and the middle of the cell before the side that was picked. */
    readonly picked = signal<{inside: Point; before?: Point} | undefined>(undefined);
    /** The ends of the path and of the ray, on the surfaces where they were put; and metres over those. */
    readonly pins = signal<Point[]>([]);
    readonly lifts = signal([1.6, 1.6]);
    readonly medium = signal<PathMedium>("ground");
    /** Of one that flies or dives, in metres. */
    readonly body = signal({radius: 0.25, height: 0.4});
    readonly rayLayers = signal<number>(Layer.ground);
    private readonly layers = {
        usual: signal<number>(Layer.ground | Layer.water),
        byLayer: signal<number>(Layer.ground | Layer.water | Layer.airWall),
    };
    private ownSlice?: number;

    constructor(
        readonly stage: Stage,
        readonly source: Source,
    ) {
        this.agent = new AgentChoice(source);
    }

    /** Air walls hide much, so at first they are shown only where layers are told apart. */
    get shownLayers(): Signal<number> {
        return this.colouring.value === "layer" ? this.layers.byLayer : this.layers.usual;
    }

    /** Takes the camera to a point, and slices off the roof if it has one. */
    visit(level: Level, at: Point, metres = 4): void {
        const {frame, query} = level;
        const {slice} = this.stage.terrain;
        const roof = ifLoaded(() => query.ray(frame.raised(at, 0.6), frame.raised(at, 500)));
        if (roof) {
            const height = Math.min(roof.point[frame.up] - 0.1 * frame.metre, frame.raised(at, STOREY)[frame.up]);
            slice.value = this.ownSlice = height;
        } else if (slice.peek() === this.ownSlice || slice.peek() <= at[frame.up]) {
            slice.value = Infinity;
        }
        this.stage.lookAt(at, metres);
    }
}

/** Undefined where a streamed level lacks a region that the answer needs. */
export function ifLoaded<Answer>(ask: () => Answer): Answer | undefined {
    try {
        return ask();
    } catch (error) {
        if (error instanceof VoxspanError && error.status === Status.notLoaded) return undefined;
        throw error;
    }
}
