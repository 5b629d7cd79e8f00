// voxspan's core as WebAssembly. See bindings/web/README.md.
export {type Box, type BoxOptions, materialColour} from "./boxes";
export {Builder, type BuilderOptions, type Change, type Outcome, type Picked, refusalName} from "./builder";
export {Catalog, type PieceGeometry, type PieceType, type Socket} from "./catalog";
export {Character, type Footing, Profile} from "./character";
export {VoxspanError} from "./errors";
export {convertPoint, defaultAbilities, defaultAgent, metreOf} from "./frames";
export * from "./generated/enums";
export type {
    Abilities,
    Agent,
    Aim,
    Body,
    BodyDef,
    Brush,
    CatalogInfo,
    Character as CharacterState,
    Cost,
    Extent,
    GraphInfo,
    HandEdit,
    Input,
    InstanceInfo,
    Leg,
    Placing,
    Probe,
    Region,
    Segment,
    Span,
    StreamInfo,
    StreamOptions,
    Sweep,
    Swatch,
    Tick,
    VolumeInfo,
    Voxel,
    VoxelHit,
    WorldInfo,
} from "./generated/structs";
export type {Bytes, Given} from "./heap";
export {Instance, type ObjectDef, type Piece} from "./instance";
export {type ModuleSource, loadVoxspan, memoryUse} from "./load";
export {Neighbours} from "./neighbours";
export {Flier, type FlightOptions, Graph, type Path, type PathOptions, type Route, Search} from "./paths";
export type {Coord, Id, Point, ReadonlyPoint} from "./plain";
export {type Crossing, type Explanation, type Floor, type Hit, type Move, Query} from "./query";
export {type ChunkChange, Remesher, type RemeshOptions, type Triangles} from "./remesher";
export {type Focus, Stream, type StreamUpdate} from "./stream";
export {type Dense, Volume} from "./volume";
export {type Landmark, type Link, type Material, World, type Zone, type ZoneInfo} from "./world";
