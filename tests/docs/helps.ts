// The help of every command, found from the program's own lists.
import {execFileSync} from "node:child_process";
import {matches, program} from "./pages";

function gather(command: string[]): {command: string[]; text: string}[] {
    const text = execFileSync(program, [...command, "--help"]).toString();
    const names = matches(/^Commands:\n([^]*?)\n\n/m.exec(text)?.[1] ?? "", /^ {2}([a-z]+)/gm);
    return [{command, text}, ...names.flatMap((name) => gather([...command, name]))];
}

export const helps = gather([]);
