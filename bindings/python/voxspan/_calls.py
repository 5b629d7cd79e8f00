"""Calls into C: statuses, callbacks and interruptions."""
import _thread
import ctypes
import threading
from typing import Any, Callable, Optional, TypeVar

from . import raw
from ._convert import from_c, pack, to_c
from ._enums import Status
from ._library import HOST, vxs_status
from ._owner import Owner, exclusive, refuse_reentry

T = TypeVar("T")
Progress = Optional[Callable[[float], object]]

_Report = type(raw.vxs_progress().report)


class VoxspanError(Exception):
    """The library refused a call, and changed nothing."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[1])


def call(function: Any, *arguments: Any, allow: tuple[Status, ...] = (), cause: Callable[[], Any] = bytes) -> Any:
    """Checks and converts the arguments, adds the `vxs_error`, and raises for any status that is not allowed."""
    kept: list[object] = []
    converted = [to_c(kind, value, name, kept) for (name, kind), value in zip(function.parameters, arguments)]
    errors = [raw.vxs_error()] if len(arguments) < len(function.parameters) else []
    result = function(*converted, *errors)
    if function.restype is vxs_status and result != Status.OK and result not in allow:
        message = errors[0].message if errors else cause()
        raise VoxspanError(Status(result), from_c(message or raw.vxs_status_name(result)))
    return result


def collect(kind: Any, ask: Callable[[Any, int, Any], object]) -> list[Any]:
    """For calls that write up to a capacity, and say the full number."""
    capacity, count = 64, ctypes.c_uint32()
    while True:
        items = (kind * capacity)()
        ask(items, capacity, count)
        if count.value <= capacity:
            return [from_c(item) for item in items[: count.value]]
        capacity = count.value


def shelter(work: Callable[[], T], cancel: Callable[[], object] = lambda: None) -> T:
    """Runs a call that has callbacks off the main thread. There Ctrl-C could strike in one, where ctypes drops it."""
    refuse_reentry()
    if threading.get_ident() != threading.main_thread().ident:
        return work()
    results: list[T] = []
    failures: list[BaseException] = []
    # Bare threads and locks, since an interruption can break those that are written in Python.
    started: list[int] = []
    running = threading.Lock()
    running.acquire()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as failure:
            failures.append(failure)
        running.release()

    try:
        started.extend(map(_thread.start_new_thread, [run], [()]))  # Nothing can strike between the two.
        while not running.acquire(timeout=0.1):  # A signal that comes just before a wait does not end it.
            pass
    except BaseException as failure:
        if isinstance(failure, RuntimeError) and not started:  # No thread starts once Python is exiting.
            return work()
        cancel()
        if started and not results and not failures:
            running.acquire()
        raise
    if failures:
        raise failures.pop()
    return results.pop()


class Listening:
    """A callback that keeps its exception from C, and returns False from then on."""

    def __init__(self, kind: Any, hear: Callable[..., object]) -> None:
        failures: list[BaseException] = []

        def guarded(_: object, *arguments: object) -> bool:
            try:
                if not failures:
                    hear(*arguments)
            except BaseException as failure:
                failures.append(failure)
            return not failures

        self.failures = failures
        self.pointer = kind(guarded)

    def run(self, work: Callable[[], Any]) -> Any:
        try:
            result = shelter(work, lambda: self.failures.append(KeyboardInterrupt()))
        except VoxspanError:
            if not self.failures:
                raise
        if self.failures:
            raise self.failures.pop(0)
        return result


def save(function: Any, *arguments: object, locked: bool = True) -> bytes:
    """For calls that end with a `vxs_writer`."""
    parts: list[bytes] = []
    writer = Listening(raw.vxs_writer, lambda address, size: parts.append(ctypes.string_at(address, size)))
    write = exclusive(call) if locked else call
    writer.run(lambda: write(function, *arguments, writer.pointer, ctypes.c_void_p()))
    return b"".join(parts)


class _Pool(Owner):
    def __init__(self, threads: int) -> None:
        call(raw.vxs_pool_create, threads, self._open(raw.vxs_pool_destroy))


def make_runtime(threads: int) -> Any:
    """Its threads end with it. Without the host library there is only the caller's."""
    if threads == 1 or isinstance(HOST, OSError):
        return pack(raw.vxs_runtime)
    pool = _Pool(threads)
    runtime = pack(raw.vxs_runtime, jobs=call(raw.vxs_pool_get_jobs, pool))
    runtime.kept.append(pool)
    return runtime


def run_long(work: Callable[[Any], Any], threads: int, progress: Progress) -> Any:
    """For calls that read only what never changes. They take no lock, and Ctrl-C or `progress` can cancel them."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress: cannot be {type(progress).__name__}")
    report = Listening(_Report, progress or (lambda fraction: None))
    runtime = make_runtime(threads)
    runtime.progress.report = report.pointer
    return report.run(lambda: work(runtime))
