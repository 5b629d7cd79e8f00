// The Planet mode: a solar system, generated in workers round a traveller who flies, walks and digs.
import {signal} from "@preact/signals";
import {Earth} from "lucide-preact";
import type {JSX} from "preact";
import {Notice} from "../shell/layout";
import type {Mode} from "../shell/shell";
import {shellWords} from "../shell/words";
import type {Source} from "../source/source";
import type {Stage} from "../stage/stage";
import {Helm} from "./helm";
import {Logbook} from "./logbook";
import {LogbookNotices} from "./notices";
import type {ViewProps} from "./parts";
import {PlanetView} from "./view";
import {Voyage} from "./voyage";
import {planetWords as words} from "./words";

export function createPlanet(stage: Stage, source: Source): Mode & {logbook: Logbook; parts?: ViewProps} {
    const logbook = new Logbook(source);
    const parts = signal<ViewProps | undefined>(undefined);
    stage.painter = () => {};
    logbook.home.subscribe((chart) => {
        if (!chart) return;
        if (parts.peek()) return parts.peek()!.helm.reopen(chart);
        const voyage = new Voyage(stage, logbook, chart);
        parts.value = {stage, voyage, helm: new Helm(stage, voyage)};
    });
    function View(): JSX.Element {
        const fault = logbook.fault.value;
        if (parts.value) return <PlanetView {...parts.value} />;
        return <Notice title={fault ? words.cannotOpen : shellWords.opening}>{fault && <p>{fault}</p>}</Notice>;
    }
    return {
        name: "planet",
        icon: Earth,
        hasOwnLevel: true,
        logbook,
        get parts() {
            return parts.peek();
        },
        View,
        Always: () => (parts.value ? <LogbookNotices voyage={parts.value.voyage} /> : null),
        activity: () => {
            const {helm, voyage} = parts.value ?? {};
            const isWaiting = helm?.isWaiting.value || (helm?.gait.value === "flying" && !voyage?.crew.isCurrent.value);
            return isWaiting ? words.generating : undefined;
        },
        isUnsaved: () => logbook.unsaved.value.length > 0,
    };
}
