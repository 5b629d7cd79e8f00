"""Who frees what, and the lock round all that can change."""
import functools
import os
import sys
import threading
from typing import Any, Callable, NoReturn, Optional, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])
Self = TypeVar("Self", bound="Owner")

LOCK: Any = threading.RLock()
_in_use: list["Cell"] = []  # By the lock's holder, who may read results in them after another thread closes them.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK._at_fork_reinit)


def refuse_reentry() -> None:
    if LOCK._is_owned():
        raise RuntimeError("voxspan was called in the middle of another of its calls, as by a signal's handler")


def exclusive(method: Method) -> Method:
    """For whatever reads or changes a thing that can change, since ctypes lets other threads run during a call."""

    @functools.wraps(method)
    def locked(*arguments: Any, **options: Any) -> Any:
        refuse_reentry()
        with LOCK:
            try:
                return method(*arguments, **options)
            finally:
                _in_use.clear()

    return cast(Method, locked)


class Cell:
    """One C object. Its owner, its dependants and each call in progress refer to it, and the last to go frees it."""

    def __init__(self, name: str, destroy: Any) -> None:
        self.name = name
        self.destroy = destroy
        self.pointer = destroy.argtypes[0]()
        self.needs: tuple[Cell, ...] = ()
        self.kept: object = None  # What the C object points at.
        self.closed = False

    def check(self) -> None:
        if self.closed or not self.pointer:
            raise ValueError(f"the {self.name} is closed")
        for need in self.needs:
            need.check()

    # At exit the globals may be gone, and a frozen thread may have the lock.
    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        self.closed = True
        if getattr(self, "pointer", None) and not is_finalizing():
            with LOCK:
                self.destroy(self.pointer)


class Owner:
    """Something to close, by `with` or by hand and in any order. Else it is freed when it is collected."""

    _cell: Optional[Cell] = None

    def _open(self, destroy: Any, *needs: "Owner") -> Any:
        """Returns where a C call is to put the new object, so that no interruption can lose it."""
        if self._cell:
            raise TypeError(f"a {type(self).__name__} is made only once")
        cell = Cell(type(self).__name__, destroy)
        cell.needs = tuple(need._live() for need in needs)
        self._cell = cell
        return cell.pointer

    def _live(self) -> Cell:
        cell = self._cell
        if cell is None:
            raise ValueError(f"the {type(self).__name__} is closed")
        cell.check()
        if LOCK._is_owned():
            _in_use.append(cell)
        return cell

    def close(self) -> None:
        cell, self._cell = self._cell, None
        if cell:
            cell.closed = True

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied so")


def expect(kind: type[Self], value: object) -> Self:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value
