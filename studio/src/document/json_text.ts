import {findNodeAtLocation, parseTree, type Node} from "jsonc-parser";
import {isObject, Verbatim, type Json, type Path, type Writable} from "./values";
import {Writer, type Member} from "./writer";

const kept = (node: Node): Member[] => node.children!.map((_, index) => ({index}));

/**
 * A JSON file as its author wrote it. Each change gives a new one, in which all else is the same byte for byte.
 * A change throws if the text is no JSON, or if its path leads through something of the wrong kind.
 */
export class JsonText {
    /** Undefined if the text is no JSON. Do not change it. */
    readonly value: Json | undefined;
    private tree?: Node;

    constructor(readonly text: string) {
        try {
            this.value = JSON.parse(this.withoutMark());
        } catch {
            this.value = undefined;
        }
    }

    get(path: Path): Json | undefined {
        let value = this.value;
        for (const step of path) {
            const fits = typeof step === "number" ? Array.isArray(value) : isObject(value);
            value = fits && Object.hasOwn(value as object, step) ? (value as Record<string, Json>)[step] : undefined;
        }
        return value;
    }

    /** A value with its spelling, to write elsewhere. */
    quote(path: Path): Verbatim | undefined {
        const node = this.find(path);
        return node && new Verbatim(this.text.slice(node.offset, node.offset + node.length));
    }

    /** Writes only the parts of `value` that differ. It adds missing keys, and undefined removes. */
    set(path: Path, value: Writable | undefined): JsonText {
        if (value === undefined) return this.remove(path);
        const node = this.find(path);
        if (node) return this.write(node, (writer) => writer.update(node, value));
        const [outer, key] = [path.slice(0, -1), path.at(-1)];
        if (typeof key !== "string") throw new RangeError(`there is no ${path.join(".") || "JSON"} to change`);
        if (!this.find(outer)) return this.set(outer, {[key]: value});
        const parent = this.expect(outer, "object");
        return this.write(parent, (writer) => writer.members(parent, [...kept(parent), {key, value}]));
    }

    /** Sets keys on many objects of a list at once. Undefined takes a key out. */
    setKeys(path: Path, updates: readonly {index: number; keys: Record<string, Writable | undefined>}[]): JsonText {
        const list = this.expect(path, "array");
        const members = kept(list);
        for (const {index, keys} of updates) {
            this.expect([...path, index], "object");
            members[index] = {index, value: {...(this.get([...path, index]) as object), ...keys}};
        }
        return this.write(list, (writer) => writer.members(list, members));
    }

    /** Adds items at the end of a list, which is made if it is missing. */
    append(path: Path, items: readonly Writable[]): JsonText {
        if (!this.find(path)) return items.length ? this.set(path, items) : this;
        return this.splice(path, Infinity, 0, items);
    }

    /** As an array's `splice`. */
    splice(path: Path, start: number, count: number, items: readonly Writable[] = []): JsonText {
        const list = this.expect(path, "array");
        const old = kept(list);
        const members = [...old.slice(0, start), ...items.map((value) => ({value})), ...old.slice(start + count)];
        return this.write(list, (writer) => writer.members(list, members));
    }

    /** Takes out a key or an item, if it is there. */
    remove(path: Path): JsonText {
        const node = this.find(path);
        const member = node?.parent?.type === "property" ? node.parent : node;
        if (!member?.parent) return this;
        return this.without(member.parent, [member.parent.children!.indexOf(member)]);
    }

    /** Takes many items out of a list at once. */
    removeItems(path: Path, indices: readonly number[]): JsonText {
        return indices.length ? this.without(this.expect(path, "array"), indices) : this;
    }

    private without(node: Node, indices: readonly number[]): JsonText {
        const gone = new Set(indices);
        const members = kept(node).filter((_, index) => !gone.has(index));
        return this.write(node, (writer) => writer.members(node, members));
    }

    private withoutMark(): string {
        return this.text.replace(/^\uFEFF/, " ");
    }

    private find(path: Path): Node | undefined {
        if (this.value === undefined) return undefined;
        this.tree ??= parseTree(this.withoutMark())!;
        return findNodeAtLocation(this.tree, [...path]);
    }

    private expect(path: Path, type: "array" | "object"): Node {
        const node = this.find(path);
        if (node?.type !== type) throw new TypeError(`${path.join(".") || "the file"} is no ${type}`);
        return node;
    }

    private write(node: Node, write: (writer: Writer) => void): JsonText {
        const writer = new Writer(this.text);
        const text = writer.replace(node, () => write(writer));
        return text === this.text ? this : new JsonText(text);
    }
}
