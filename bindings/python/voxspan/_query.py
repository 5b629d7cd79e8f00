import ctypes
from typing import Any, Optional

from . import raw
from ._buffers import Numbers, take_structs
from ._calls import call, collect
from ._convert import unpack
from ._enums import Layer, Status
from ._instance import Reader, Source, hold_world
from ._owner import exclusive
from ._points import Vector
from ._values import Agent, Explanation, Floor, Hit, Material, Move, Probe, Span, Sweep, Zone
from ._world import pack_agent


class Query(Reader):
    """Columns, floors, rays, moves and sweeps, in a world or an instance. None means that there is no floor or hit."""

    def __init__(self, source: Source, *, factions: int = 0) -> None:
        call(raw.vxs_query_create, hold_world(source), self._open(raw.vxs_query_destroy))
        self.use(source, factions=factions)

    @exclusive
    def use(self, source: Source, *, factions: int = 0) -> None:
        self._read(source, raw.vxs_query_use_world, raw.vxs_query_use_instance)
        call(raw.vxs_query_set_factions, self, factions)

    def _ask(self, function: Any, *arguments: object) -> bool:
        """False if there is no floor."""
        status = call(
            function, self, *arguments, allow=(Status.NO_FLOOR,), cause=lambda: call(raw.vxs_query_get_cause, self)
        )
        return not status

    def _agent(self, agent: Optional[Agent]) -> Any:
        self._live()
        return pack_agent(agent, self._frame)

    @exclusive
    def material(self, index: int) -> Material:
        material = unpack(Material, call(raw.vxs_query_get_material, self, index))
        if material.name is None:
            raise IndexError(f"there is no material {index}")
        return material

    @exclusive
    def column(self, at: Vector) -> list[Span]:
        return collect(raw.vxs_span, lambda *out: self._ask(raw.vxs_column_get, at, *out))

    @exclusive
    def zones(self, at: Vector) -> list[Zone]:
        return collect(raw.vxs_zone, lambda *out: self._ask(raw.vxs_zones_find, at, *out))

    @exclusive
    def floor_below(self, at: Vector) -> Optional[Floor]:
        floor = raw.vxs_floor()
        return unpack(Floor, floor) if self._ask(raw.vxs_floor_find_below, at, floor) else None

    @exclusive
    def floors_below(self, points: Numbers) -> list[Optional[Floor]]:
        """Of an array with three numbers for each."""
        taken = take_structs(points, raw.vxs_point, "points")
        floors = (raw.vxs_floor * len(taken))()
        self._ask(raw.vxs_floor_find_below_batch, taken, len(taken), floors)
        return [None if floor.status else unpack(Floor, floor) for floor in floors]

    @exclusive
    def nearest_floor(self, at: Vector, within: float, agent: Optional[Agent] = None) -> Optional[Floor]:
        floor = raw.vxs_floor()
        is_found = self._ask(raw.vxs_floor_find_nearest, self._agent(agent), at, within, floor)
        return unpack(Floor, floor) if is_found else None

    @exclusive
    def ray(self, from_: Vector, to: Vector, blocked_by: Layer = Layer.GROUND) -> Optional[Hit]:
        hit = raw.vxs_hit()
        self._ask(raw.vxs_ray_cast, from_, to, blocked_by, hit)
        return unpack(Hit, hit) if hit.hit else None

    @exclusive
    def sight(self, from_: Vector, to: Vector, blocked_by: Layer = Layer.GROUND) -> bool:
        clear = ctypes.c_bool()
        self._ask(raw.vxs_sight_check, from_, to, blocked_by, clear)
        return clear.value

    @exclusive
    def sights(self, rays: Numbers, blocked_by: Layer = Layer.GROUND) -> list[bool]:
        """Of an array with six numbers for each."""
        taken = take_structs(rays, raw.vxs_segment, "rays")
        clear = (ctypes.c_bool * len(taken))()
        self._ask(raw.vxs_sight_check_batch, taken, len(taken), blocked_by, clear)
        return clear[:]

    @exclusive
    def move(self, from_: Vector, to: Vector, agent: Optional[Agent] = None) -> Optional[Move]:
        move = raw.vxs_move()
        return unpack(Move, move) if self._ask(raw.vxs_move_check, self._agent(agent), from_, to, move) else None

    @exclusive
    def explain_move(self, from_: Vector, to: Vector, agent: Optional[Agent] = None) -> Explanation:
        explanation = raw.vxs_explanation()
        self._ask(raw.vxs_move_explain, self._agent(agent), from_, to, explanation)
        return unpack(Explanation, explanation)

    @exclusive
    def sweep(
        self, probe: Probe, from_: Vector, to: Vector, blocked_by: Layer = Layer.GROUND | Layer.AIR_WALL
    ) -> Sweep:
        sweep = raw.vxs_sweep()
        self._ask(raw.vxs_sweep_cast, probe, from_, to, blocked_by, sweep)
        return unpack(Sweep, sweep)
