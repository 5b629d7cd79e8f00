// Controls. Each takes a value and a callback, and keeps no state of its own.
import type {LucideIcon} from "lucide-preact";
import type {ComponentChildren, JSX} from "preact";
import {useId, useState} from "preact/hooks";
import {nameKeys, useShortcuts} from "./shortcuts";
import {formatNumber} from "./words";
import "./widgets.css";

export function Keys({keys}: {keys: string}): JSX.Element {
    return <kbd>{nameKeys(keys)}</kbd>;
}

export interface ButtonProps {
    label: string;
    onClick: () => void;
    icon?: LucideIcon;
    /** A shortcut, which works while the button is shown. */
    keys?: string;
    /** Only the icon is shown, and the label is its tip. */
    bare?: boolean;
    tone?: "primary" | "danger";
    pressed?: boolean;
    disabled?: boolean;
}

export function Button({label, onClick, icon: Icon, keys, bare, tone, pressed, disabled}: ButtonProps): JSX.Element {
    useShortcuts(keys ? [{keys, label, run: () => disabled || onClick()}] : []);
    return (
        <button
            type="button"
            class={`button ${bare ? "bare" : ""} ${tone ?? ""}`}
            aria-label={label}
            aria-pressed={pressed}
            disabled={disabled}
            onClick={() => onClick()}
        >
            {Icon && <Icon size={18} />}
            <span class={bare ? "tip" : "label"}>
                {label}
                {keys && <Keys keys={keys} />}
            </span>
        </button>
    );
}

interface Control<Value> {
    label: string;
    value: Value;
    onChange: (value: Value) => void;
    disabled?: boolean;
}

export interface Option<Value> {
    value: Value;
    label: string;
    icon?: LucideIcon;
    keys?: string;
}

/** A few options side by side, or in so many `columns`. */
export function Segments<Value>(props: Control<Value> & {options: Option<Value>[]; columns?: number}): JSX.Element {
    const {label, value, onChange, options, columns = options.length, disabled} = props;
    return (
        <div class="segments" role="group" aria-label={label} style={{"--columns": columns}}>
            {options.map((option) => (
                <Button
                    {...option}
                    disabled={disabled}
                    pressed={option.value === value}
                    onClick={() => onChange(option.value)}
                />
            ))}
        </div>
    );
}

/** A label beside any control or value. */
export function Row({label, children}: {label: string; children: ComponentChildren}): JSX.Element {
    return (
        <div class="row">
            <span class="row-label">{label}</span>
            <span class="row-value">{children}</span>
        </div>
    );
}

function Field({label, children}: {label: string; children: ComponentChildren}): JSX.Element {
    return (
        <label class="row">
            <span class="row-label">{label}</span>
            {children}
        </label>
    );
}

export function Switch({label, value, onChange, disabled, keys}: Control<boolean> & {keys?: string}): JSX.Element {
    useShortcuts(keys ? [{keys, label, run: () => disabled || onChange(!value)}] : []);
    return (
        <label class="row switch">
            <span>
                {label}
                {keys && <Keys keys={keys} />}
            </span>
            <input
                type="checkbox"
                role="switch"
                aria-label={label}
                checked={value}
                disabled={disabled}
                onChange={(event) => onChange(event.currentTarget.checked)}
            />
        </label>
    );
}

export function Slider(props: Control<number> & {min: number; max: number; step: number; unit?: string}): JSX.Element {
    const {label, value, onChange, disabled, min, max, step, unit = ""} = props;
    return (
        <Field label={label}>
            <input
                type="range"
                aria-label={label}
                {...{min, max, step, value, disabled}}
                style={{"--share": `${(100 * (value - min)) / (max - min || 1)}%`}}
                onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
            />
            <span class="reading">
                {formatNumber(value)}
                {unit === "°" ? unit : ` ${unit}`}
            </span>
        </Field>
    );
}

/** Hands over its text on Enter or on leaving it. Escape puts the old text back. */
export function TextField(
    props: Control<string> & {suggestions?: string[]; unit?: string; placeholder?: string},
): JSX.Element {
    const {label, value, onChange, disabled, suggestions, unit, placeholder} = props;
    const [typed, setTyped] = useState<string | null>(null);
    const list = useId();
    return (
        <Field label={label}>
            <input
                type="text"
                aria-label={label}
                spellcheck={false}
                autocomplete="off"
                {...{disabled, placeholder}}
                value={typed ?? value}
                list={suggestions && list}
                onInput={(event) => setTyped(event.currentTarget.value)}
                onBlur={({currentTarget}) => {
                    setTyped(null);
                    if (currentTarget.value !== value) onChange(currentTarget.value);
                }}
                onKeyDown={({key, isComposing, currentTarget}) => {
                    if (isComposing) return;
                    if (key === "Escape") currentTarget.value = value;
                    if (key === "Escape" || key === "Enter") currentTarget.blur();
                }}
            />
            {unit && <span class="unit">{unit}</span>}
            {suggestions && (
                <datalist id={list}>
                    {suggestions.map((text) => (
                        <option value={text} />
                    ))}
                </datalist>
            )}
        </Field>
    );
}

/** What is no number is not taken, and one out of range is brought into it. */
export function NumberField(props: Control<number> & {min?: number; max?: number; unit?: string}): JSX.Element {
    const {value, onChange, min = -Infinity, max = Infinity} = props;
    const read = (text: string): void => {
        const number = Number(text.normalize("NFKC").replace("−", "-").replace(",", "."));
        if (text.trim() && Number.isFinite(number)) onChange(Math.min(max, Math.max(min, number)));
    };
    return <TextField {...props} value={formatNumber(value, 4)} onChange={read} />;
}

export function Select<Value>({
    label,
    value,
    onChange,
    disabled,
    options,
}: Control<Value> & {options: Option<Value>[]}): JSX.Element {
    return (
        <Field label={label}>
            <select
                aria-label={label}
                disabled={disabled}
                value={options.findIndex((option) => option.value === value)}
                onChange={(event) => onChange(options[event.currentTarget.selectedIndex].value)}
            >
                {options.map((option, index) => (
                    <option value={index}>{option.label}</option>
                ))}
            </select>
        </Field>
    );
}

/** From 0xRRGGBB. */
export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

export function Swatch({colour}: {colour: number}): JSX.Element {
    return <span class="swatch" style={{background: cssColour(colour)}} />;
}

export interface ItemProps {
    label: string;
    detail?: string;
    icon?: LucideIcon;
    colour?: number;
    selected?: boolean;
    onClick?: () => void;
}

/** One line of a list. */
export function Item({label, detail, icon: Icon, colour, selected, onClick}: ItemProps): JSX.Element {
    return (
        <button type="button" class="item" aria-pressed={selected} disabled={!onClick} onClick={onClick}>
            {Icon && <Icon size={16} />}
            {colour !== undefined && <Swatch colour={colour} />}
            <span class="item-label">{label}</span>
            {detail && <span class="item-detail">{detail}</span>}
        </button>
    );
}

/** A sentence or two within a panel. */
export function Note({tone, children}: {tone?: "good" | "warning" | "bad"; children: ComponentChildren}): JSX.Element {
    return <p class={`note ${tone ?? ""}`}>{children}</p>;
}
