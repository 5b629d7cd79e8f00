from typing import NamedTuple, Sequence

Vector = Sequence[float]  # Any three numbers.


class Point(NamedTuple):
    """A position or a direction, in the world's frame."""

    x: float
    y: float
    z: float


class Coord(NamedTuple):
    """A voxel."""

    x: int
    y: int
    z: int
