import type {Node} from "jsonc-parser";
import {findHunks} from "./align";
import {entriesOf, fingerprint, isList, isObject, spell, Verbatim, type Json, type Writable} from "./values";

const LINE_WIDTH = 120;

/** A member of a list or object as it is to be: one that is there, perhaps with a new value, or a new one. */
export type Member = {index: number; value?: Writable} | {key?: string; value: Writable};

const endOf = (node: Node) => node.offset + node.length;
const isRow = (value: Writable) => isList(value) && value.every((part) => typeof part === "number");
const isRecord = (value: Writable) => isObject(value instanceof Verbatim ? value.value : value);

/** Copies a text, and writes anew only what changes in it. New parts follow the layout of those round them. */
export class Writer {
    private readonly parts: string[] = [];
    private column = 0;
    private readonly lineEnd: string;
    private readonly indentStep: string;

    constructor(private readonly text: string) {
        this.lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
        this.indentStep = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? "  ";
    }

    /** The whole text, with `node` as `write` leaves it. */
    replace(node: Node, write: () => void): string {
        this.put(this.text.slice(0, node.offset));
        write();
        this.put(this.text.slice(endOf(node)));
        return this.parts.join("");
    }

    /** Writes `value` in the place of `node`, keeping all of the node that still holds. */
    update(node: Node, value: Writable): void {
        const source = this.text.slice(node.offset, endOf(node));
        const old: Json = JSON.parse(source);
        if (value instanceof Verbatim) this.put(value.text);
        else if (Array.isArray(old) && isList(value)) this.members(node, listMembers(old, value));
        else if (isObject(old) && isObject(value)) this.members(node, objectMembers(node, value));
        else if (old === value) this.put(source);
        else this.fresh(value, this.indentAt(node.offset) + this.indentStep);
    }

    /** Writes a list or object with just these members. */
    members(node: Node, members: Member[]): void {
        const children = node.children ?? [];
        const close = endOf(node) - 1;
        const outer = this.indentAt(node.offset);
        const isStacked =
            !children.length && members.some((member) => node.type === "object" || isRecord(member.value!));
        this.put(this.text[node.offset]);
        let latest = 0;
        members.forEach((member, place) => {
            if (!place) this.put(isStacked ? this.lineEnd + outer + this.indentStep : this.gapBefore(node, 0));
            if ("index" in member) {
                if (place) this.put(member.index ? this.gapBefore(node, member.index) : this.gapNear(node, 0));
                this.keep(children[(latest = member.index)], member.value);
            } else this.add(node, member, place ? latest : -1, isStacked);
        });
        if (isStacked) this.put(this.lineEnd + outer);
        else if (members.length && children.length) this.put(this.text.slice(endOf(children.at(-1)!), close));
        else if (!members.length && !children.length) this.put(this.text.slice(node.offset + 1, close));
        this.put(this.text[close]);
    }

    private keep(child: Node, value: Writable | undefined): void {
        if (value === undefined) return this.put(this.text.slice(child.offset, endOf(child)));
        const inner = child.type === "property" ? child.children![1] : child;
        this.put(this.text.slice(child.offset, inner.offset));
        this.update(inner, value);
    }

    /** A new member that comes after child `latest`, or first of all if that is -1. */
    private add(node: Node, {key, value}: {key?: string; value: Writable}, latest: number, isStacked: boolean): void {
        const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
        const near = node.children?.[Math.max(latest, 0)];
        const hanging = this.indentAt(node.offset) + this.indentStep;
        const gap = this.gapNear(node, Math.max(latest, 0));
        const isOneALine = gap.includes("\n") && !(node.type === "array" && this.sharesLines(node, latest));
        const indent =
            near && /\n/.test(this.text.slice(node.offset, near.offset)) ? this.indentAt(near.offset) : hanging;
        const wantsLine = key === undefined ? isRecord(value) : !node.parent && isList(value) && value.some(isRecord);
        const isFull = isRow(value) && this.column + spell(value).length + 4 > LINE_WIDTH;
        if (latest >= 0 && isOneALine) this.put(gap);
        else if (latest >= 0 && (isStacked || wantsLine || isFull)) this.put(`,${this.lineEnd}${indent}`);
        else if (latest >= 0) this.put(gap.includes("\n") ? ", " : gap);
        this.put(label);
        const ownsLine = isOneALine || isStacked || wantsLine;
        this.fresh(value, ownsLine ? indent + this.indentStep : hanging);
    }

    /** Objects in a list get a line each, at `indent`. Rows of numbers fill lines there. */
    private fresh(value: Writable, indent: string): void {
        if (isList(value) && value.some(isRecord)) {
            value.forEach((item, index) => {
                this.put((index ? "," : "[") + this.lineEnd + indent);
                this.fresh(item, indent + this.indentStep);
            });
            this.put(`${this.lineEnd}${indent.slice(0, -this.indentStep.length)}]`);
        } else if (isList(value) && value.length && value.every(isRow)) {
            value.map(spell).forEach((row, index) => {
                const isFull = this.column + row.length + 5 > LINE_WIDTH;
                this.put((!index ? "[" : isFull ? `,${this.lineEnd}${indent}` : ", ") + row);
            });
            this.put("]");
        } else if (isObject(value) && entriesOf(value).length) {
            entriesOf(value).forEach(([key, member], index) => {
                this.put(`${index ? ", " : "{"}${JSON.stringify(key)}: `);
                this.fresh(member, indent);
            });
            this.put("}");
        } else this.put(spell(value));
    }

    /** What lies between a child and the one before it, or the opening bracket. */
    private gapBefore(node: Node, index: number): string {
        const children = node.children ?? [];
        if (!children.length) return "";
        return this.text.slice(index ? endOf(children[index - 1]) : node.offset + 1, children[index].offset);
    }

    /** The comma and space that the author uses round a child, without blank lines. */
    private gapNear(node: Node, index: number): string {
        const count = node.children?.length ?? 0;
        const gap = count > 1 ? this.gapBefore(node, Math.max(index, 1)) : `,${this.gapBefore(node, 0) || " "}`;
        return gap.replace(/\r?\n\s*\n/, this.lineEnd);
    }

    /** Whether the list runs on from line to line, as text does. */
    private sharesLines(node: Node, index: number): boolean {
        const isInline = (at: number) => at > 0 && at < node.children!.length && !/\n/.test(this.gapBefore(node, at));
        return isInline(index - 1) || isInline(index + 1);
    }

    private indentAt(offset: number): string {
        const start = this.text.lastIndexOf("\n", offset) + 1;
        return /^[ \t]*/.exec(this.text.slice(start, offset))![0];
    }

    private put(part: string): void {
        const line = part.lastIndexOf("\n");
        this.column = line < 0 ? this.column + part.length : part.length - line - 1;
        this.parts.push(part);
    }
}

/** Items that stay are kept; where as many come as go, each is changed in its place. */
function listMembers(old: Json[], items: readonly Writable[]): Member[] {
    if (old.length === items.length && isRow(items)) return items.map((value, index) => ({index, value}));
    const members: Member[] = [];
    let index = 0;
    for (const {from, to, start, end} of findHunks(old.map(fingerprint), items.map(fingerprint))) {
        while (index < from) members.push({index: index++});
        for (let at = start; at < end; at++)
            members.push(to - from === end - start ? {index: from + at - start, value: items[at]} : {value: items[at]});
        index = to;
    }
    while (index < old.length) members.push({index: index++});
    return members;
}

function objectMembers(node: Node, object: object): Member[] {
    const values = new Map(entriesOf(object));
    const members: Member[] = [];
    node.children!.forEach((property, index) => {
        const key: string = property.children![0].value;
        if (values.has(key)) members.push({index, value: values.get(key)});
        values.delete(key);
    });
    return [...members, ...[...values].map(([key, value]) => ({key, value}))];
}
