from dataclasses import dataclass
from typing import Any, Optional, Sequence

from . import raw
from ._buffers import Data, take_bytes
from ._calls import call, run_long, save
from ._convert import FilePath, array_of, from_c, pack, unpack
from ._enums import PieceFlag
from ._geometry import Mesh, pack_geometry
from ._owner import Owner
from ._values import CatalogInfo, HandEdit, Material, Socket
from ._world import World


@dataclass
class PieceDef:
    """A `vxs_piece_def`."""

    name: str
    meshes: Sequence[Mesh]
    materials: Sequence[Material] = ()
    sockets: Sequence[Socket] = ()
    edits: Sequence[HandEdit] = ()
    flags: PieceFlag = PieceFlag(0)
    broken: Optional[str] = None
    animation: Optional[str] = None
    model: Optional[str] = None
    sink: float = 0


def _pack_piece(piece: PieceDef) -> Any:
    if not isinstance(piece, PieceDef):
        raise TypeError(f"expected a PieceDef, not {type(piece).__name__}")
    fields = dict(vars(piece))
    return pack(raw.vxs_piece_def, geometry=pack_geometry(fields.pop("meshes"), fields.pop("materials")), **fields)


class Catalog(Owner):
    """The types of piece that players build with, baked for a world's grid. It never changes."""

    def __init__(self, world: World, pieces: Sequence[PieceDef]) -> None:
        defs = array_of(raw.vxs_piece_def, map(_pack_piece, pieces))
        self._make(raw.vxs_catalog_create, world, defs, len(defs))

    def _make(self, function: Any, *arguments: object) -> "Catalog":
        pointer = self._open(raw.vxs_catalog_destroy)
        run_long(lambda runtime: (self, call(function, *arguments, runtime, pointer)), 0, None)
        return self

    @staticmethod
    def open(world: World, path: FilePath) -> "Catalog":
        return Catalog.__new__(Catalog)._make(raw.vxs_catalog_open, path, world)

    @staticmethod
    def load(world: World, data: Data) -> "Catalog":
        return Catalog.__new__(Catalog)._make(raw.vxs_catalog_load, world, *take_bytes(data))

    def save(self) -> bytes:
        return save(raw.vxs_catalog_save, self, locked=False)

    @property
    def info(self) -> CatalogInfo:
        return unpack(CatalogInfo, call(raw.vxs_catalog_get_info, self))

    @property
    def names(self) -> list[str]:
        cell = self._live()
        return [from_c(raw.vxs_catalog_get(cell.pointer, index).def_[0].name) for index in range(self.info.types)]
