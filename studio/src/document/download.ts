/** Hands a file to the browser, to keep among its downloads. */
export function download(name: string, content: Blob): void {
    const link = document.createElement("a");
    link.download = name;
    link.href = URL.createObjectURL(content);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** With another ending, such as ".json". */
export const renamed = (name: string, ending: string): string => name.replace(/\.[^.]*$/, "") + ending;
