"""Between Python's values and C's. ctypes alone would cut numbers short, and take None for any pointer."""
import ctypes
import dataclasses
import enum
import functools
import operator
import os
from typing import Any, Optional, TypeVar, Union, cast

from . import _values, raw
from ._owner import Cell, Owner
from ._points import Coord, Point

T = TypeVar("T")
FilePath = Union[str, "os.PathLike[str]"]

NULL = object()  # For a pointer that may be NULL.
SLOTS = 1 << 20  # An id is one number, as in the program's requests.
_C_DATA = (ctypes.Structure, ctypes.Array, ctypes._Pointer, ctypes._SimpleCData, getattr(ctypes, "_CFuncPtr"))


def optional(value: object) -> object:
    return NULL if value is None else value


@functools.cache
def _fields(kind: Any) -> dict[str, Any]:
    return dict(kind._fields_)


@functools.cache
def _count_field(kind: Any, name: str) -> Optional[str]:
    return next((f"{stem}_count" for stem in (name, name[:-1], name[:-2]) if f"{stem}_count" in _fields(kind)), None)


@functools.cache
def _value_class(kind: Any) -> Any:
    return getattr(_values, kind.__name__[4:].title().replace("_", ""), None)


def _to_whole(kind: Any, value: Any) -> int:
    whole = operator.index(value)
    if kind(whole).value != whole:
        raise ValueError(f"{whole} is out of range")
    return whole


def _to_text(value: Any) -> bytes:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(value).__name__}")
    if "\0" in text:
        raise ValueError("text cannot hold a zero byte")
    return text.encode("utf-8", "surrogateescape")


def _to_handle(kind: Any, value: Any, kept: list[object]) -> Any:
    cell = value._live() if isinstance(value, Owner) else value if isinstance(value, Cell) else None
    if cell is None or type(cell.pointer) is not kind:
        raise TypeError(f"expected {kind.__name__[4:].title()}, not {type(value).__name__}")
    kept.append(cell)
    return cell.pointer


def _to_struct(kind: Any, value: Any) -> Any:
    if kind is raw.vxs_point or kind is raw.vxs_coord:
        x, y, z = value if kind is raw.vxs_point else (_to_whole(ctypes.c_int32, part) for part in value)
        return kind(x, y, z)
    if kind is raw.vxs_object or kind is raw.vxs_actor:
        generation, slot = divmod(operator.index(value), SLOTS)
        return kind(slot, _to_whole(ctypes.c_uint32, generation))
    if isinstance(value, kind):
        return value
    expected = _value_class(kind)
    if not expected or not isinstance(value, expected):
        raise TypeError(f"expected {(expected or kind).__name__}, not {type(value).__name__}")
    return fill(blank(kind), **vars(value))


def _to_c(kind: Any, value: Any, kept: list[object]) -> Any:
    if value is NULL:
        return None
    if kind is ctypes.c_double or kind is ctypes.c_float or kind is ctypes.c_bool:
        return kind(value).value
    if kind is ctypes.c_char_p or getattr(kind, "_type_", None) is ctypes.c_char:
        return _to_text(value)
    if issubclass(kind, ctypes.Structure):
        return _to_struct(kind, value)
    if kind is not ctypes.c_void_p and issubclass(kind, ctypes.c_void_p):
        return _to_handle(kind, value, kept)
    if issubclass(kind, ctypes.Array):
        items = array_of(getattr(kind, "_type_"), value)
        if len(items) > getattr(kind, "_length_"):
            raise ValueError(f"{len(items)} are too many")
        kept.append(items)
        return kind(*items)
    if issubclass(kind, ctypes._SimpleCData) and kind is not ctypes.c_void_p:
        return _to_whole(kind, value)
    if isinstance(value, _C_DATA):
        return value
    if issubclass(kind, ctypes._Pointer) and issubclass(getattr(kind, "_type_"), ctypes.Structure):
        return _to_struct(getattr(kind, "_type_"), value)
    raise TypeError(f"cannot be {type(value).__name__}")


def to_c(kind: Any, value: Any, name: str, kept: list[object]) -> Any:
    """`kept` gets all that must live for as long as the result is used."""
    try:
        converted = _to_c(kind, value, kept)
    except (TypeError, ValueError, OverflowError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{name}: {error}") from None
    kept.append(converted)
    return converted


def array_of(kind: Any, items: Any) -> Any:
    kept: list[object] = []
    converted = [to_c(kind, item, f"item {index}", kept) for index, item in enumerate(items)]
    array = (kind * len(converted))(*converted)
    array.kept = kept
    return array


def blank(kind: Any) -> Any:
    return kind(size=ctypes.sizeof(kind)) if kind._fields_[0][0] == "size" else kind()


def fill(struct: Any, /, **fields: Any) -> Any:
    """Sets the fields that are not None, and the counts of arrays."""
    kind: Any = type(struct)
    kept = vars(struct).setdefault("kept", [])
    for name, value in fields.items():
        field, count = _fields(kind).get(name), _count_field(kind, name)
        if field is None or name == "size":
            raise TypeError(f"{name} is no field of {type(struct).__name__}")
        if value is None:
            continue
        if count and issubclass(field, (ctypes.Array, ctypes._Pointer)):
            value = list(value)
            setattr(struct, count, len(value))
            field = field if issubclass(field, ctypes.Array) else field._type_ * len(value)
        converted = to_c(field, value, name, kept)
        points_at_one = issubclass(field, ctypes._Pointer) and isinstance(converted, ctypes.Structure)
        setattr(struct, name, ctypes.pointer(converted) if points_at_one else converted)
    return struct


def pack(kind: Any, /, **fields: Any) -> Any:
    return fill(blank(kind), **fields)


def to_point(point: Any) -> Point:
    return Point(point.x, point.y, point.z)


def to_id(id_: Any) -> int:
    return int(id_.generation * SLOTS + id_.slot)


def from_c(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if isinstance(value, (ctypes.Array, list)):
        return [from_c(item) for item in value]
    if isinstance(value, raw.vxs_point):
        return to_point(value)
    if isinstance(value, raw.vxs_coord):
        return Coord(value.x, value.y, value.z)
    if isinstance(value, (raw.vxs_object, raw.vxs_actor)):
        return to_id(value)
    return unpack(_value_class(cast(Any, type(value))), value) if isinstance(value, ctypes.Structure) else value


def unpack(kind: type[T], struct: Any) -> T:
    """Copies a struct, and all that it points at, into its dataclass."""
    read = {}
    for field in dataclasses.fields(kind):
        value, count = getattr(struct, field.name), _count_field(struct.__class__, field.name.rstrip("_"))
        if count and isinstance(value, (ctypes.Array, ctypes._Pointer)):
            value = value[: getattr(struct, count)]
        is_named = field.type is bool or isinstance(field.type, enum.EnumMeta)
        read[field.name] = field.type(value) if is_named else from_c(value)
    return kind(**read)
