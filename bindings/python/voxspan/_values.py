# Generated from the headers by tools/generate.js.
"""The structs that the classes take and give. The headers explain each field."""
from dataclasses import dataclass, field
from typing import Optional

from ._points import Coord, Point, Vector
from ._enums import Cause, ChangeKind, CostKind, Event, FaultKind, Frame, Grain, GrowthForm, HandOp, Layer, LegKind, News, PlanetStyle, ProbeKind, Refusal, Role, Shape, SocketSide, SpeciesForm, Subject, Verdict


@dataclass
class Agent:
    """A `vxs_agent`. None is the default of the world's frame."""
    avoid: Optional[int] = None
    radius: Optional[float] = None
    height: Optional[float] = None
    climb: Optional[float] = None
    slope: Optional[float] = None
    drop: Optional[float] = None


@dataclass
class Abilities:
    """A `vxs_abilities`. None is the default of the world's frame."""
    tick_rate: Optional[int] = None
    speed: Optional[float] = None
    acceleration: Optional[float] = None
    air_acceleration: Optional[float] = None
    jump_height: Optional[float] = None
    gravity: Optional[float] = None
    fall_speed: Optional[float] = None
    friction: Optional[float] = None
    wade_speed: Optional[float] = None
    swim_speed: Optional[float] = None
    swim_depth: Optional[float] = None
    fly_speed: Optional[float] = None


@dataclass
class Body:
    """A `vxs_body`."""
    at: Vector = Point(0, 0, 0)
    radius: float = 0.0
    height: float = 0.0


@dataclass
class Cost:
    """A `vxs_cost`."""
    name: Optional[str] = None
    factor: float = 0.0
    kind: CostKind = CostKind(0)


@dataclass
class Material:
    """A `vxs_material`."""
    name: Optional[str] = None
    flags: int = 0


@dataclass
class Zone:
    """A `vxs_zone`."""
    name: Optional[str] = None
    data: int = 0
    text: Optional[str] = None


@dataclass
class Link:
    """A `vxs_link`."""
    name: Optional[str] = None
    from_: Vector = Point(0, 0, 0)
    to: Vector = Point(0, 0, 0)
    both_ways: bool = False


@dataclass
class ObjectDef:
    """A `vxs_object_def`."""
    role: Role = Role(0)
    shape: Shape = Shape(0)
    layer: Layer = Layer(0)
    min: Vector = Point(0, 0, 0)
    max: Vector = Point(0, 0, 0)
    yaw: float = 0.0
    amount: float = 0.0
    material: Material = field(default_factory=Material)
    zone: Zone = field(default_factory=Zone)
    at: Vector = Point(0, 0, 0)
    edge: float = 0.0
    open_to: int = 0
    off: bool = False
    link: Link = field(default_factory=Link)
    piece: Optional[str] = None
    owner: int = 0


@dataclass
class Probe:
    """A `vxs_probe`."""
    kind: ProbeKind = ProbeKind(0)
    radius: float = 0.0
    height: float = 0.0
    width: float = 0.0
    depth: float = 0.0
    yaw: float = 0.0


@dataclass
class Socket:
    """A `vxs_socket`."""
    type: Optional[str] = None
    at: Vector = Point(0, 0, 0)
    facing: float = 0.0
    turn_step: float = 0.0
    slack: float = 0.0
    side: SocketSide = SocketSide(0)


@dataclass
class HandEdit:
    """A `vxs_hand_edit`."""
    op: HandOp = HandOp(0)
    layer: Layer = Layer(0)
    min: Vector = Point(0, 0, 0)
    max: Vector = Point(0, 0, 0)
    amount: float = 0.0
    material: int = 0
    name: Optional[str] = None


@dataclass
class Part:
    """A `vxs_part`."""
    type: Optional[str] = None
    at: Vector = Point(0, 0, 0)
    yaw: float = 0.0


@dataclass
class WorldInfo:
    """A `vxs_world_info`."""
    cell: float = 0.0
    height_step: float = 0.0
    min: Point = Point(0, 0, 0)
    max: Point = Point(0, 0, 0)
    columns: int = 0
    spans: int = 0
    memory_bytes: int = 0
    shared_bytes: int = 0
    hash: int = 0
    region: int = 0
    regions: int = 0
    loaded_regions: int = 0
    materials: int = 0
    zones: int = 0
    links: int = 0
    landmarks: int = 0
    frame: Frame = Frame(0)


@dataclass
class ZoneInfo:
    """A `vxs_zone_info`."""
    zone: Zone = field(default_factory=Zone)
    min: Point = Point(0, 0, 0)
    max: Point = Point(0, 0, 0)
    cells: int = 0
    hash: int = 0


@dataclass
class Landmark:
    """A `vxs_landmark`."""
    name: Optional[str] = None
    at: Point = Point(0, 0, 0)
    is_spawn: bool = False


@dataclass
class Span:
    """A `vxs_span`."""
    bottom: float = 0.0
    top: float = 0.0
    material: int = 0
    layer: Layer = Layer(0)
    top_slope: int = 0
    flattest_slope: int = 0


@dataclass
class Floor:
    """A `vxs_floor`."""
    point: Point = Point(0, 0, 0)
    material: int = 0


@dataclass
class Hit:
    """A `vxs_hit`."""
    point: Point = Point(0, 0, 0)
    normal: Point = Point(0, 0, 0)
    distance: float = 0.0
    material: int = 0
    layer: Layer = Layer(0)
    hit: bool = False
    inside: bool = False


@dataclass
class Move:
    """A `vxs_move`."""
    point: Point = Point(0, 0, 0)
    material: int = 0
    arrived: bool = False


@dataclass
class Sweep:
    """A `vxs_sweep`."""
    point: Point = Point(0, 0, 0)
    normal: Point = Point(0, 0, 0)
    distance: float = 0.0
    material: int = 0
    layer: Layer = Layer(0)
    hit: bool = False
    inside: bool = False


@dataclass
class Explanation:
    """A `vxs_explanation`."""
    cause: Cause = Cause(0)
    reason: Optional[str] = None
    point: Point = Point(0, 0, 0)
    column: Point = Point(0, 0, 0)
    span: Span = field(default_factory=Span)
    measured: float = 0.0
    allowed: float = 0.0


@dataclass
class Fault:
    """A `vxs_fault`."""
    kind: FaultKind = FaultKind(0)
    landmark: int = 0
    other: int = 0
    at: Point = Point(0, 0, 0)


@dataclass
class Difference:
    """A `vxs_difference`."""
    subject: Subject = Subject(0)
    was: bool = False
    is_: bool = False
    name: Optional[str] = None
    min: Point = Point(0, 0, 0)
    max: Point = Point(0, 0, 0)
    columns: int = 0
    repainted: int = 0
    added: float = 0.0
    removed: float = 0.0


@dataclass
class InstanceInfo:
    """A `vxs_instance_info`."""
    hash: int = 0
    objects_hash: int = 0
    revision: int = 0
    memory_bytes: int = 0
    objects: int = 0
    tiles: int = 0


@dataclass
class Tick:
    """A `vxs_tick`."""
    point: Point = Point(0, 0, 0)
    impact: float = 0.0
    events: Event = Event(0)


@dataclass
class Footing:
    """A `vxs_footing`."""
    drawn: Point = Point(0, 0, 0)
    floor: Point = Point(0, 0, 0)
    depth: float = 0.0
    layer: Layer = Layer(0)
    material: int = 0
    zone_count: int = 0


@dataclass
class GraphInfo:
    """A `vxs_graph_info`."""
    memory_bytes: int = 0
    rectangles: int = 0
    portals: int = 0
    jumps: int = 0


@dataclass
class Leg:
    """A `vxs_leg`."""
    link: Optional[str] = None
    kind: LegKind = LegKind(0)


@dataclass
class CatalogInfo:
    """A `vxs_catalog_info`."""
    hash: int = 0
    memory_bytes: int = 0
    types: int = 0


@dataclass
class Piece:
    """A `vxs_piece`."""
    id: int = 0
    type: Optional[str] = None
    at: Point = Point(0, 0, 0)
    smooth: Point = Point(0, 0, 0)
    yaw: float = 0.0
    owner: int = 0


@dataclass
class Change:
    """A `vxs_change`."""
    piece: Piece = field(default_factory=Piece)
    animation: Optional[str] = None
    kind: ChangeKind = ChangeKind(0)


@dataclass
class Outcome:
    """A `vxs_outcome`."""
    piece: Piece = field(default_factory=Piece)
    joined: int = 0
    with_: list[int] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    refusal: Refusal = Refusal(0)


@dataclass
class Pick:
    """A `vxs_pick`."""
    piece: Piece = field(default_factory=Piece)
    point: Point = Point(0, 0, 0)
    distance: float = 0.0


@dataclass
class Extent:
    """A `vxs_extent`."""
    min: Coord = Coord(0, 0, 0)
    max: Coord = Coord(0, 0, 0)


@dataclass
class VolumeInfo:
    """A `vxs_volume_info`."""
    bounds: Extent = field(default_factory=Extent)
    voxels: int = 0
    hash: int = 0
    memory_bytes: int = 0
    paged_bytes: int = 0
    has_density: bool = False


@dataclass
class VoxelHit:
    """A `vxs_voxel_hit`."""
    point: Point = Point(0, 0, 0)
    distance: float = 0.0
    at: Coord = Coord(0, 0, 0)
    normal: Coord = Coord(0, 0, 0)
    material: int = 0


@dataclass
class ExportInfo:
    """A `vxs_export_info`."""
    vertices: int = 0
    triangles: int = 0


@dataclass
class Sky:
    """A `vxs_sky`."""
    height: float = 0.0
    density: float = 0.0
    clouds: float = 0.0
    zenith: list[int] = field(default_factory=list)
    horizon: list[int] = field(default_factory=list)


@dataclass
class Orbit:
    """A `vxs_orbit`."""
    seed: int = 0
    distance: float = 0.0
    inclination: float = 0.0
    phase: float = 0.0
    period: float = 0.0
    radius: float = 0.0
    sky: Sky = field(default_factory=Sky)
    style: PlanetStyle = PlanetStyle(0)


@dataclass
class System:
    """A `vxs_system`."""
    generator: int = 0
    star_radius: float = 0.0
    star_colour: list[int] = field(default_factory=list)
    orbits: list[Orbit] = field(default_factory=list)


@dataclass
class Landforms:
    """A `vxs_landforms`."""
    mountain: float = 0.0
    plain: float = 0.0
    river: float = 0.0
    rock: float = 0.0


@dataclass
class Features:
    """A `vxs_features`."""
    land: float = 0.0
    continents: float = 0.0
    range_size: float = 0.0
    erosion: float = 0.0
    volcanoes: float = 0.0
    craters: float = 0.0
    hill_height: float = 0.0
    hill_size: float = 0.0
    dune_height: float = 0.0
    dune_size: float = 0.0
    river_width: float = 0.0
    mesa_height: float = 0.0
    mesa_size: float = 0.0
    overhangs: float = 0.0
    roughness: float = 0.0
    spires: float = 0.0
    spire_height: float = 0.0
    spire_caps: float = 0.0
    arches: float = 0.0
    caves: float = 0.0
    cave_width: float = 0.0
    floating: float = 0.0
    blocks: float = 0.0
    block_height: float = 0.0


@dataclass
class Climate:
    """A `vxs_climate`."""
    moisture: float = 0.0
    snow_line: float = 0.0
    ice_caps: float = 0.0
    shore_height: float = 0.0
    strata: float = 0.0


@dataclass
class Roles:
    """A `vxs_roles`."""
    seabed: int = 0
    shore: int = 0
    riverbed: int = 0
    dry: int = 0
    plain: int = 0
    lush: int = 0
    highland: int = 0
    snow: int = 0
    cliff: int = 0
    strata: int = 0
    cave: int = 0
    blocks: int = 0


@dataclass
class Ground:
    """A `vxs_ground`."""
    name: str = ""
    colour: list[int] = field(default_factory=list)
    accent: list[int] = field(default_factory=list)
    grain: Grain = Grain(0)
    emission: float = 0.0


@dataclass
class Growth:
    """A `vxs_growth`."""
    form: GrowthForm = GrowthForm(0)
    grounds: int = 0
    height: float = 0.0
    spacing: float = 0.0
    range: float = 0.0
    patch: float = 0.0
    least: float = 0.0
    most: float = 0.0
    density: float = 0.0
    slope: float = 0.0
    emission: float = 0.0
    colour: list[int] = field(default_factory=list)
    accent: list[int] = field(default_factory=list)
    stem: list[int] = field(default_factory=list)


@dataclass
class Sites:
    """A `vxs_sites`."""
    spacing: float = 0.0
    colour: list[int] = field(default_factory=list)
    accent: list[int] = field(default_factory=list)
    light: list[int] = field(default_factory=list)


@dataclass
class Species:
    """A `vxs_species`."""
    form: SpeciesForm = SpeciesForm(0)
    herd: int = 0
    density: float = 0.0
    colour: list[int] = field(default_factory=list)
    accent: list[int] = field(default_factory=list)
    height: float = 0.0
    speed: float = 0.0


@dataclass
class PlanetDef:
    """A `vxs_planet_def`."""
    generator: int = 0
    seed: int = 0
    style: PlanetStyle = PlanetStyle(0)
    has_sea: int = 0
    radius: float = 0.0
    gravity: float = 0.0
    relief: float = 0.0
    sea_level: float = 0.0
    sea_glow: float = 0.0
    sea_colour: list[int] = field(default_factory=list)
    sky: Sky = field(default_factory=Sky)
    landforms: Landforms = field(default_factory=Landforms)
    features: Features = field(default_factory=Features)
    climate: Climate = field(default_factory=Climate)
    roles: Roles = field(default_factory=Roles)
    grounds: list[Ground] = field(default_factory=list)
    growths: list[Growth] = field(default_factory=list)
    sites: Sites = field(default_factory=Sites)
    species: list[Species] = field(default_factory=list)


@dataclass
class PlanetInfo:
    """A `vxs_planet_info`."""
    hash: int = 0
    revision: int = 0
    memory_bytes: int = 0
    voxel: float = 0.0
    side: int = 0
    levels: int = 0


@dataclass
class Ruling:
    """A `vxs_ruling`."""
    point: Point = Point(0, 0, 0)
    reason: Optional[str] = None
    verdict: Verdict = Verdict(0)


@dataclass
class CrowdInfo:
    """A `vxs_crowd_info`."""
    memory_bytes: int = 0
    actors: int = 0
    planning: int = 0
    searched: int = 0


@dataclass
class CrowdEvent:
    """A `vxs_crowd_event`."""
    actor: int = 0
    data: int = 0
    news: News = News(0)
    events: Event = Event(0)
