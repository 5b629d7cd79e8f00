# Generated from the headers by tools/generate.js.
"""The headers' enums."""
from enum import IntEnum, IntFlag


class Status(IntEnum):
    OK = 0
    PARTIAL = 1
    UNREACHABLE = 2
    NO_FLOOR = 3
    INVALID = 4
    TOO_LARGE = 5
    NO_MEMORY = 6
    CANCELLED = 7
    CORRUPT = 8
    UNSUPPORTED = 9
    IO = 10
    NOT_LOADED = 11
    OUT_OF_STEP = 12
    IN_PROGRESS = 13
    AT_LINK = 14
    REFUSED = 15


class Frame(IntEnum):
    GLTF = 0
    UNITY = 1
    UNREAL = 2


class Layer(IntFlag):
    GROUND = 1
    AIR_WALL = 2
    WATER = 4


class Mode(IntEnum):
    WALKING = 0
    FALLING = 1
    SLIPPING = 2
    SWIMMING = 3
    FLYING = 4


class Contact(IntFlag):
    WALL = 1
    BODY = 2
    WATER = 4


class Button(IntFlag):
    JUMP = 1
    FLY = 2
    CAREFUL = 4


class Event(IntFlag):
    JUMPED = 1
    FELL = 2
    LANDED = 4
    BUMPED_HEAD = 8
    ENTERED_WATER = 16
    LEFT_WATER = 32
    FREED = 64


class LegKind(IntEnum):
    WALK = 0
    DROP = 1
    JUMP = 2
    LINK = 3
    SWIM = 4


class BrushShape(IntEnum):
    BOX = 0
    BALL = 1
    CYLINDER = 2
    LINE = 3


class BrushOp(IntEnum):
    ADD = 0
    CARVE = 1
    PAINT = 2


class HandOp(IntEnum):
    ADD = 0
    CARVE = 1
    RAISE = 2
    REPAINT = 3


class Fill(IntEnum):
    SEALED = 0
    UNWALKED = 1
    NOTHING = 2


class NoteKind(IntEnum):
    CLOSED_OPENING = 0
    STEEP_STAIRS = 1
    STALE_EDIT = 2
    LOOSE_LINK = 3
    FILLED = 4


class OriginKind(IntEnum):
    MESH = 0
    HEIGHTMAP = 1
    EDIT = 2
    VOLUME = 3


class Role(IntEnum):
    SOLID = 0
    CARVE = 1
    RAISE = 2
    FLATTEN = 3
    GATE = 4
    ZONE = 5
    LINK = 6
    LINK_GATE = 7


class Shape(IntEnum):
    BOX = 0
    CYLINDER = 1
    PREFAB = 2
    PIECE = 3


class EditKind(IntEnum):
    ADD = 0
    MOVE = 1
    SWITCH = 2
    REMOVE = 3
    GATE = 4


class Smoothing(IntEnum):
    DUAL = 0
    MARCHING = 1


class MeshStyle(IntEnum):
    CUBES = 0
    BARE_CUBES = 1
    QUADS = 2
    DUAL = 3
    MARCHING = 4


class ChunkAction(IntEnum):
    ADD = 0
    REPLACE = 1
    DROP = 2


class Loss(IntFlag):
    GRAPH = 1
    HIDDEN = 2
    FRAMES = 4
    SETTINGS = 8
    GLASS = 16
    DENSITY = 32
    NAMES = 64


class PlanetStyle(IntEnum):
    TEMPERATE = 0
    DESERT = 1
    FROZEN = 2
    VOLCANIC = 3
    FUNGAL = 4
    CRYSTAL = 5


class Grain(IntEnum):
    SOIL = 0
    GRASS = 1
    SAND = 2
    ROCK = 3
    SNOW = 4
    CRYSTAL = 5


class GrowthForm(IntEnum):
    CONIFER = 0
    BROADLEAF = 1
    PALM = 2
    CACTUS = 3
    MUSHROOM = 4
    SNAG = 5
    TENDRIL = 6
    BUSH = 7
    FERN = 8
    GRASS = 9
    FLOWER = 10
    BOULDER = 11
    CRYSTAL = 12
    COLUMN = 13


class SpeciesForm(IntEnum):
    GRAZER = 0
    HOPPER = 1
    STRIDER = 2
    CRAWLER = 3


class PlanetFileKind(IntEnum):
    NONE = 0
    SYSTEM = 1
    DESCRIPTION = 2
    SAVED = 3


class SocketSide(IntEnum):
    EITHER = 0
    PLUG = 1
    SEAT = 2


class PieceFlag(IntFlag):
    HOLLOW = 1
    PASSABLE = 2


class SceneList(IntEnum):
    ZONES = 0
    EDITS = 1
    LINKS = 2


class TreeKind(IntEnum):
    OAK = 0
    PINE = 1
    BIRCH = 2
    PALM = 3


class TextAlign(IntEnum):
    START = 0
    CENTRE = 1
    END = 2


class Cause(IntEnum):
    NONE = 0
    NO_GROUND = 1
    IN_SOLID = 2
    AIR_WALL = 3
    TOO_STEEP = 4
    AVOIDED = 5
    LOW_CEILING = 6
    TOO_HIGH = 7
    TOO_DEEP = 8
    NEAR_WALL = 9
    GATE = 10
    CORNER = 11


class FaultKind(IntEnum):
    NO_FLOOR = 0
    UNREACHABLE = 1
    LEAK = 2


class Subject(IntEnum):
    SPANS = 0
    MATERIAL = 1
    ZONE = 2
    LINK = 3
    LANDMARK = 4


class PathFlag(IntFlag):
    PARTIAL = 1
    EXACT = 2
    SIGHT = 4


class CostKind(IntEnum):
    MATERIAL = 0
    ZONE = 1
    LINK = 2
    JUMP = 3
    SWIM = 4


class BoxKey(IntFlag):
    MATERIAL = 1
    SLOPE = 2
    ZONES = 4
    CAUSE = 8
    AREA = 16


class BoxFlag(IntFlag):
    CUT_TOP = 1
    CUT_BOTTOM = 2
    GATE = 4


class ProbeKind(IntEnum):
    SPHERE = 0
    CYLINDER = 1
    BOX = 2


class BuildingRule(IntFlag):
    SUPPORT = 1
    OWNERS = 2
    OWN_PLOT = 4


class Refusal(IntEnum):
    NONE = 0
    OVERLAP = 1
    BODY = 2
    UNSUPPORTED = 3
    PLOT = 4
    OWNER = 5
    SEALS = 6
    NO_SURFACE = 7
    STALE = 8
    NO_HISTORY = 9


class ChangeKind(IntEnum):
    PLACED = 0
    MOVED = 1
    REMOVED = 2
    BROKE = 3
    FELL = 4


class BuildFlag(IntFlag):
    DRY_RUN = 1
    FORCE = 2


class PieceFault(IntFlag):
    MISSING = 1
    BURIED = 2
    FLOATS = 4
    OVERLAPS = 8


class Verdict(IntEnum):
    ACCEPTED = 0
    TOO_FAST = 1
    TOO_HIGH = 2
    BLOCKED = 3


class ActorFlag(IntFlag):
    PUPPET = 1
    GHOST = 2
    BLUNT = 4


class ActorState(IntEnum):
    IDLE = 0
    DRIVEN = 1
    PLANNING = 2
    FOLLOWING = 3
    AT_LINK = 4
    ARRIVED = 5
    NO_ROUTE = 6


class News(IntFlag):
    ARRIVED = 1
    NO_ROUTE = 2
    AT_LINK = 4
    PLANNED = 8
    STUCK = 16


class Medium(IntEnum):
    AIR = 0
    WATER = 1
    BOTH = 2


class ModelUse(IntEnum):
    NEAR = 0
    FAR = 1
    SOLID = 2


class NoiseKind(IntEnum):
    GRADIENT = 0
    SIMPLEX = 1
    CELLULAR = 2


class TractPart(IntFlag):
    WATER = 1
    PROPS = 2


class PastePalette(IntEnum):
    ADD = 0
    NEAREST = 1
    NUMBERS = 2


class Anchor(IntEnum):
    LARGEST = 0
    GROUND = 1
    NONE = 2
