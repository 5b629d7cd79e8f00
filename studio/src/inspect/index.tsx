// The Inspect mode: it reads the baked world, and changes nothing.
import {Footprints, MousePointer2, Route, ScanSearch, TriangleAlert, Zap} from "lucide-preact";
import type {FunctionComponent, JSX} from "preact";
import {useMemo} from "preact/hooks";
import type {World} from "voxspan";
import {Actions, Dock, Tools} from "../shell/layout";
import type {Mode} from "../shell/shell";
import {Button} from "../shell/widgets";
import type {Source} from "../source/source";
import {useOverride} from "../stage/hooks";
import type {Stage} from "../stage/stage";
import {Colours} from "./colours";
import {Inspection, type ViewProps} from "./inspection";
import {Markers} from "./landmarks";
import {MeshOverlay} from "./mesh_overlay";
import {PathTool} from "./path_tool";
import {RayTool} from "./ray_tool";
import {SpanTool} from "./span_tool";
import {WalkTool} from "./walk_tool";
import {listWarnings, WarningsTool} from "./warnings_tool";
import {inspectWords as words} from "./words";
import "./inspect.css";

const TOOLS = [
    {value: "span", icon: MousePointer2, keys: "V", View: SpanTool},
    {value: "path", icon: Route, keys: "P", View: PathTool},
    {value: "ray", icon: Zap, keys: "R", View: RayTool},
    {value: "walk", icon: Footprints, keys: "G", View: WalkTool},
    {value: "warnings", icon: TriangleAlert, keys: "N", View: WarningsTool},
] as const;

function useTerrainStyle({inspection, level}: ViewProps): void {
    const {terrain} = inspection.stage;
    const traveller = inspection.agent.traveller(level);
    const {agent, pathAbilities} = useMemo(() => traveller, [JSON.stringify(traveller)]);
    useOverride(terrain.agent, agent);
    useOverride(terrain.abilities, pathAbilities);
    useOverride(terrain.shownLayers, inspection.shownLayers.value);
    useOverride(terrain.colouring, inspection.colouring.value);
}

function InspectView(props: ViewProps): JSX.Element {
    const {stage, source, tool, showsMesh, showsMarkers} = props.inspection;
    // It is given the world so that it is drawn again when a stream has loaded other regions.
    const View: FunctionComponent<ViewProps & {world: World}> = TOOLS.find(({value}) => value === tool.value)!.View;
    const warnings = listWarnings(source).length;
    useTerrainStyle(props);
    return (
        <>
            <Tools
                tools={TOOLS.map(({value, icon, keys}) => ({value, icon, keys, label: words[value]}))}
                value={tool.value}
                onChange={(value) => (tool.value = value)}
            />
            {warnings > 0 && (
                <Actions>
                    <span class="warned">
                        <Button
                            icon={TriangleAlert}
                            label={words.warningCount(warnings)}
                            onClick={() => (tool.value = "warnings")}
                        />
                    </span>
                </Actions>
            )}
            {showsMesh.value && <MeshOverlay {...props} />}
            {showsMarkers.value && <Markers {...props} />}
            <View {...props} world={props.level.world.value} />
            <div class="colours-home" hidden={stage.rig.value !== stage.orbit}>
                <Dock>
                    <Colours {...props} />
                </Dock>
            </div>
        </>
    );
}

export function createInspect(stage: Stage, source: Source): Mode & {inspection: Inspection} {
    const inspection = new Inspection(stage, source);
    const View = (): JSX.Element | null => {
        const level = stage.level.value;
        return level ? <InspectView {...{inspection, level}} /> : null;
    };
    return {name: "inspect", icon: ScanSearch, View, inspection};
}
