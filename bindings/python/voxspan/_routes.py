from dataclasses import dataclass
from typing import Optional

from ._points import Point
from .enums import Status
from .values import Leg


@dataclass
class Path:
    """A walk or a flight. It is true if it has points; else `status` is UNREACHABLE or NO_FLOOR, for `reason`."""

    status: Status
    points: list[Point]
    legs: list[Leg]  # From each point of a walk to the next.
    length: float
    reason: Optional[str]
    goal: int = 0  # Which of several it leads to.

    def __bool__(self) -> bool:
        return bool(self.points)
