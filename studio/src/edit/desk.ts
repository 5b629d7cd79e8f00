import {batch, computed, signal} from "@preact/signals";
import type {Point} from "voxspan";
import {Editor} from "../document/editor";
import type {Floor} from "../document/floors";
import {freeName, nameStroke, type HandEdit} from "../document/hand_edits";
import type {JsonText} from "../document/json_text";
import type {Writable} from "../document/values";
import {VoxelSettings} from "../document/voxel_tool";
import type {Source} from "../source/source";
import type {Stage} from "../stage/stage";
import {findEntry, listEntries, selectionOf, type Entry, type Selection} from "./entries";
import {zoneId, type ListName, type ZoneKey} from "./scene";

export type ToolName = "select" | "zone" | "pen" | "repaint" | "add" | "carve" | "raise" | "spawn" | "link";

export interface Corner {
    at: Point;
    floor: Floor;
}

/** The list whose items a tool shows and changes. Select takes them all. */
const LISTS: Partial<Record<ToolName, ListName>> = {zone: "zones", pen: "zones", spawn: "spawns", link: "links"};

const lengthOf = (json: JsonText, list: ListName): number => (json.get([list]) as unknown[] | undefined)?.length ?? 0;

/** All that the Edit mode remembers while another is shown. */
export class Desk {
    readonly editor: Editor;
    readonly tool = signal<ToolName>("select");
    readonly voxels = new VoxelSettings();
    readonly erases = signal(false);
    /** What was typed for the next new zone. */
    readonly zoneName = signal("");
    readonly keepsStorey = signal(true);
    readonly bothWays = signal(true);
    readonly splitsStrokes = signal(false);
    /** The corners that the pen has marked so far. */
    readonly outline = signal<Corner[]>([]);

    readonly entries = computed(() =>
        listEntries(this.editor.draft.json.value, this.editor.source.baked.value, this.splitsStrokes.value),
    );
    private readonly selection = signal<Selection | undefined>(undefined);
    /** Only while the tool can show it. */
    readonly selected = computed(() => {
        const selection = this.selection.value;
        return selection && this.shows(selection.list) ? findEntry(this.entries.value, selection) : undefined;
    });

    constructor(
        readonly stage: Stage,
        source: Source,
    ) {
        this.editor = new Editor(source);
        let before = this.editor.draft.json.peek();
        // Once items have come or gone, as by an undo, a place in the list may mean another.
        this.editor.draft.json.subscribe((json) => {
            stage.gestures.dropAdopted();
            const list = this.selection.peek()?.list;
            if (list && list !== "zones" && lengthOf(json, list) !== lengthOf(before, list))
                this.selection.value = undefined;
            before = json;
        });
    }

    shows(list: ListName): boolean {
        return this.tool.value === "select" || LISTS[this.tool.value] === list;
    }

    select(entry: Entry | undefined): void {
        batch(() => {
            this.selection.value = entry && selectionOf(entry);
            if (entry && !this.shows(entry.list)) this.tool.value = "select";
        });
    }

    selectZone(zone: ZoneKey): void {
        batch(() => {
            this.selection.value = {list: "zones", key: zoneId(zone)};
            this.zoneName.value = "";
        });
    }

    /** The zone that was named for the next stroke or outline. It may be one that is there. */
    get newZone(): ZoneKey {
        const zones = this.entries.value.zones.map(({items}) => items[0]);
        const name =
            this.zoneName.value ||
            freeName(
                "zone",
                zones.map((zone) => zone.name),
            );
        return {name, data: zones.find((zone) => zone.name === name)?.data};
    }

    /** Adds an item with a name of its own, and selects it. */
    add(list: "spawns" | "links", stem: string, item: Record<string, Writable | undefined>): void {
        const name = freeName(
            stem,
            this.entries.peek()[list].map(({items}) => items[0].name),
        );
        if (this.editor.change((json) => json.append([list], [{name, ...item}])))
            this.selection.value = {list, key: lengthOf(this.editor.draft.json.peek(), list) - 1};
    }

    addEdits(edits: HandEdit[]): void {
        const others = this.entries.peek().edits.map(({items}) => items[0]);
        this.editor.change((json) => json.append(["edits"], nameStroke(edits, others)));
    }

    /** Sets keys on each of an entry's items, or on each its own. Undefined takes a key out. */
    set({list, indices}: Entry, keys: Record<string, Writable | undefined> | Record<string, Writable>[]): void {
        const updates = indices.map((index, place) => ({index, keys: Array.isArray(keys) ? keys[place] : keys}));
        this.editor.change((json) => json.setKeys([list], updates));
    }

    remove({list, indices, source}: Entry): void {
        if (!source && this.editor.change((json) => json.removeItems([list], indices))) this.select(undefined);
    }
}
