// Prints a C program, which prints where the C compiler puts each field that C# declares.
import {declarations, isPlain, rawType} from "../tools/names.js";
import {describeField} from "../tools/raw.js";

const lines = declarations.structs.flatMap((struct) => {
    const type = `Voxspan.${isPlain(struct) ? "" : "Native."}${rawType(struct.name)}`;
    const fields = struct.fields.map((field) => {
        const numbers = `offsetof(${struct.name}, ${field.name}), sizeof(((${struct.name} *)0)->${field.name})`;
        return `printf("${type} ${describeField(struct, field).stored} %zu %zu\\n", ${numbers});`;
    });
    return [`printf("${type} %zu\\n", sizeof(${struct.name}));`, ...fields];
});
console.log(["#include <stdio.h>", '#include "voxspan/voxspan.h"', "int main(void) {", ...lines, "}"].join("\n"));
