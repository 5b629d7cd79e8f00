// Prints the fields whose C# type comes from their comment, so that rewording one cannot change the API unnoticed.
import {declarations, meaningOf, rawType} from "../tools/names.js";

for (const {name, fields} of declarations.structs) {
    const typed = fields.filter((field) => meaningOf(field) !== rawType(field.type.spelling));
    if (typed.length) console.log(`${name}: ${typed.map((field) => `${meaningOf(field)} ${field.name}`).join(", ")}`);
}
