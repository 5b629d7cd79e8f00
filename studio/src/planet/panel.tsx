import {Dices, Download, House, Save, Undo2} from "lucide-preact";
import type {ComponentChildren, JSX} from "preact";
import {MathUtils} from "three";
import {Panel, Section} from "../shell/layout";
import {toast} from "../shell/messages";
import {Button, Item, Note, Row, Segments, Slider, TextField} from "../shell/widgets";
import {formatNumber} from "../shell/words";
import {chartSeed, readSeed} from "./chart";
import {formatDistance, nameStyle, type ViewProps} from "./parts";
import {detail} from "./voyage";
import {planetWords as words} from "./words";

const RANDOM_SEEDS = 100_000;

function Seed({voyage: {visit, logbook}, helm}: ViewProps): JSX.Element {
    const [{chart}, home] = [visit.value, logbook.home.value!];
    const choose = (text: string): void => {
        const seed = readSeed(text);
        if (seed === undefined) toast(words.badSeed, "warning");
        else helm.open(chartSeed(seed));
    };
    return (
        <>
            <div class="seed">
                <TextField label={words.seed} value={String(chart.seed ?? "")} onChange={choose} />
                <Button
                    bare
                    icon={Dices}
                    label={words.anySeed}
                    onClick={() => choose(`${MathUtils.randInt(1, RANDOM_SEEDS)}`)}
                />
            </div>
            {chart !== home && logbook.fileName && (
                <Button icon={Undo2} label={words.backTo(logbook.fileName)} onClick={() => helm.open(home)} />
            )}
        </>
    );
}

function Planets({voyage, helm}: ViewProps): JSX.Element {
    const {chart, index} = voyage.visit.value;
    return (
        <Section title={words.planets} count={chart.defs.length}>
            <div class="list">
                {chart.defs.map((def, other) => (
                    <Item
                        label={`${other} · ${nameStyle(def)}`}
                        detail={words.across(formatDistance(2 * def.radius))}
                        colour={def.grounds[def.roles.plain - 1].colour.reduce((colour, byte) => 256 * colour + byte)}
                        selected={other === index}
                        onClick={() => helm.flyTo(other)}
                    />
                ))}
            </div>
        </Section>
    );
}

function Altitude({voyage, helm}: ViewProps): JSX.Element {
    void helm.frames.value;
    return <>{formatDistance(voyage.pilot.clearance)}</>;
}

function Here(props: ViewProps): JSX.Element {
    const {voyage, helm} = props;
    const {x, y, z} = voyage.pilot.up;
    const degrees = [Math.asin(y), Math.atan2(x, z)].map((angle) => formatNumber(MathUtils.radToDeg(angle), 3));
    void helm.frames.value;
    return (
        <Section title={words.here}>
            <Row label={words.altitude}>
                <Altitude {...props} />
            </Row>
            <Row label={words.place}>{degrees.join(", ")}</Row>
            <Slider
                {...{label: words.hour, unit: words.hours, min: 0, max: 23.9, step: 0.1}}
                value={Math.round(10 * voyage.hour) / 10}
                onChange={(hour) => (voyage.hour = hour)}
            />
            <Row label={words.detail}>
                <Segments
                    label={words.detail}
                    value={detail.value}
                    onChange={(value) => (detail.value = value)}
                    options={(["low", "medium", "high"] as const).map((value) => ({value, label: words[value]}))}
                />
            </Row>
            {helm.report.value?.building && (
                <Button icon={House} label={words.toBuilding} keys="B" onClick={() => void helm.landAtBuilding()} />
            )}
        </Section>
    );
}

function Unsaved({voyage: {logbook}}: ViewProps): JSX.Element | null {
    const entries = logbook.unsaved.value;
    if (entries.length === 0) return null;
    return (
        <Section title={words.unsaved} count={entries.length}>
            <div class="list">
                {entries.map((entry) => (
                    <Item
                        icon={logbook.goesToFile(entry) ? Save : Download}
                        label={logbook.goesToFile(entry) ? logbook.fileName : `${entry.name}.vxp`}
                        detail={(void entry.hash.value, words.edits(entry.planet.info.revision))}
                        onClick={() => void logbook.save(entry)}
                    />
                ))}
            </div>
            {entries.every((entry) => entry.isShelved.value) && <Note>{words.unsavedNote}</Note>}
        </Section>
    );
}

export function PlanetPanel({children, ...props}: ViewProps & {children: ComponentChildren}): JSX.Element {
    const {index, def} = props.voyage.visit.value;
    return (
        <Panel title={`${words.planet(index)} · ${nameStyle(def)}`} summary={<Altitude {...props} />}>
            <Seed {...props} />
            {children}
            <Unsaved {...props} />
            <Planets {...props} />
            <Here {...props} />
        </Panel>
    );
}
