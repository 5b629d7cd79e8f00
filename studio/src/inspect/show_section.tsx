import type {Signal} from "@preact/signals";
import type {JSX} from "preact";
import {Layer} from "voxspan";
import {Section} from "../shell/layout";
import {Button, Note, Switch} from "../shell/widgets";
import {SliceControl} from "../stage/slice";
import type {ViewProps} from "./inspection";
import {LAYERS, nameLayer} from "./phrases";
import {inspectWords as words} from "./words";

export function LayerChoice({label, layers}: {label: string; layers: Signal<number>}): JSX.Element {
    return (
        <div class="segments" role="group" aria-label={label} style={{"--columns": LAYERS.length}}>
            {LAYERS.map((layer) => (
                <Button
                    label={nameLayer(layer)}
                    pressed={(layers.value & layer) !== 0}
                    onClick={() => (layers.value ^= layer)}
                />
            ))}
        </div>
    );
}

export function ShowSection({inspection}: ViewProps): JSX.Element {
    const {stage, source, shownLayers, showsMesh, showsMarkers, tool} = inspection;
    return (
        <Section title={words.show}>
            <LayerChoice label={words.show} layers={shownLayers} />
            {(tool.value !== "walk" || stage.rig.value === stage.orbit) && <SliceControl stage={stage} />}
            {source.file.value?.kind !== "world" && (
                <Switch label={words.mesh} keys="M" value={showsMesh.value} onChange={(on) => (showsMesh.value = on)} />
            )}
            {showsMesh.value && (shownLayers.value & Layer.ground) !== 0 && <Note>{words.meshNote}</Note>}
            <Switch
                label={words.markers}
                keys="L"
                value={showsMarkers.value}
                onChange={(on) => (showsMarkers.value = on)}
            />
        </Section>
    );
}
