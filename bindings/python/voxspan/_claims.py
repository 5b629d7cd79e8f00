from typing import Any

from . import raw
from ._calls import call
from ._character import Profile
from ._convert import unpack
from ._owner import exclusive, expect
from ._points import Vector
from ._query import Query
from ._values import Ruling


class Tracker:
    """What a server knows of a client that moves itself. Its `query` and `profile` may be replaced between claims."""

    def __init__(self, query: Query, profile: Profile, at: Vector) -> None:
        self.query, self.profile = query, profile
        self._state = raw.vxs_tracker()
        self.place(at)

    def __copy__(self) -> "Tracker":
        copy = Tracker.__new__(Tracker)
        vars(copy).update(vars(self), _state=raw.vxs_tracker.from_buffer_copy(self._state))
        return copy

    def _ask(self, function: Any, *arguments: object) -> None:
        expect(Query, self.query)._ask(function, self.profile, *arguments)

    @exclusive
    def place(self, at: Vector) -> None:
        self._ask(raw.vxs_tracker_place, at, self._state)

    @exclusive
    def push(self, velocity: Vector, ticks: int = 0) -> None:
        """Allows what `Character.push` does."""
        call(raw.vxs_tracker_push, self.profile, self._state, call(raw.vxs_impulse_make, self.profile, velocity, ticks))

    @exclusive
    def claim(self, at: Vector, ticks: int, tolerance: float = 0) -> Ruling:
        """Rules on a claim to have come to `at` in so many ticks, and moves to the ruling's point."""
        ruling = raw.vxs_ruling()
        self._ask(raw.vxs_claim_check, self._state, at, ticks, tolerance, ruling)
        return unpack(Ruling, ruling)
