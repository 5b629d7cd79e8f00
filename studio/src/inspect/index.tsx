import {ScanSearch} from "lucide-preact";
import {Hint, Panel, Section} from "../shell/layout";
import type {Mode} from "../shell/shell";
import {Segments} from "../shell/widgets";
import {shellWords as words} from "../shell/words";
import type {Source} from "../source/source";
import {SliceControl} from "../stage/slice";
import type {Stage} from "../stage/stage";

const COLOURINGS = ["material", "layer", "zone", "slope", "walkable", "area"] as const;

export function createInspect(stage: Stage, source: Source): Mode {
    const {colouring} = stage.terrain;
    const View = () => (
        <>
            <Panel title={words.inspect}>
                <Section title={source.file.value?.name ?? ""}>
                    <Segments
                        label={words.inspect}
                        columns={3}
                        options={COLOURINGS.map((value, index) => ({value, label: value, keys: `${index + 1}`}))}
                        value={colouring.value}
                        onChange={(value) => (colouring.value = value)}
                    />
                    <SliceControl stage={stage} />
                </Section>
            </Panel>
            <Hint keys={[["?", words.shortcuts]]}>{words.orbitMouse}</Hint>
        </>
    );
    return {name: "inspect", icon: ScanSearch, View};
}
