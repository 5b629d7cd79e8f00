// voxspan's core as WebAssembly. See README.md.
export {type Box, type BoxOptions, materialColour} from "./boxes";
export {Builder, type BuilderOptions, type Change, type Outcome, type Picked, refusalName} from "./builder";
export {Catalog, type PieceDef, type PieceGeometry, type PieceType, type Socket} from "./catalog";
export {Character, type Footing, Profile} from "./character";
export type {Chunk, RemeshOptions, Triangles} from "./chunks";
export {VoxspanError} from "./errors";
export {Fauna} from "./fauna";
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
    Creature,
    Extent,
    GraphInfo,
    HandEdit,
    Input,
    InstanceInfo,
    Leg,
    Orbit,
    Placing,
    PlanetDef,
    PlanetEdit,
    PlanetInfo,
    Probe,
    Prop,
    Region,
    SceneryInfo,
    Segment,
    Span,
    StreamInfo,
    StreamOptions,
    Sweep,
    Swatch,
    System,
    Tangents,
    Tick,
    Viewer,
    VolumeInfo,
    Voxel,
    VoxelHit,
    WorldInfo,
} from "./generated/structs";
export type {Geometry, Mesh} from "./geometry";
export type {Bytes, Given} from "./heap";
export {Instance, type ObjectDef, type Piece} from "./instance";
export {Land, type LandOptions, Traveller} from "./land";
export * as Layout from "./layout";
export {type ModuleSource, loadVoxspan, memoryUse} from "./load";
export {Neighbours} from "./neighbours";
export {Flier, type FlightOptions, Graph, type Path, type PathOptions, type Route, Search} from "./paths";
export type {Coord, Id, Point, ReadonlyPoint} from "./plain";
export {findTangents, type Model, Planet} from "./planet";
export {Prefab} from "./prefab";
export {type Crossing, type Explanation, type Floor, type Hit, type Move, Query} from "./query";
export {type ChunkChange, Remesher} from "./remesher";
export {Scenery, type SceneryOptions, type TractChange} from "./scenery";
export {describePlanet, generateSystem, locateOrbit, readSystem} from "./solar";
export {type Focus, Stream, type StreamUpdate} from "./stream";
export {readProps, type Tract} from "./tract";
export {type Dense, Volume} from "./volume";
export {type Landmark, type Link, type Material, World, type Zone, type ZoneInfo} from "./world";
