// The page's side of the two workers that hold the planet. What they send of an earlier planet is dropped.
import {signal} from "@preact/signals";
import type {Model, Planet, SceneryInfo, TractChange, Viewer} from "voxspan";
import {startWorker} from "./workers/remote";
import type {Errand, Report, Scout} from "./workers/scout";
import type {Surveyor} from "./workers/surveyor";

export interface Listener {
    /** They come before the first swap of each visit. */
    onModels(models: Model[], detail: number): void;
    /** `isFirst`: they take the place of all tracts. */
    onSwap(changes: TractChange[], isFirst: boolean): void;
    getViewer(): Viewer;
}

export class Crew {
    readonly scout = startWorker<Scout>("scout");
    /** What is shown is all that the viewer's place calls for. */
    readonly isCurrent = signal(false);
    info?: SceneryInfo;
    private readonly surveyor = startWorker<Surveyor>("surveyor");
    private visits = 0;
    private surveys = 0;
    private hasSwapped = false;
    private isStale = false;
    private isSurveying = false;
    private isScouting = false;

    constructor(private readonly listener: Listener) {}

    visit(planet: Planet, detail: number): void {
        this.visits++;
        void this.scout.visit(planet.save());
        this.redraw(planet, detail);
    }

    /** The same planet, with other detail. */
    redraw(planet: Planet, detail: number): void {
        const survey = ++this.surveys;
        [this.hasSwapped, this.isCurrent.value, this.info] = [false, false, undefined];
        void this.surveyor
            .visit(planet.save(), detail)
            .then((models) => survey === this.surveys && this.listener.onModels(models, detail));
        this.survey();
    }

    apply(delta: Uint8Array): void {
        void this.scout.apply(delta);
        void this.surveyor.apply(delta);
        this.survey();
    }

    /** Call it when the viewer has moved. */
    survey(): void {
        [this.isStale, this.isCurrent.value] = [true, false];
        if (!this.isSurveying) void this.keepSurveying();
    }

    /** Undefined if the planet is another by the time that the answer comes. */
    async ask<Answer>(question: Promise<Answer>): Promise<Answer | undefined> {
        const visit = this.visits;
        const answer = await question;
        return visit === this.visits ? answer : undefined;
    }

    /** Does nothing while the last errand is under way. */
    send(makeErrand: () => Errand, hear: (report: Report) => void): void {
        if (this.isScouting) return;
        this.isScouting = true;
        void this.ask(this.scout.advance(makeErrand()))
            .finally(() => (this.isScouting = false))
            .then((report) => report && hear(report));
    }

    private async keepSurveying(): Promise<void> {
        this.isSurveying = true;
        try {
            while (this.isStale) {
                this.isStale = false;
                const survey = this.surveys;
                const {changes, isCurrent, info} = await this.surveyor.survey(this.listener.getViewer());
                if (survey !== this.surveys) continue;
                this.info = info;
                if (changes.length > 0) this.listener.onSwap(changes, !this.hasSwapped);
                this.hasSwapped ||= changes.length > 0;
                this.isStale ||= !isCurrent;
                this.isCurrent.value = !this.isStale;
            }
        } finally {
            this.isSurveying = false;
        }
    }
}
