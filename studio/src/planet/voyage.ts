// Which planet is visited, and what is seen of it.
import {effect, signal} from "@preact/signals";
import {Vector3} from "three";
import type {Given, PlanetDef, PlanetEdit, Point, Viewer} from "voxspan";
import {graphics, preference} from "../shell/preferences";
import type {Stage} from "../stage/stage";
import {heavensFrom, type Chart, type Heavens} from "./chart";
import {Crew} from "./crew";
import {Picture} from "./draw/picture";
import {setSky} from "./draw/sky";
import type {Entry, Logbook} from "./logbook";
import {Pilot} from "./pilot";

export const detail = preference("detail", ["medium", "low", "high"]);
const DETAIL_METRES = {low: 20, medium: 56, high: 112};

/** No ground or hole lies further under the broad elevation. */
const SHELL_METRES = 128;
/** From high up few tracts are needed, so the scenery is told of a viewer who is lower by this share, and gives finer. */
const STOOP = 0.6;
/** A prop fades in, or eases to its height, in a second. */
const FADE_SECONDS = 1;

export interface Visit {
    chart: Chart;
    /** Its orbit. */
    index: number;
    def: PlanetDef;
    entry: Entry;
}

const clock = (): number => performance.now() / 1000;

export class Voyage {
    readonly pilot = new Pilot();
    readonly picture: Picture;
    readonly crew: Crew;
    readonly visit = signal<Visit>(undefined as never);
    /** Metres a second, for the scenery to reach ahead by. */
    readonly velocity = new Vector3();
    heavens!: Heavens;
    /** Called when there is something new to draw. */
    onChange = (): void => {};
    private spin = 0;
    private swappedAt = -Infinity;

    constructor(
        stage: Stage,
        readonly logbook: Logbook,
        chart: Chart,
    ) {
        this.picture = new Picture(stage.renderer, () => this.onChange());
        const {tracts, props} = this.picture;
        this.crew = new Crew({
            getViewer: () => this.getViewer(),
            onModels: (models, metres) => props.setModels(models, metres),
            onSwap: (changes, isFirst) => {
                if (isFirst) tracts.dropAll();
                tracts.swap(changes, (this.swappedAt = clock()));
                props.forgetLists();
                this.onChange();
            },
        });
        this.goTo(chart, chart.first);
        stage.painter = () => this.draw();
        stage.offset.subscribe((offset) => ((this.picture.offset = offset), this.onChange()));
        let chosen = detail.peek();
        effect(() => {
            if (detail.value !== chosen)
                this.crew.redraw(this.visit.peek().entry.planet, DETAIL_METRES[(chosen = detail.value)]);
        });
    }

    get isFading(): boolean {
        return clock() < this.swappedAt + FADE_SECONDS;
    }

    /** The ground under the eye is still so coarse that the eye might be inside it. */
    get isOutrun(): boolean {
        const level = this.crew.info?.level ?? Infinity;
        return !this.crew.isCurrent.peek() && level > 0 && this.pilot.clearance < 2 ** level;
    }

    /** From 0 to 24, under the eye. */
    get hour(): number {
        const [{at}, {star}] = [this.pilot, this.heavens];
        return (36 + (12 * (Math.atan2(at.x, at.z) - Math.atan2(star.x, star.z))) / Math.PI) % 24;
    }

    set hour(hour: number) {
        this.spin += (Math.PI * (this.hour - hour)) / 12;
        this.heavens = heavensFrom(this.visit.peek().chart, this.visit.peek().index, this.spin);
        this.onChange();
    }

    /** The pilot's numbers stay as they are, and count from the new planet's centre. */
    goTo(chart: Chart, index: number): void {
        const def = chart.defs[index];
        const entry = this.logbook.open(def);
        entry.name = `planet-${chart.seed ?? def.seed}-${index}`;
        if (chart.defs !== this.visit.peek()?.chart.defs) this.picture.textures.portray(chart.defs);
        this.heavens = heavensFrom(chart, index, this.spin);
        [this.pilot.radius, this.pilot.floor] = [def.radius, 0];
        this.picture.tracts.dropAll();
        this.picture.props.setModels([], 0);
        this.picture.setting.setPlanet(def);
        this.visit.value = {chart, index, def, entry};
        this.crew.visit(entry.planet, DETAIL_METRES[detail.peek()]);
        this.onChange();
    }

    /** Goes to another planet of the system, and leaves the eye where it is in space. */
    crossTo(index: number): void {
        this.pilot.at.sub(this.heavens.planets[index]);
        this.goTo(this.visit.peek().chart, index);
    }

    edit(edit: Given<PlanetEdit> & {from: Point}): void {
        const {entry} = this.visit.peek();
        const {revision} = entry.planet.info;
        entry.planet.edit(edit);
        entry.keep();
        this.crew.apply(entry.planet.saveEdits(revision));
    }

    private getViewer(): Viewer {
        const {sight, clearance} = this.pilot;
        const at = this.pilot.at.clone().addScaledVector(this.pilot.up, -STOOP * Math.max(clearance, 0));
        return {at: at.toArray(), facing: sight.toArray(), velocity: this.velocity.toArray(), seconds: clock()};
    }

    private draw(): void {
        const {picture, pilot} = this;
        const {chart, index, def} = this.visit.peek();
        picture.setting.values.seconds = clock();
        // Until its first tracts come, the planet is drawn as the others are.
        picture.setting.values.hasGround = picture.tracts.shown.size > 0;
        setSky(picture.setting, chart, this.heavens, pilot.at, picture.tracts.shown.size > 0 ? index : undefined);
        picture.draw(pilot, def.radius - def.relief - SHELL_METRES, graphics.peek() === "fine");
    }
}
