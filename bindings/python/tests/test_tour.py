"""tests/digest/tour_test.c, call for call."""
import re
import struct
import unittest

import voxspan as vxs
from support import CUBE, FACES, ROOT

BLOCKS, ROUNDS = 40, 200


class Tour:
    def __init__(self):
        self.state, self.hash = 1, 0

    def draw(self, low, width):
        self.state = self.state * 48271 % 2147483647
        return low + self.state % (64 * width) / 64

    def draw_point(self, y):
        return self.draw(-19, 38), y, self.draw(-19, 38)

    def mix(self, value):
        self.hash = (self.hash ^ value) * 0x9E3779B97F4A7C15 % 2**64
        self.hash ^= self.hash >> 32

    def mix_point(self, point):
        for bits in struct.unpack("3Q", struct.pack("3d", *point)):
            self.mix(bits)

    def bake(self):
        transforms = [[40, 0, 0, -20, 0, 1, 0, -1, 0, 0, 40, -20]]
        for _ in range(BLOCKS):
            (x, _, z), shear, height = self.draw_point(0), self.draw(-2, 4), self.draw(0.25, 3)
            transforms.append([3, 0, shear, x, 0, height, 0, 0, 0, 0, 2, z])
        self.world = vxs.World.bake([vxs.Mesh(CUBE, FACES, transform) for transform in transforms])
        self.mix(self.world.info.hash)

    def queries(self):
        query = vxs.Query(self.world)
        for _ in range(ROUNDS):
            start, end = self.draw_point(5), self.draw_point(0.5)
            floor, hit = query.floor_below(start), query.ray(start, end) or vxs.Hit()
            move = query.move(floor.point, end)
            self.mix_point(floor.point)
            for flag, point in (hit.hit, hit.point), (move.arrived, move.point):
                self.mix(flag)
                self.mix_point(point)

    def controller(self):
        character = vxs.Character(vxs.Query(self.world), vxs.Profile(self.world), (0, 5, 0))
        for turn in range(ROUNDS):
            if turn % 10 == 0:
                wish = self.draw_point(0)
            tick = character.step(wish, vxs.Button(0) if turn % 25 else vxs.Button.JUMP)
            self.mix_point(tick.point)
            self.mix(int(tick.events))

    def paths(self):
        search = vxs.Search(vxs.Graph(self.world))
        for _ in range(ROUNDS):
            path = search.path(self.draw_point(0), self.draw_point(0))
            self.mix(path.status)
            for point in path.points:
                self.mix_point(point)

    def building(self):
        wall = vxs.Mesh(CUBE, FACES, [4, 0, 0, -2, 0, 3, 0, 0, 0, 0, 0.25, 0])
        instance = vxs.Instance(self.world)
        instance.set_catalog(vxs.Catalog(self.world, [vxs.PieceDef("wall", [wall])]))
        builder = vxs.Builder(instance)
        for turn in range(BLOCKS):
            self.mix(builder.place("wall", self.draw_point(0), 15 * turn).refusal)
            self.mix(instance.info.hash)

    def meshes(self):
        volume = vxs.Volume()
        for turn in range(6):
            op = vxs.BrushOp.CARVE if turn % 3 == 2 else vxs.BrushOp.ADD
            volume.brush(vxs.BrushShape.BALL, self.draw_point(3), op=op, radius=9, smooth=True)
        self.mix(volume.info.hash)
        for chunk in volume.mesh(vxs.MeshStyle.CUBES) + volume.mesh(vxs.MeshStyle.DUAL):
            for index in chunk.indices:
                self.mix_point(chunk.positions[3 * index : 3 * index + 3])

    def planets(self):
        planet = vxs.Planet(vxs.describe_planet(vxs.generate_system(7), 0))
        for turn in range(10):
            above = planet.locate(7 * turn, 30 * turn)
            planet.edit_ground(planet.find_ground(above), radius=3)
            self.mix_point(planet.find_ground(above))
        self.mix(planet.info.hash)


class TourTest(unittest.TestCase):
    def test_reaches_the_pinned_hashes(self):
        pinned = dict(re.findall(r'"(\w+) (\w+)"', (ROOT / "tests/digest/tour.inc").read_text()))
        tour, reached = Tour(), {}
        for stop in "bake", "queries", "controller", "paths", "building", "meshes", "planets":
            tour.hash = 0
            getattr(tour, stop)()
            reached[stop] = f"{tour.hash:016x}"
        self.assertEqual(reached, pinned)
