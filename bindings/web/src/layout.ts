// The structs that reach a caller as words in an array: the bytes of each, and the offsets of its fields.
export {groundVertex, modelVertex, prop, waterVertex} from "./generated/layouts";
