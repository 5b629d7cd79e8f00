"""A voxel world engine for online games. The C headers are the contract of each class."""
from ._building import Builder
from ._calls import VoxspanError
from ._catalog import Catalog, PieceDef
from ._character import Character, Profile
from ._claims import Tracker
from ._crowd import ActorDef, ActorInfo, ActorKind, Crowd
from ._enums import (
    ActorFlag, ActorState, BrushOp, BrushShape, BuildFlag, BuildingRule, Button, Cause, ChangeKind, Contact, CostKind,
    Event, FaultKind, Frame, Grain, GrowthForm, HandOp, Layer, LegKind, Medium, MeshStyle, Mode, News, PathFlag,
    PieceFlag, PlanetStyle, ProbeKind, Refusal, Role, Shape, SocketSide, SpeciesForm, Status, Subject, TreeKind,
    Verdict,
)
from ._geometry import Mesh
from ._instance import GATE_OPEN, GATE_SHUT, Instance, Prefab
from ._paths import Flier, Graph, Search
from ._planet import Planet, describe_planet, generate_system
from ._points import Coord, Point
from ._query import Query
from ._routes import Path
from ._values import (
    Abilities, Agent, Body, CatalogInfo, Change, Climate, Cost, CrowdEvent, CrowdInfo, Difference, Explanation,
    ExportInfo, Extent, Fault, Features, Floor, Footing, GraphInfo, Ground, Growth, HandEdit, Hit, InstanceInfo,
    Landforms, Landmark, Leg, Link, Material, Move, ObjectDef, Orbit, Outcome, Part, Pick, Piece, PlanetDef, PlanetInfo,
    Probe, Roles, Ruling, Sites, Sky, Socket, Span, Species, Sweep, System, Tick, VolumeInfo, VoxelHit, WorldInfo, Zone,
    ZoneInfo,
)
from ._volume import Chunk, Volume
from ._world import World

__all__ = [
    "Abilities", "ActorDef", "ActorFlag", "ActorInfo", "ActorKind", "ActorState", "Agent", "Body", "BrushOp",
    "BrushShape", "BuildFlag", "Builder", "BuildingRule", "Button", "Catalog", "CatalogInfo", "Cause", "Change",
    "ChangeKind", "Character", "Chunk", "Climate", "Contact", "Coord", "Cost", "CostKind", "Crowd", "CrowdEvent",
    "CrowdInfo", "Difference", "Event", "Explanation", "ExportInfo", "Extent", "Fault", "FaultKind", "Features",
    "Flier", "Floor", "Footing", "Frame", "GATE_OPEN", "GATE_SHUT", "Grain", "Graph", "GraphInfo", "Ground", "Growth",
    "GrowthForm", "HandEdit", "HandOp", "Hit", "Instance", "InstanceInfo", "Landforms", "Landmark", "Layer", "Leg",
    "LegKind", "Link", "Material", "Medium", "Mesh", "MeshStyle", "Mode", "Move", "News", "ObjectDef", "Orbit",
    "Outcome", "Part", "Path", "PathFlag", "Pick", "Piece", "PieceDef", "PieceFlag", "Planet", "PlanetDef",
    "PlanetInfo", "PlanetStyle", "Point", "Prefab", "Probe", "ProbeKind", "Profile", "Query", "Refusal", "Role",
    "Roles", "Ruling", "Search", "Shape", "Sites", "Sky", "Socket", "SocketSide", "Span", "Species", "SpeciesForm",
    "Status", "Subject", "Sweep", "System", "Tick", "Tracker", "TreeKind", "Verdict", "Volume", "VolumeInfo",
    "VoxelHit", "VoxspanError", "World", "WorldInfo", "Zone", "ZoneInfo", "describe_planet", "generate_system",
]
