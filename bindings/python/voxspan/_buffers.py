"""Arrays of numbers, without a copy where they already are as C needs them."""
import array
import ctypes
from typing import Any, Iterator, Union

Numbers = Any  # A buffer, such as an array or numpy's, or sequences of numbers.
Data = Union[bytes, bytearray, memoryview]

_TYPES: dict[str, Any] = {
    "f": ctypes.c_float,
    "d": ctypes.c_double,
    "I": ctypes.c_uint32,
    "H": ctypes.c_uint16,
    "B": ctypes.c_uint8,
    "b": ctypes.c_int8,
}


def _address(view: memoryview) -> int:
    """ctypes tells the address only of a buffer that can be written."""
    record = (ctypes.c_void_p * 16)()  # Room for a Py_buffer, which starts with it.
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(view), record, 0)
    address = record[0]
    ctypes.pythonapi.PyBuffer_Release(record)
    return int(address or 0)


def _flatten(numbers: Any, depth: int = 0) -> Iterator[Any]:
    for item in numbers:
        if hasattr(item, "__len__") and depth < 2:
            yield from _flatten(item, depth + 1)
        else:
            yield item


def _borrow(numbers: Numbers, codes: str) -> Any:
    try:
        view = memoryview(numbers)
    except TypeError:
        return None
    code = view.format.lstrip("@=<")
    code = "I" if code in ("i", "l", "L") and view.itemsize == 4 else code  # C refuses what was negative.
    if len(code) != 1 or code not in codes or not view.c_contiguous or not view.nbytes:
        return None
    address = _address(view)
    if address % view.itemsize:
        return None
    borrowed = (_TYPES[code] * (view.nbytes // view.itemsize)).from_address(address)
    borrowed.view = view  # While it lives, the buffer cannot be resized or freed.
    return borrowed


def take(numbers: Numbers, codes: str, name: str, multiple: int = 1, copy: bool = False) -> Any:
    """A flat C array of one of the `array` module's type codes. A copy has the first."""
    taken = _borrow(numbers, codes)
    if taken is None:
        try:
            plain = numbers.tolist() if hasattr(numbers, "tolist") else numbers
            copied = array.array(codes[0], _flatten(plain))
        except (TypeError, OverflowError, NotImplementedError) as error:
            raise (ValueError if isinstance(error, OverflowError) else TypeError)(f"{name}: {error}") from None
        taken = (_TYPES[codes[0]] * len(copied)).from_buffer(copied)
    elif copy:
        taken = type(taken).from_buffer_copy(taken)
    if len(taken) % multiple:
        raise ValueError(f"{name}: {len(taken)} numbers are no multiple of {multiple}")
    return taken


def take_exactly(numbers: Numbers, code: str, name: str, count: int, copy: bool = False) -> Any:
    taken = take(numbers, code, name, copy=copy)
    if len(taken) != count:
        raise ValueError(f"{name}: expected {count} numbers, not {len(taken)}")
    return taken


def take_structs(numbers: Numbers, kind: Any, name: str) -> Any:
    """The same for structs that are all doubles."""
    width = ctypes.sizeof(kind) // 8
    doubles = take(numbers, "d", name, width)
    return (kind * (len(doubles) // width)).from_buffer(doubles)


def take_bytes(data: Data) -> tuple[Any, int]:
    view = memoryview(data)
    taken = take(view.cast("B") if view.c_contiguous and view.nbytes else view.tobytes(), "B", "data")
    return taken, len(taken)
