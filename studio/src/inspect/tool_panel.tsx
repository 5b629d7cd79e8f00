import type {ComponentChildren, JSX} from "preact";
import {Panel} from "../shell/layout";
import {AgentSection} from "./agent_section";
import type {ViewProps} from "./inspection";
import {PlacesSection} from "./landmarks";
import {ShowSection} from "./show_section";
import {inspectWords as words} from "./words";

/** A tool's own rows, and under them those that all tools share. */
export function ToolPanel({
    summary,
    children,
    ...props
}: ViewProps & {summary?: string; children?: ComponentChildren}): JSX.Element {
    const {tool} = props.inspection;
    return (
        <Panel title={words[tool.value]} summary={summary}>
            {children}
            <ShowSection {...props} />
            <AgentSection {...props} />
            {tool.value !== "walk" && <PlacesSection {...props} />}
        </Panel>
    );
}
