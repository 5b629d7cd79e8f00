from typing import Any, Optional, Sequence, Union

from . import raw
from ._calls import Progress, call, run_long
from ._character import Profile
from ._convert import array_of, from_c, pack, unpack
from ._enums import Medium, PathFlag, Status
from ._instance import Instance, Reader, Source, hold_world
from ._owner import Owner, exclusive, expect
from ._points import Point, Vector
from ._routes import Path, read_path
from ._values import Agent, Cost, GraphInfo
from ._world import World, frame_of, pack_agent

_OUTCOMES = Status.PARTIAL, Status.UNREACHABLE, Status.NO_FLOOR


class Graph(Owner):
    """Where an agent can walk; for a profile, also jump and swim. It never changes."""

    def __init__(
        self, world: World, walker: Union[Agent, Profile, None] = None, *, threads: int = 0, progress: Progress = None
    ) -> None:
        build = raw.vxs_graph_build_for_profile if isinstance(walker, Profile) else raw.vxs_graph_build
        packed = walker if isinstance(walker, Profile) else pack_agent(walker, frame_of(world))
        pointer = self._open(raw.vxs_graph_destroy)
        run_long(lambda runtime: (self, call(build, world, packed, runtime, pointer)), threads, progress)

    @property
    def info(self) -> GraphInfo:
        return unpack(GraphInfo, call(raw.vxs_graph_get_info, self))


class Search(Owner):
    """Paths on a graph, in its world or in an instance of that. It fails while its instance is closed."""

    def __init__(self, graph: Graph, instance: Optional[Instance] = None) -> None:
        call(raw.vxs_search_create, graph, self._open(raw.vxs_search_destroy))
        self._live().kept = graph._live()
        self.use(instance)

    @exclusive
    def use(self, instance: Optional[Instance]) -> None:
        """From now on, the instance's edits also mend its view of the graph."""
        cell = self._cell
        if cell is None:
            raise ValueError("the Search is closed")
        needs = () if instance is None else (expect(Instance, instance)._live(),)
        if needs:
            call(raw.vxs_instance_add_graph, instance, cell.kept)
        raw.vxs_search_use_world(cell.pointer)
        cell.needs = needs
        for need in needs:
            raw.vxs_search_use_instance(cell.pointer, need.pointer)

    def path(
        self, from_: Vector, to: Vector, *, flags: PathFlag = PathFlag(0), costs: Sequence[Cost] = (),
        factions: int = 0, range: float = 0, eye_height: float = 0,
    ) -> Path:
        options = pack(
            raw.vxs_path_options, flags=flags, costs=costs, factions=factions, range=range, eye_height=eye_height
        )
        return self._find(raw.vxs_path_find, from_, to, options)

    def nearest(
        self, from_: Vector, goals: Sequence[Vector], *, flags: PathFlag = PathFlag(0), costs: Sequence[Cost] = (),
        factions: int = 0, range: float = 0, eye_height: float = 0,
    ) -> Path:
        options = pack(
            raw.vxs_path_options, flags=flags, costs=costs, factions=factions, range=range, eye_height=eye_height
        )
        points = array_of(raw.vxs_point, goals)
        return self._find(raw.vxs_path_find_nearest, from_, points, len(points), options)

    def reaches(self, from_: Vector, to: Vector, *, costs: Sequence[Cost] = (), factions: int = 0) -> bool:
        options = pack(raw.vxs_path_options, costs=costs, factions=factions)
        return self._find(raw.vxs_reach_check, from_, to, options).status == Status.OK

    @exclusive
    def _find(self, function: Any, *arguments: object) -> Path:
        path = raw.vxs_path()
        status = call(function, self, *arguments, path, allow=_OUTCOMES, cause=lambda: path.reason)
        return read_path(status, path)

    @exclusive
    def draw_points(self, at: Vector, within: float, count: int, seed: int = 0) -> list[Point]:
        """Random points that can be reached from `at`. There are none if that has no floor."""
        points, options = (raw.vxs_point * count)(), pack(raw.vxs_path_options)
        status = call(raw.vxs_points_draw, self, at, within, seed, options, points, count, allow=(Status.NO_FLOOR,))
        return [] if status else list(from_c(points))


class Flier(Reader):
    """Paths through air and water, in a world or an instance."""

    def __init__(self, source: Source) -> None:
        call(raw.vxs_flier_create, hold_world(source), self._open(raw.vxs_flier_destroy))
        self.use(source)

    @exclusive
    def use(self, source: Source) -> None:
        self._read(source, raw.vxs_flier_use_world, raw.vxs_flier_use_instance)

    @exclusive
    def flight(
        self, from_: Vector, to: Vector, agent: Optional[Agent] = None, *, medium: Medium = Medium.AIR,
        bottom: float = 0, top: float = 0, factions: int = 0,
    ) -> Path:
        self._live()
        body, flight = pack_agent(agent, self._frame), raw.vxs_flight()
        options = pack(raw.vxs_flight_options, medium=medium, agent=body, bottom=bottom, top=top, factions=factions)
        status = call(
            raw.vxs_flight_find, self, from_, to, options, flight, allow=_OUTCOMES, cause=lambda: flight.reason
        )
        return Path(Status(status), from_c(flight.points[: flight.count]), [], flight.length, from_c(flight.reason))
