from typing import Any, Optional, Sequence

from . import raw
from ._buffers import Data, take_bytes
from ._calls import call, make_runtime, save
from ._convert import NULL, FilePath, blank, pack, to_point, unpack
from ._owner import Owner, exclusive
from ._points import Point, Vector
from ._values import ExportInfo, PlanetDef, PlanetInfo, System
from ._world import World


def generate_system(seed: int, position: Sequence[int] = (0, 0, 0)) -> System:
    system = blank(raw.vxs_system)
    call(raw.vxs_system_generate, seed, position, system)
    return unpack(System, system)


def describe_planet(system: System, orbit: int) -> PlanetDef:
    definition = blank(raw.vxs_planet_def)
    call(raw.vxs_planet_describe, system, orbit, definition)
    return unpack(PlanetDef, definition)


class Planet(Owner):
    """A generated planet, and what has been dug and filled on it. Points count metres from its centre."""

    def __init__(self, definition: PlanetDef) -> None:
        self._make(raw.vxs_planet_create, definition, NULL)

    def _make(self, function: Any, *arguments: object) -> "Planet":
        generator = Owner()
        call(raw.vxs_generator_create, NULL, generator._open(raw.vxs_generator_destroy))
        call(function, *arguments, self._open(raw.vxs_planet_destroy))
        self._live().kept = generator
        return self

    @staticmethod
    def open(path: FilePath) -> "Planet":
        """A saved planet, or a description's JSON."""
        return Planet.__new__(Planet)._make(raw.vxs_planet_open, path)

    @staticmethod
    def load(data: Data) -> "Planet":
        return Planet.__new__(Planet)._make(raw.vxs_planet_load, *take_bytes(data), NULL)

    def save(self) -> bytes:
        return save(raw.vxs_planet_save, self)

    @exclusive
    def write(self, path: FilePath) -> None:
        call(raw.vxs_planet_write, self, path)

    @property
    @exclusive
    def info(self) -> PlanetInfo:
        return unpack(PlanetInfo, call(raw.vxs_planet_get_info, self))

    @property
    @exclusive
    def definition(self) -> PlanetDef:
        return unpack(PlanetDef, call(raw.vxs_planet_get_def, self)[0])

    @exclusive
    def locate(self, latitude: float, longitude: float, height: float = 0) -> Point:
        return to_point(call(raw.vxs_planet_locate, self, latitude, longitude, height))

    @exclusive
    def find_ground(self, point: Vector) -> Point:
        ground = raw.vxs_point()
        call(raw.vxs_planet_find_ground, self, self._live().kept, point, ground)
        return to_point(ground)

    @exclusive
    def edit_ground(
        self, from_: Vector, to: Optional[Vector] = None, *, radius: float, material: int = 0, blocky: bool = False
    ) -> None:
        """Digs round a point or a line, or fills with a material."""
        end = from_ if to is None else to
        edit = pack(raw.vxs_planet_edit, from_=from_, to=end, radius=radius, material=material, blocky=blocky)
        call(raw.vxs_planet_edit_ground, self, edit)

    def save_edits(self, since: int = 0) -> bytes:
        return save(raw.vxs_planet_save_edits, self, since)

    @exclusive
    def apply(self, delta: Data) -> None:
        call(raw.vxs_planet_apply, self, *take_bytes(delta))

    @exclusive
    def bake(self, spot: Vector, size: float, *, cell: float = 0, height_step: float = 0, threads: int = 0) -> World:
        """The square round `spot`, with x to the east and z to the south."""
        options = pack(raw.vxs_bake_options, cell=cell, height_step=height_step)
        world, pointer = World._blank()
        call(raw.vxs_planet_bake, self, spot, size, options, make_runtime(threads), pointer)
        return world

    @exclusive
    def export(self, path: FilePath, viewer: Vector, *, detail: float = 0, threads: int = 0) -> ExportInfo:
        """Writes its ground as one closed mesh, .obj or .glb by the name, that is finest round `viewer`."""
        options, info = pack(raw.vxs_planet_export_options, detail=detail), raw.vxs_export_info()
        call(raw.vxs_planet_export, self, viewer, path, options, make_runtime(threads), info)
        return unpack(ExportInfo, info)
