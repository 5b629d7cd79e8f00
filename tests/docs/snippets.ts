// The C of the manual. A fragment is compiled in a function, after context.h. The blocks of a guide are one program, which
// NAME.inc completes, and which is run.
import {writeFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {type Block, type Page, list, program} from "./pages";
import {shell} from "./shell";

export const guides = list("tests/docs", ".inc").map((path) => path.slice("tests/docs/".length, -".inc".length));

const compiler = 'gcc -std=c17 -Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers -I"$SOURCE/include"';

const located = (block: Block, page: Page, text = block.text): string => `#line ${block.line} "${page.path}"\n${text}`;

export function compileFragment(block: Block, page: Page, folder: string): void {
    const functions = /^static .*\) \{\n[^]*?\n\}\n/.exec(block.text)?.[0] ?? "";
    const statements = block.text.replace(functions, functions.replace(/.+/g, ""));
    writeFileSync(
        join(folder, "fragment.c"),
        `#define PAGE_${page.name.replace(/\W/g, "_")}\n#include "context.h"\n${located(block, page, functions)}` +
            `void fragment(void) {\n${located(block, page, statements)}}\n`,
    );
    shell(`${compiler} -Wno-unused-variable -I"$SOURCE/tests/docs" -fsyntax-only fragment.c`, folder);
}

export function runGuide(page: Page, folder: string): void {
    const blocks = page.blocks.filter(({language}) => language === "c");
    writeFileSync(join(folder, "blocks.inc"), blocks.map((block) => located(block, page)).join(""));
    const libraries = join(dirname(program), "lib");
    shell(
        `${compiler} -I. -x c "$SOURCE/tests/docs/${page.name}.inc" -o guide ` +
            `-L'${libraries}' -Wl,-rpath,'${libraries}' -lvoxspan-host -lvoxspan\n./guide`,
        folder,
    );
}
