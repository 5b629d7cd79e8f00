import ctypes
from dataclasses import dataclass
from typing import Any, Optional, Sequence

from . import raw
from ._calls import call
from ._character import Profile
from ._convert import blank, from_c, pack, to_id, to_point, unpack
from ._enums import ActorFlag, ActorState, PathFlag
from ._instance import Instance, Source, hold_world
from ._owner import Owner, exclusive, expect
from ._paths import Graph
from ._points import Point, Vector
from ._routes import Path, read_path
from ._values import Cost, CrowdEvent, CrowdInfo


@dataclass
class ActorKind:
    """A `vxs_actor_kind`. Without a graph, it takes no targets."""

    profile: Profile
    graph: Optional[Graph] = None


@dataclass
class ActorDef:
    """A `vxs_actor_def`. From `path_flags` on, it is the options of its paths."""

    kind: int = 0
    flags: ActorFlag = ActorFlag(0)
    priority: int = 0
    speed: float = 0
    spacing: float = 0
    link_speed: float = 0
    data: int = 0
    path_flags: PathFlag = PathFlag(0)
    costs: Sequence[Cost] = ()
    factions: int = 0
    range: float = 0
    eye_height: float = 0


@dataclass
class ActorInfo:
    """A `vxs_actor_info`. `path` is what is left of it, with the status of its latest search."""

    state: ActorState
    at: Point
    velocity: Point
    target: Point
    data: int
    path: Path


def _pack_kind(kind: ActorKind) -> Any:
    if not isinstance(kind, ActorKind):
        raise TypeError(f"expected an ActorKind, not {type(kind).__name__}")
    return pack(raw.vxs_actor_kind, profile=expect(Profile, kind.profile), graph=kind.graph)


def _pack_def(definition: ActorDef) -> Any:
    if not isinstance(definition, ActorDef):
        raise TypeError(f"expected an ActorDef, not {type(definition).__name__}")
    fields = dict(vars(definition))
    options = {name: fields.pop(name) for name in ("costs", "factions", "range", "eye_height")}
    packed = pack(raw.vxs_path_options, flags=fields.pop("path_flags"), **options)
    return pack(raw.vxs_actor_def, options=packed, **fields)


class Crowd(Owner):
    """Actors that plan their paths, follow them and avoid each other. It fails while its instance is closed."""

    @exclusive
    def __init__(self, source: Source, kinds: Sequence[ActorKind], *, budget: int = 0) -> None:
        """From now on, an instance's edits also mend its view of the kinds' graphs."""
        world, kinds = hold_world(source), list(kinds)
        instance = source if isinstance(source, Instance) else None
        packed = [_pack_kind(kind) for kind in kinds]
        definition = pack(raw.vxs_crowd_def, kinds=packed, world=world, instance=instance, budget=budget)
        for kind in kinds:
            if instance and kind.graph:
                call(raw.vxs_instance_add_graph, instance, kind.graph)
        call(raw.vxs_crowd_create, definition, self._open(raw.vxs_crowd_destroy, *([instance] if instance else [])))
        self._live().kept = kinds[0].profile._live()  # For impulses, which are the same for all of one grid.

    @property
    @exclusive
    def info(self) -> CrowdInfo:
        return unpack(CrowdInfo, call(raw.vxs_crowd_get_info, self))

    @property
    @exclusive
    def ids(self) -> list[int]:
        ids, id_ = [], raw.vxs_actor()
        while call(raw.vxs_actor_next, self, id_):
            ids.append(to_id(id_))
        return ids

    @exclusive
    def add(self, at: Vector, definition: Optional[ActorDef] = None) -> int:
        id_ = raw.vxs_actor()
        call(raw.vxs_actor_add, self, _pack_def(ActorDef() if definition is None else definition), at, id_)
        return to_id(id_)

    @exclusive
    def set(self, id_: int, definition: ActorDef) -> None:
        call(raw.vxs_actor_set, self, id_, _pack_def(definition))

    @exclusive
    def remove(self, id_: int) -> None:
        call(raw.vxs_actor_remove, self, id_)

    @exclusive
    def get(self, id_: int) -> ActorInfo:
        info = blank(raw.vxs_actor_info)
        call(raw.vxs_actor_get, self, id_, info)
        at, velocity, target = to_point(info.at), to_point(info.velocity), to_point(info.target)
        return ActorInfo(ActorState(info.state), at, velocity, target, info.data, read_path(info.status, info.path))

    @exclusive
    def send(self, id_: int, target: Vector) -> None:
        call(raw.vxs_actor_send, self, id_, target)

    @exclusive
    def drive(self, id_: int, velocity: Vector) -> None:
        call(raw.vxs_actor_drive, self, id_, velocity)

    @exclusive
    def stop(self, id_: int) -> None:
        call(raw.vxs_actor_stop, self, id_)

    @exclusive
    def place(self, id_: int, at: Vector) -> None:
        call(raw.vxs_actor_place, self, id_, at)

    @exclusive
    def push(self, id_: int, velocity: Vector, ticks: int = 0) -> None:
        call(raw.vxs_actor_push, self, id_, call(raw.vxs_impulse_make, self._live().kept, velocity, ticks))

    @exclusive
    def cross(self, id_: int) -> None:
        call(raw.vxs_actor_cross, self, id_)

    @exclusive
    def tick(self) -> list[CrowdEvent]:
        events, count = ctypes.POINTER(raw.vxs_crowd_event)(), ctypes.c_uint32()
        call(raw.vxs_crowd_tick, self, events, count)
        return list(from_c(events[: count.value]))
