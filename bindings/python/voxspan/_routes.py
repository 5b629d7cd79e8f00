from dataclasses import dataclass
from typing import Any, Optional

from ._convert import from_c
from ._enums import Status
from ._points import Point
from ._values import Leg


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


def read_path(status: int, path: Any) -> Path:
    points, legs = from_c(path.points[: path.count]), from_c(path.legs[: max(path.count - 1, 0)])
    return Path(Status(status), points, legs, path.length, from_c(path.reason), path.goal)
