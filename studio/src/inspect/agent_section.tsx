import {RotateCcw} from "lucide-preact";
import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import type {World} from "voxspan";
import {Section} from "../shell/layout";
import {Button, Slider, Switch} from "../shell/widgets";
import {RADIUS_CELLS_MAX} from "./agent";
import type {ViewProps} from "./inspection";
import {inspectWords as words} from "./words";

const FLAG_BITS = 16;
const NAMES_MAX = 3;

/** Each flag that some material has, with the names of those. */
function listFlags(world: World): {flag: number; names: string}[] {
    const materials = world.materials();
    return Array.from({length: FLAG_BITS}, (_, bit) => 1 << bit).flatMap((flag) => {
        const names = materials.filter(({flags}) => flags & flag).map(({name}) => name);
        return names.length
            ? [{flag, names: names.slice(0, NAMES_MAX).join(", ") + (names.length > NAMES_MAX ? "…" : "")}]
            : [];
    });
}

export function AbilitySwitches({inspection: {agent}, level}: ViewProps): JSX.Element {
    const {mayJump, maySwim} = agent.settings(level);
    return (
        <>
            <Switch label={words.mayJump} value={mayJump} onChange={(mayJump) => agent.change({mayJump})} />
            <Switch label={words.maySwim} value={maySwim} onChange={(maySwim) => agent.change({maySwim})} />
        </>
    );
}

export function AgentSection(props: ViewProps): JSX.Element {
    const {inspection, level} = props;
    const {agent, colouring, tool} = inspection;
    const {metre, unit} = level.frame;
    const [settings, usual] = [agent.settings(level), agent.settings(level, {})];
    const flags = useMemo(() => listFlags(level.world.peek()), [level]);
    const length = (key: "radius" | "height" | "climb" | "drop" | "jump", label: string, min: number, max: number) => (
        <Slider
            {...{label, unit}}
            min={Math.min(min * metre, usual[key])}
            max={Math.max(max * metre, usual[key])}
            step={0.05 * metre}
            value={settings[key]}
            onChange={(value) => agent.change({[key]: value})}
        />
    );
    return (
        <Section title={words.agent} folded={colouring.value !== "walkable" && colouring.value !== "area"}>
            {length("radius", words.radius, 0, Math.min(2, (RADIUS_CELLS_MAX * level.info.cell) / metre))}
            {length("height", words.height, 0.2, 6)}
            {length("climb", words.climb, 0, 2)}
            {length("drop", words.drop, 0, 6)}
            <Slider
                label={words.steepest}
                unit="°"
                min={0}
                max={90}
                step={1}
                value={settings.slope}
                onChange={(slope) => agent.change({slope})}
            />
            {length("jump", words.jumpHeight, 0, 3)}
            {tool.value !== "path" && <AbilitySwitches {...props} />}
            {flags.map(({flag, names}) => (
                <Switch
                    label={words.avoid(names)}
                    value={(settings.avoid & flag) !== 0}
                    onChange={() => agent.change({avoid: settings.avoid ^ flag})}
                />
            ))}
            {Object.keys(agent.changes.value).length > 0 && (
                <Button icon={RotateCcw} label={words.reset} onClick={() => (agent.changes.value = {})} />
            )}
        </Section>
    );
}
