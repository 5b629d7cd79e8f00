import ctypes
from dataclasses import dataclass
from typing import Any, Optional, Sequence

from . import raw
from ._buffers import Numbers, take, take_exactly
from ._convert import pack
from ._values import Material


@dataclass
class Mesh:
    """Triangles. Contiguous float32 or float64 positions and 32-bit indices are read where they lie."""

    positions: Numbers
    indices: Numbers = None  # None: each three vertices are a triangle.
    transform: Numbers = None  # Three rows of four.
    material: int = 0
    materials: Numbers = None  # One for each triangle, in place of `material`.
    name: Optional[str] = None
    reversed: bool = False


def _pack_mesh(mesh: Mesh, copy: bool) -> Any:
    if not isinstance(mesh, Mesh):
        raise TypeError(f"expected a Mesh, not {type(mesh).__name__}")
    indices = None if mesh.indices is None else take(mesh.indices, "I", "indices", 3, copy)
    positions = take(mesh.positions, "df", "positions", 9 if indices is None else 3, copy)
    triangles = len(positions) // 9 if indices is None else len(indices) // 3
    return pack(
        raw.vxs_mesh,
        **{"positions" if positions._type_ is ctypes.c_float else "positions64": positions},
        indices=indices,
        materials=None if mesh.materials is None else take_exactly(mesh.materials, "H", "materials", triangles, copy),
        transform=None if mesh.transform is None else take_exactly(mesh.transform, "d", "transform", 12, True),
        name=mesh.name,
        vertex_count=len(positions) // 3,
        triangle_count=triangles,
        material=mesh.material,
        reversed=mesh.reversed,
    )


def pack_geometry(meshes: Sequence[Mesh], materials: Sequence[Material], copy: bool = False) -> Any:
    return pack(raw.vxs_geometry, meshes=[_pack_mesh(mesh, copy) for mesh in meshes], materials=materials)
