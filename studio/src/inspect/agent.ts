// The body that is judged: the scene's own agent, or the default, with what the user has changed.
import {computed, effect, signal} from "@preact/signals";
import {defaultAbilities, defaultAgent, type Abilities, type Agent} from "voxspan";
import type {Source} from "../source/source";
import type {Level} from "../stage/level";

export interface Settings extends Agent {
    jump: number;
    mayJump: boolean;
    maySwim: boolean;
}

export interface Traveller {
    agent: Agent;
    /** Those of a character that is walked. */
    abilities: Abilities;
    /** Those of paths and areas. */
    pathAbilities?: Partial<Abilities>;
}

/** A slider rests so long before a graph is built for it. */
const SETTLE_MILLISECONDS = 120;
export const RADIUS_CELLS_MAX = 64;

function readSceneAgent(text: string | null | undefined): Partial<Settings> {
    try {
        const entries = Object.entries(JSON.parse(text ?? "{}").agent ?? {});
        const isSound = (key: string, value: unknown) =>
            typeof value === "number" &&
            (key === "height" ? value > 0 : value >= 0) &&
            (key !== "slope" || value <= 90);
        return Object.fromEntries(entries.filter(([key, value]) => isSound(key, value)));
    } catch {
        return {}; // The bake says what is wrong with the text.
    }
}

function makeTraveller({frame}: Level, {jump, mayJump, maySwim, ...agent}: Settings): Traveller {
    const abilities = {...defaultAbilities(frame.id), jumpHeight: jump};
    const chosen = {jumpHeight: mayJump ? jump : 0, swimSpeed: maySwim ? abilities.swimSpeed : 0};
    return {agent, abilities, pathAbilities: mayJump || maySwim ? chosen : undefined};
}

export class AgentChoice {
    readonly changes = signal<Partial<Settings>>({});
    private readonly settled = signal<Partial<Settings>>({});
    private readonly sceneAgent = computed(() => readSceneAgent(this.source.file.value?.text));

    constructor(private readonly source: Source) {
        effect(() => {
            const changes = this.changes.value;
            const timer = setTimeout(() => (this.settled.value = changes), SETTLE_MILLISECONDS);
            return () => clearTimeout(timer);
        });
    }

    settings({frame, info}: Level, changes = this.changes.value): Settings {
        const usual = {jump: defaultAbilities(frame.id).jumpHeight, mayJump: false, maySwim: false};
        const all = {...defaultAgent(frame.id), ...usual, ...this.sceneAgent.value, ...changes};
        return {
            ...all,
            radius: Math.min(all.radius, RADIUS_CELLS_MAX * info.cell),
            drop: all.drop < 0 ? all.climb : all.drop,
        };
    }

    change(changes: Partial<Settings>): void {
        this.changes.value = {...this.changes.peek(), ...changes};
    }

    /** It lags a little behind `settings`. */
    traveller(level: Level): Traveller {
        return makeTraveller(level, this.settings(level, this.settled.value));
    }
}
