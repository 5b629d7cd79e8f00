import type {JSX} from "preact";
import {useShortcuts} from "../shell/shortcuts";
import {Slider, Switch} from "../shell/widgets";
import {defineWords} from "../shell/words";
import type {Stage} from "./stage";

const words = defineWords({
    slice: ["Slice off the top", "按高度剖切"],
    height: ["Height", "高度"],
    raise: ["Raise the slice", "升高剖面"],
    lower: ["Lower the slice", "降低剖面"],
});

/** Metres over a floor at which a slice opens its storey. */
const HEADROOM = 2.2;

/** Rows for a panel. The slice holds in every mode. */
export function SliceControl({stage}: {stage: Stage}): JSX.Element | null {
    const level = stage.level.value;
    const {slice} = stage.terrain;
    const {up, metre, unit} = stage.frame;
    const [min, max] = [Math.floor(level?.info.min[up] ?? 0), Math.ceil(level?.info.max[up] ?? 0)];
    const isOn = slice.value < Infinity;
    const set = (height: number): void =>
        void (slice.value = Math.max(min, Math.min(max, Math.round((10 * height) / metre) / (10 / metre))));
    const start = (): void => {
        const spawn = level?.world
            .peek()
            .landmarks()
            .find((landmark) => landmark.isSpawn);
        set(spawn ? spawn.at[up] + HEADROOM * metre : (min + max) / 2);
    };
    const shift = (metres: number) => () => (isOn ? set(slice.value + metres * metre) : start());
    useShortcuts([
        {keys: "PageUp", label: words.raise, run: shift(0.5)},
        {keys: "PageDown", label: words.lower, run: shift(-0.5)},
    ]);
    return (
        <>
            <Switch
                label={words.slice}
                keys="X"
                value={isOn}
                onChange={(on) => (on ? start() : (slice.value = Infinity))}
            />
            {isOn && (
                <Slider
                    label={words.height}
                    {...{min, max, unit}}
                    step={0.1 * metre}
                    value={slice.value}
                    onChange={set}
                />
            )}
        </>
    );
}
