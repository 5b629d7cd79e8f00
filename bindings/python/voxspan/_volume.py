import ctypes
import math
from array import array
from dataclasses import dataclass
from typing import Any, Optional, Sequence

from . import raw
from ._buffers import Data, Numbers, take_bytes, take_exactly
from ._calls import Listening, call, make_runtime, save
from ._convert import NULL, FilePath, from_c, pack, unpack
from ._enums import BrushOp, BrushShape, MeshStyle, TreeKind
from ._geometry import Mesh, pack_geometry
from ._owner import Owner, exclusive
from ._points import Coord, Vector
from ._values import ExportInfo, VolumeInfo, VoxelHit
from ._world import World


@dataclass
class Chunk:
    """The triangles of one region, in flat arrays."""

    origin: Coord
    positions: "array[float]"  # Three for each vertex, from `origin`.
    normals: "array[int]"  # Likewise, of length 127.
    materials: "array[int]"  # One for each vertex.
    indices: "array[int]"


def _gather(vertices: bytes, code: str, field: Any, width: int) -> Any:
    """One field of each vertex."""
    whole = array(code, vertices)
    stride, first = ctypes.sizeof(raw.vxs_vertex) // whole.itemsize, field.offset // whole.itemsize
    gathered = whole[: len(whole) // stride * width]
    for part in range(width):
        gathered[part::width] = whole[first + part :: stride]
    return gathered


def _copy_chunk(chunk: Any) -> Chunk:
    surface, vertex = chunk.surface, raw.vxs_vertex
    vertices = ctypes.string_at(surface.vertices, surface.vertex_count * ctypes.sizeof(vertex))
    return Chunk(
        from_c(chunk.origin),
        _gather(vertices, "f", vertex.position, 3),
        _gather(vertices, "b", vertex.normal, 3),
        _gather(vertices, "B", vertex.materials, 1),
        array("I", ctypes.string_at(surface.indices, surface.index_count * 4)),
    )


def _pack_extent(min_: Sequence[int], max_: Sequence[int]) -> tuple[Any, int]:
    extent = pack(raw.vxs_extent, min=min_, max=max_)
    sides = [high - low for low, high in zip(from_c(extent.min), from_c(extent.max))]
    if min(sides) < 0:
        raise ValueError("max is below min")
    return extent, math.prod(sides)


class Volume(Owner):
    """Voxels to edit. It starts as all air."""

    def __init__(self) -> None:
        call(raw.vxs_volume_create, NULL, self._open(raw.vxs_volume_destroy))

    @staticmethod
    def _make(function: Any, *arguments: object, after: tuple[object, ...] = ()) -> "Volume":
        volume = Volume.__new__(Volume)
        call(function, *arguments, volume._open(raw.vxs_volume_destroy), *after)
        return volume

    @staticmethod
    def open(path: FilePath) -> "Volume":
        """A .vox or a .vxv."""
        return Volume._make(raw.vxs_volume_open, path, NULL, after=(NULL,))

    @staticmethod
    def load(data: Data) -> "Volume":
        return Volume._make(raw.vxs_volume_load, *take_bytes(data), NULL)

    @staticmethod
    def voxelize(
        meshes: Sequence[Mesh], *, resolution: int = 0, voxel: float = 0, hollow: bool = False, smooth: bool = False
    ) -> "Volume":
        options = pack(raw.vxs_voxelize_options, resolution=resolution, voxel=voxel, hollow=hollow, smooth=smooth)
        return Volume._make(raw.vxs_volume_from_geometry, pack_geometry(meshes, ()), options, NULL)

    @staticmethod
    def voxelize_file(
        path: FilePath, *, resolution: int = 0, voxel: float = 0, hollow: bool = False, smooth: bool = False
    ) -> "Volume":
        options = pack(raw.vxs_voxelize_options, resolution=resolution, voxel=voxel, hollow=hollow, smooth=smooth)
        return Volume._make(raw.vxs_volume_from_mesh_file, path, options, NULL, after=(NULL,))

    @staticmethod
    def tree(kind: TreeKind = TreeKind.OAK, *, height: int = 0, seed: int = 0) -> "Volume":
        return Volume._make(
            raw.vxs_volume_from_tree, pack(raw.vxs_tree_options, kind=kind, height=height, seed=seed), NULL
        )

    @exclusive
    def copy(self) -> "Volume":
        """In constant time."""
        return Volume._make(raw.vxs_volume_copy, self)

    def save(self) -> bytes:
        return save(raw.vxs_volume_save, self)

    @exclusive
    def write(self, path: FilePath) -> None:
        call(raw.vxs_volume_write, self, path)

    @property
    @exclusive
    def info(self) -> VolumeInfo:
        return unpack(VolumeInfo, call(raw.vxs_volume_get_info, self))

    @exclusive
    def brush(
        self, shape: BrushShape, from_: Vector, to: Vector = (0, 0, 0), *, op: BrushOp = BrushOp.ADD,
        material: int = 1, radius: float = 0, yaw: float = 0, smooth: bool = False,
    ) -> None:
        brush = pack(
            raw.vxs_brush, shape=shape, op=op, material=material, from_=from_, to=to,
            radius=radius, yaw=yaw, smooth=smooth,
        )
        call(raw.vxs_volume_brush, self, brush)

    @exclusive
    def read_voxels(self, min_: Sequence[int], max_: Sequence[int]) -> bytearray:
        """The material of each voxel from `min_` up to `max_`: along x first, then y, then z."""
        extent, count = _pack_extent(min_, max_)
        materials = bytearray(count)
        call(raw.vxs_voxels_read, self, extent, (ctypes.c_uint8 * count).from_buffer(materials), NULL)
        return materials

    @exclusive
    def write_voxels(
        self, min_: Sequence[int], max_: Sequence[int], materials: Numbers, densities: Numbers = None
    ) -> None:
        extent, count = _pack_extent(min_, max_)
        depths = NULL if densities is None else take_exactly(densities, "b", "densities", count)
        call(raw.vxs_voxels_write, self, extent, take_exactly(materials, "B", "materials", count), depths)

    @exclusive
    def ray(self, from_: Vector, to: Vector) -> Optional[VoxelHit]:
        hit = raw.vxs_voxel_hit()
        call(raw.vxs_volume_cast_ray, self, from_, to, hit)
        return unpack(VoxelHit, hit) if hit.material else None

    def mesh(self, style: MeshStyle = MeshStyle.CUBES, *, faceted: bool = False) -> list[Chunk]:
        if style == MeshStyle.QUADS:
            raise ValueError("style: quads are no triangles")
        chunks: list[Chunk] = []
        options = pack(raw.vxs_remesh_options, style=style, faceted=faceted)
        visitor = Listening(raw.vxs_chunk_visitor, lambda chunk: chunks.append(_copy_chunk(chunk[0])))
        visitor.run(lambda: exclusive(call)(raw.vxs_volume_mesh, self, options, visitor.pointer, NULL))
        return chunks

    @exclusive
    def export(
        self, path: FilePath, style: MeshStyle = MeshStyle.CUBES, *, faceted: bool = False, shaded: bool = False,
        level: int = 0, scale: float = 0,
    ) -> ExportInfo:
        """Writes its mesh, as .obj or .glb by the name."""
        options = pack(
            raw.vxs_volume_export_options, style=style, faceted=faceted, shaded=shaded, level=level, scale=scale
        )
        info = raw.vxs_export_info()
        call(raw.vxs_volume_export, self, path, options, info)
        return unpack(ExportInfo, info)

    @exclusive
    def bake(
        self, *, voxel: float = 0, origin: Vector = (0, 0, 0), cell: float = 0, height_step: float = 0, threads: int = 0
    ) -> World:
        placement = pack(raw.vxs_placement, voxel=voxel, origin=origin)
        options = pack(raw.vxs_bake_options, cell=cell, height_step=height_step)
        world, pointer = World._blank()
        call(raw.vxs_volume_bake, self, placement, options, make_runtime(threads), pointer)
        return world
