import {batch, computed, effect, signal, untracked} from "@preact/signals";
import {Box3, MathUtils, Vector3} from "three";
import type {Catalog, PieceType} from "voxspan";
import {Editor} from "../document/editor";
import {nameStroke, type HandEdit} from "../document/hand_edits";
import type {JsonText} from "../document/json_text";
import type {Path} from "../document/values";
import {VoxelSettings} from "../document/voxel_tool";
import {toast} from "../shell/messages";
import {isUpright} from "../shell/preferences";
import type {Source} from "../source/source";
import {Level} from "../stage/level";
import type {Stage} from "../stage/stage";
import {EDITS_MAX, SOCKETS_MAX, listAt, readPiece, removeItems, setKeys, socketKeys, type SocketEntry} from "./entries";
import {catalogWords as words} from "./words";

export type ToolName = "select" | "socket" | HandEdit["op"];
export type Look = "both" | "mesh" | "spans";

/** They show on the pale table, the blue spans and the dark panel alike. */
const SOCKET_COLOURS = [
    0xf2711c, 0xe0409a, 0x8f5cf0, 0x14a06a, 0xd9a400, 0xe5484d, 0x0fa3b1, 0x7f9a16, 0xa9744a, 0x5b6cff,
];

/** `index` is a place in the piece's own list. */
export interface Selection {
    list: "sockets" | "edits";
    index: number;
}

/** One piece of the catalog on the stage, and what is being done to it. All numbers are in the catalog's frame. */
export class Bench {
    readonly editor: Editor;
    readonly voxels = new VoxelSettings();
    readonly tool = signal<ToolName>("select");
    readonly look = signal<Look>("both");
    readonly hasFigure = signal(false);
    /** Degrees. It is 0 while anything is being changed, as the text holds the piece unturned. */
    readonly turn = signal(0);
    readonly selection = signal<Selection | undefined>(undefined);
    /** What the next socket is like. */
    readonly pattern = signal<Omit<SocketEntry, "at" | "facing">>({type: "", side: "either", turn_step: 0, slack: 0});
    /** Metres between the places that a socket goes to. By default, a cell. */
    readonly snap = signal<number | undefined>(undefined);
    /** The name of a piece to join to the chosen socket. */
    readonly partner = signal<string | undefined>(undefined);
    private readonly chosen = signal<string | undefined>(undefined);
    private readonly colours = new Map<string, number>();

    readonly types = computed<PieceType[]>(() => this.catalog?.types() ?? []);
    readonly type = computed<PieceType | undefined>(
        () => this.types.value.find(({name}) => name === this.chosen.value) ?? this.types.value[0],
    );
    readonly entry = computed(() => this.type.value && readPiece(this.editor.draft.json.value, this.type.value.name));
    readonly socket = computed(() => {
        const selection = this.selection.value;
        return selection?.list === "sockets" ? this.entry.value?.sockets.get(selection.index) : undefined;
    });
    readonly touchUp = computed(() => {
        const {list, index = -1} = this.selection.value ?? {};
        const touchUps = list === "edits" ? this.entry.value?.touchUps : undefined;
        return touchUps?.find(({start, edits}) => start <= index && index < start + edits.length);
    });
    /** Round the piece unturned, on the stage. */
    readonly bounds = computed(() => {
        const corners = this.type.value ? [this.type.value.min, this.type.value.max] : [];
        return new Box3().setFromPoints([
            new Vector3(),
            ...corners.map((corner) => this.source.level.value!.frame.toStage(corner)),
        ]);
    });

    constructor(
        readonly stage: Stage,
        readonly source: Source,
    ) {
        this.editor = new Editor(source);
        // A piece wants finer strokes than a level.
        this.voxels.size.value = 2;
        this.voxels.depths.add.value = this.voxels.depths.carve.value = 0.25;
        effect(() => this.showSpans());
        this.editor.draft.json.subscribe(() => stage.gestures.dropAdopted());
        const name = computed(() => this.type.value?.name);
        name.subscribe((shown) => {
            this.selection.value = undefined;
            if (shown !== undefined) stage.orbit.set(this.viewOf(this.bounds.peek()));
        });
    }

    get catalog(): Catalog | undefined {
        return this.source.catalog.value;
    }

    /** In the frame's units. */
    get snapLength(): number {
        const {info, frame} = this.source.level.value!;
        return this.snap.value ? this.snap.value * frame.metre : info.cell;
    }

    /** A type of socket keeps the colour that it was first shown in. */
    colourOf(type: string): number {
        if (!this.colours.has(type)) this.colours.set(type, SOCKET_COLOURS[this.colours.size % SOCKET_COLOURS.length]);
        return this.colours.get(type)!;
    }

    bringIntoView(bounds: Box3): void {
        this.stage.orbit.glide(this.viewOf(bounds));
    }

    choose(name: string): void {
        this.chosen.value = name;
    }

    useTool(tool: ToolName): void {
        batch(() => {
            this.tool.value = tool;
            this.selection.value = undefined;
            if (tool !== "select") this.turn.value = 0;
            if (tool !== "select" && tool !== "socket" && this.look.value === "mesh") this.look.value = "both";
        });
    }

    turnTo(degrees: number): void {
        batch(() => {
            this.useTool("select");
            this.turn.value = degrees;
        });
    }

    select(selection: Selection | undefined): void {
        batch(() => {
            this.selection.value = selection;
            if (selection) this.turn.value = 0;
            if (selection && (selection.list === "edits" || this.tool.value !== "socket")) this.tool.value = "select";
        });
    }

    /** It is chosen then. */
    addSocket({type, at, side, facing, turn_step, slack}: SocketEntry): void {
        const index = this.count("sockets");
        if (index >= SOCKETS_MAX) return toast(words.socketsFull(SOCKETS_MAX), "warning");
        const keys = socketKeys({type, at, side, facing, turn_step, slack});
        if (this.change("sockets", (json, path) => json.append(path, [keys]))) this.select({list: "sockets", index});
    }

    /** The next socket takes after it. */
    changeSocket(index: number, keys: Partial<SocketEntry>): void {
        this.change("sockets", (json, path) => setKeys(json, [...path, index], socketKeys(keys)));
        this.pattern.value = this.entry.peek()?.sockets.get(index) ?? this.pattern.peek();
    }

    addTouchUp(edits: HandEdit[]): void {
        if (this.count("edits") + edits.length > EDITS_MAX) return toast(words.touchUpsFull(EDITS_MAX), "warning");
        const others = this.entry.peek()?.touchUps.map((touchUp) => touchUp.edits[0]) ?? [];
        this.change("edits", (json, path) => json.append(path, nameStroke(edits, others)));
    }

    /** `keysOf` gives the keys to set on each box of the chosen one. */
    changeTouchUp(keysOf: (box: number) => Partial<HandEdit>): void {
        const {start, edits} = this.touchUp.peek() ?? {start: 0, edits: []};
        this.change("edits", (json, path) =>
            edits.reduce((text, _, box) => setKeys(text, [...path, start + box], keysOf(box)), json),
        );
    }

    removeSelected(): void {
        const [selection, touchUp] = [this.selection.peek(), this.touchUp.peek()];
        if (!selection || !(touchUp || this.socket.peek())) return;
        this.selection.value = undefined;
        this.change(selection.list, (json, path) =>
            removeItems(json, path, touchUp?.start ?? selection.index, touchUp?.edits.length ?? 1),
        );
    }

    private count(list: Selection["list"]): number {
        const entry = this.entry.peek();
        return entry ? listAt(this.editor.draft.json.peek(), [...entry.path, list]).length : 0;
    }

    private change(list: Selection["list"], edit: (json: JsonText, path: Path) => JsonText): boolean {
        const entry = this.entry.peek();
        return !!entry && this.editor.change((json) => edit(json, [...entry.path, list]));
    }

    /** It looks a little under the middle, which lifts the piece clear of the list of pieces. */
    private viewOf(bounds: Box3): {target: Vector3; distance: number; pitch: number} {
        const radius = Math.max(1.3, (isUpright.peek() ? 0.66 : 0.78) * bounds.getSize(new Vector3()).length());
        const target = bounds.getCenter(new Vector3());
        if (!isUpright.peek()) target.y -= 0.18 * radius;
        const pitch = MathUtils.clamp(this.stage.orbit.pitch, 0.3, 0.5);
        return {target, distance: this.stage.orbit.distanceToFit(radius), pitch};
    }

    private showSpans(): void {
        const [type, before] = [this.type.value, this.stage.level.peek()];
        let level;
        try {
            level = type && new Level(this.catalog!.preview(type.name, this.turn.value));
        } catch (error) {
            // A piece that is near the limit of size can pass it when it is turned.
            if (this.turn.peek() === 0) throw error;
            toast((error as Error).message, "warning");
            this.turn.value = 0;
            return;
        }
        untracked(() => this.stage.show(level));
        before?.dispose();
    }
}
