// The Sculpt mode: a volume of voxels, edited and meshed by the core in the page.
import {signal} from "@preact/signals";
import {Boxes} from "lucide-preact";
import type {JSX} from "preact";
import {when} from "../document/when";
import {Notice} from "../shell/layout";
import type {Mode} from "../shell/shell";
import {shellWords} from "../shell/words";
import type {Source} from "../source/source";
import type {Stage} from "../stage/stage";
import {Keeper} from "./keeper";
import {KeeperNotices} from "./notices";
import {Sculptor} from "./sculptor";
import {SculptView} from "./view";
import {sculptWords as words} from "./words";

export function createSculpt(stage: Stage, source: Source): Mode & {keeper: Keeper; sculptor?: Sculptor} {
    const keeper = new Keeper(source);
    const sculptor = signal<Sculptor | undefined>(undefined);
    void when(() => !!keeper.model.value).then(
        () => (sculptor.value = new Sculptor(stage, source.line, keeper.model.peek()!, !/\.vox$/i.test(keeper.name))),
    );
    function View(): JSX.Element {
        const fault = keeper.fault.value;
        if (sculptor.value) return <SculptView sculptor={sculptor.value} keeper={keeper} />;
        return <Notice title={fault ? words.cannotOpen : shellWords.opening}>{fault && <p>{fault}</p>}</Notice>;
    }
    return {
        name: "sculpt",
        icon: Boxes,
        hasOwnLevel: true,
        keeper,
        get sculptor() {
            return sculptor.peek();
        },
        View,
        Always: () => <KeeperNotices keeper={keeper} />,
        activity: () =>
            keeper.isBusy.value ? words.working : sculptor.value?.drawing.isBusy.value ? shellWords.drawing : undefined,
        isUnsaved: () => keeper.isUnsaved.value,
    };
}
