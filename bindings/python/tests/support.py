import pathlib

from voxspan import Catalog, Mesh, PieceDef, World

ROOT = pathlib.Path(__file__).resolve().parents[3]
CUBE = [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0]
FACES = [0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7]


def box(low, high, **options):
    (x, y, z), (width, height, depth) = low, (b - a for a, b in zip(low, high))
    return Mesh(CUBE, FACES, [[width, 0, 0, x], [0, height, 0, y], [0, 0, depth, z]], **options)


def bake_yard(**options):
    """A floor at 0, with a wall across half of it at x = 0."""
    return World.bake([box((-10, -1, -10), (10, 0, 10)), box((0, 0, -10), (1, 3, 0))], **options)


def make_catalog(world):
    wall = PieceDef("wall", [box((-2, 0, 0), (2, 3, 0.25))], broken="rubble")
    return Catalog(world, [wall, PieceDef("rubble", [box((-1, 0, 0), (1, 0.2, 0.25))])])
