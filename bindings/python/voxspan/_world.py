import ctypes
from typing import Any, Optional, Sequence, TypeVar

from . import raw
from ._buffers import Data, take_bytes
from ._calls import Progress, call, collect, run_long, save
from ._convert import NULL, FilePath, fill, from_c, pack, unpack
from ._enums import Frame
from ._geometry import Mesh, pack_geometry
from ._owner import Owner, expect
from ._values import Abilities, Agent, Difference, Fault, Landmark, Link, Material, WorldInfo, ZoneInfo

T = TypeVar("T")


def _over_default(default: Any, get_default: Any, frame: Frame, kind: type, value: object) -> Any:
    if value is not None and not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    call(get_default, frame, default)
    return default if value is None else fill(default, **vars(value))


def pack_agent(agent: Optional[Agent], frame: Frame) -> Any:
    return _over_default(pack(raw.vxs_agent), raw.vxs_agent_get_default, frame, Agent, agent)


def pack_abilities(abilities: Optional[Abilities], frame: Frame) -> Any:
    return _over_default(pack(raw.vxs_abilities), raw.vxs_abilities_get_default, frame, Abilities, abilities)


class World(Owner):
    """Columns of solid spans. It never changes."""

    def __init__(self) -> None:
        raise TypeError("a World comes from World.open, World.load, World.bake or World.bake_file")

    @staticmethod
    def _blank() -> tuple["World", Any]:
        world = World.__new__(World)
        return world, world._open(raw.vxs_world_destroy)

    @staticmethod
    def _make(function: Any, *arguments: object, threads: int = 0, progress: Progress = None) -> "World":
        world, pointer = World._blank()
        run_long(lambda runtime: (world, call(function, *arguments, runtime, pointer)), threads, progress)
        return world

    @staticmethod
    def open(path: FilePath) -> "World":
        return World._make(raw.vxs_world_open, path)

    @staticmethod
    def load(data: Data) -> "World":
        return World._make(raw.vxs_world_load, *take_bytes(data))

    @staticmethod
    def bake(
        meshes: Sequence[Mesh], materials: Sequence[Material] = (), *, cell: float = 0, height_step: float = 0,
        region: int = 0, scale: float = 0, frame: Frame = Frame.GLTF, threads: int = 0, progress: Progress = None,
    ) -> "World":
        """An option of 0 is the default. `progress` hears a fraction on any thread, and cancels by raising."""
        options = pack(
            raw.vxs_bake_options, cell=cell, height_step=height_step, region=region, scale=scale, frame=frame
        )
        geometry = pack_geometry(meshes, materials, copy=progress is not None)  # It could write to the arrays.
        return World._make(raw.vxs_world_bake, geometry, options, threads=threads, progress=progress)

    @staticmethod
    def bake_file(
        path: FilePath, *, cell: float = 0, height_step: float = 0, region: int = 0, scale: float = 0,
        frame: Frame = Frame.GLTF, threads: int = 0, progress: Progress = None,
    ) -> "World":
        """Bakes a scene's JSON, a mesh file or a volume's. Options that are not 0 win over the scene's own."""
        options = pack(
            raw.vxs_bake_options, cell=cell, height_step=height_step, region=region, scale=scale, frame=frame
        )
        file = Owner()
        call(raw.vxs_scene_file_open, path, options, file._open(raw.vxs_scene_file_destroy))
        scene = call(raw.vxs_scene_file_get_scene, file)
        scene.file = file
        return World._make(raw.vxs_scene_bake, scene, threads=threads, progress=progress)

    def save(self, *, uncompressed: bool = False, mappable: bool = False) -> bytes:
        options = pack(raw.vxs_save_options, uncompressed=uncompressed, mappable=mappable)
        return save(raw.vxs_world_save, self, options, NULL, locked=False)

    def write(self, path: FilePath, *, uncompressed: bool = False, mappable: bool = False) -> None:
        options = pack(raw.vxs_save_options, uncompressed=uncompressed, mappable=mappable)
        run_long(lambda runtime: call(raw.vxs_world_write, self, path, options, runtime), 0, None)

    @property
    def info(self) -> WorldInfo:
        return unpack(WorldInfo, call(raw.vxs_world_get_info, self))

    def _list(self, kind: type[T], function: Any, count: int) -> list[T]:
        cell = self._live()  # It has the names.
        return [unpack(kind, function(cell.pointer, index)) for index in range(count)]

    @property
    def materials(self) -> list[Material]:
        return self._list(Material, raw.vxs_world_get_material, self.info.materials)

    @property
    def zones(self) -> list[ZoneInfo]:
        return self._list(ZoneInfo, raw.vxs_world_get_zone, self.info.zones)

    @property
    def links(self) -> list[Link]:
        return self._list(Link, raw.vxs_world_get_link, self.info.links)

    @property
    def landmarks(self) -> list[Landmark]:
        return self._list(Landmark, raw.vxs_world_get_landmark, self.info.landmarks)

    def check(
        self, agent: Optional[Agent] = None, abilities: Optional[Abilities] = None, *, open_edges: bool = False,
        threads: int = 0, progress: Progress = None,
    ) -> list[Fault]:
        """The landmarks that cannot be reached, and the ways to fall out of the world."""
        frame = self.info.frame
        options = pack(
            raw.vxs_check_options,
            agent=pack_agent(agent, frame),
            abilities=None if abilities is None else pack_abilities(abilities, frame),
            open_edges=open_edges,
        )

        def check(runtime: Any) -> list[Fault]:
            return collect(raw.vxs_fault, lambda *out: call(raw.vxs_world_check, self, options, runtime, *out))

        return list(run_long(check, threads, progress))

    def diff(self, after: "World", *, threads: int = 0, progress: Progress = None) -> list[Difference]:
        diff, count = Owner(), ctypes.c_uint32()
        pointer = diff._open(raw.vxs_diff_destroy)
        run_long(lambda runtime: (diff, call(raw.vxs_world_diff, self, after, runtime, pointer)), threads, progress)
        differences = call(raw.vxs_diff_get, diff, count)
        return list(from_c(differences[: count.value]))

    def coarsen(self, factor: int, height_factor: int = 1, *, threads: int = 0, progress: Progress = None) -> "World":
        return World._make(raw.vxs_world_coarsen, self, factor, height_factor, threads=threads, progress=progress)


def frame_of(world: World) -> Frame:
    return Frame(call(raw.vxs_world_get_info, expect(World, world)).frame)
