import collections
import ctypes
import threading
from typing import Any, Callable, Optional, Sequence, TypeVar, Union

from . import raw
from ._buffers import Data, take_bytes
from ._calls import call, save, shelter
from ._catalog import Catalog
from ._convert import NULL, array_of, blank, fill, optional, pack, to_c, to_id, unpack
from ._enums import EditKind, Shape, Status
from ._geometry import Mesh, pack_geometry
from ._owner import Owner, exclusive
from ._points import Vector
from ._values import InstanceInfo, Material, ObjectDef
from ._world import World, frame_of

T = TypeVar("T")

GATE_OPEN = 0xFFFFFFFF
GATE_SHUT = 0


class Prefab(Owner):
    """Triangles to place any number of times, in any instance."""

    def __init__(self, meshes: Sequence[Mesh], materials: Sequence[Material] = (), *, hollow: bool = False) -> None:
        geometry, options = pack_geometry(meshes, materials), pack(raw.vxs_prefab_options, hollow=hollow)
        call(raw.vxs_prefab_create, geometry, options, NULL, self._open(raw.vxs_prefab_destroy))


def _pack_known(known: Sequence[Prefab]) -> Any:
    prefabs = array_of(raw.vxs_prefab, known)
    return pack(raw.vxs_prefab_list, prefabs=prefabs, count=len(prefabs))


def _pack_def(definition: ObjectDef) -> Any:
    return to_c(raw.vxs_object_def, definition, "definition", [])


class Instance(Owner):
    """A world with changes of its own. An object's id is a number, and never 0."""

    def __init__(self, source: Union[World, "Instance"]) -> None:
        """Of a world, or a copy of another instance. The copy has no listener."""
        self._listener: Optional[Callable[[bytes], object]] = None
        self._deltas: collections.deque[bytes] = collections.deque()
        self._telling = threading.RLock()  # It keeps the deltas of several threads in order.
        self._world: World = hold_world(source)
        pointer = self._open(raw.vxs_instance_destroy)
        if isinstance(source, Instance):
            exclusive(call)(raw.vxs_instance_copy, source, NULL, pointer)
        else:
            call(raw.vxs_instance_create, source, pointer)

    def close(self) -> None:
        super().close()
        vars(self).pop("_world", None)

    @property
    @exclusive
    def info(self) -> InstanceInfo:
        return unpack(InstanceInfo, call(raw.vxs_instance_get_info, self))

    @exclusive
    def listen(self, listener: Optional[Callable[[bytes], object]]) -> None:
        """`listener` gets each edit's delta once the edit is over. What it raises comes out of that edit's call."""
        if listener is not None and not callable(listener):
            raise TypeError(f"listener: cannot be {type(listener).__name__}")
        cell, deltas = self._live(), self._deltas
        if cell.kept is None:
            cell.kept = raw.vxs_delta_listener(lambda _, address, size: deltas.append(ctypes.string_at(address, size)))
        self._listener = listener
        call(raw.vxs_instance_listen, self, raw.vxs_delta_listener(0) if listener is None else cell.kept, NULL)

    def _edit(self, work: Callable[[], T]) -> T:
        self._live()
        listener = self._listener
        if listener is None:
            return exclusive(work)()
        try:
            return shelter(exclusive(work))
        finally:
            with self._telling:
                while self._deltas:
                    # One step, so that no interruption comes between taking a delta and handing it over.
                    next(map(listener, iter(self._deltas.popleft, None)))

    def _change(self, function: Any, *arguments: object) -> None:
        def change() -> None:
            call(function, self, *arguments)

        self._edit(change)

    def add(self, definition: ObjectDef, prefab: Optional[Prefab] = None) -> int:
        """With a prefab, that is its shape."""
        packed, id_ = _pack_def(definition), raw.vxs_object()
        if prefab is not None:
            fill(packed, prefab=prefab, shape=Shape.PREFAB)
        self._change(raw.vxs_object_add, packed, id_)
        return to_id(id_)

    def add_all(self, definitions: Sequence[ObjectDef]) -> list[int]:
        """All or none, as one edit."""
        edits = array_of(raw.vxs_edit, (pack(raw.vxs_edit, kind=EditKind.ADD, def_=_pack_def(d)) for d in definitions))
        self._change(raw.vxs_instance_edit, edits, len(edits))
        return [to_id(edit.object) for edit in edits]

    def move(self, id_: int, at: Vector, yaw: float = 0) -> None:
        self._change(raw.vxs_object_move, id_, at, yaw)

    def switch(self, id_: int, on: bool) -> None:
        self._change(raw.vxs_object_switch, id_, on)

    def remove(self, id_: int) -> None:
        self._change(raw.vxs_object_remove, id_)

    def set_gate(self, id_: int, open_to: int) -> None:
        self._change(raw.vxs_gate_set, id_, open_to)

    def set_link(self, name: str, open_to: int) -> None:
        self._change(raw.vxs_link_set, name, open_to)

    def set_catalog(self, catalog: Optional[Catalog]) -> None:
        self._change(raw.vxs_instance_set_catalog, optional(catalog))

    def apply(self, delta: Data, known: Sequence[Prefab] = ()) -> None:
        self._change(raw.vxs_instance_apply, *take_bytes(delta), _pack_known(known))

    @exclusive
    def get(self, id_: int) -> Optional[ObjectDef]:
        cell, definition = self._live(), blank(raw.vxs_object_def)
        is_live = raw.vxs_object_get(cell.pointer, to_c(raw.vxs_object, id_, "id", []), definition)
        return unpack(ObjectDef, definition) if is_live else None

    @property
    @exclusive
    def ids(self) -> list[int]:
        ids, id_ = [], raw.vxs_object()
        while call(raw.vxs_object_next, self, id_):
            ids.append(to_id(id_))
        return ids

    def save(self, known: Sequence[Prefab] = ()) -> bytes:
        return save(raw.vxs_instance_save, self, _pack_known(known))

    @exclusive
    def load(self, data: Data, known: Sequence[Prefab] = ()) -> bool:
        """False if all was loaded, but the saved instance had been dug otherwise."""
        return not call(raw.vxs_instance_load, self, *take_bytes(data), _pack_known(known), allow=(Status.PARTIAL,))


Source = Union[World, Instance]


def hold_world(source: Source) -> World:
    """The source's world, as an owner that stays open when the caller's is closed."""
    if not isinstance(source, (World, Instance)):
        raise TypeError(f"expected a World or an Instance, not {type(source).__name__}")
    source._live()
    cell = (source._world if isinstance(source, Instance) else source)._live()
    world, pointer = World._blank()
    raw.vxs_world_hold(cell.pointer)
    pointer.value = cell.pointer.value
    return world


class Reader(Owner):
    """What reads a world or an instance. It fails while its instance is closed."""

    def _read(self, source: Source, use_world: Any, use_instance: Any) -> None:
        world, cell = hold_world(source), self._cell
        if cell is None:
            raise ValueError(f"the {type(self).__name__} is closed")
        needs = (source._live(),) if isinstance(source, Instance) else ()
        # In this order, an interruption never leaves it reading an instance that it does not keep.
        use_world(cell.pointer, world._live().pointer)
        self._frame = frame_of(world)
        cell.needs = needs
        for need in needs:
            use_instance(cell.pointer, need.pointer)
