import array
import copy
import ctypes
import pathlib
import tempfile
import unittest

import voxspan as vxs
from support import CUBE, FACES, ROOT, bake_yard, box, make_catalog
from voxspan._buffers import take

try:
    import numpy
except ImportError:
    numpy = None

WEST, EAST = (-5, 0, -5), (5, 0, -5)
BLOCK = vxs.ObjectDef(min=(0, 0, 0), max=(1, 3, 10))  # The other half of the wall.


class Case(unittest.TestCase):
    def setUp(self):
        self.world = bake_yard()
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)


class WorldTest(Case):
    def test_bytes_and_files_give_the_same_world(self):
        self.world.write(self.folder / "院.vxs")
        self.assertEqual((self.folder / "院.vxs").read_bytes(), self.world.save())
        for world in vxs.World.open(self.folder / "院.vxs"), vxs.World.load(self.world.save(mappable=True)):
            self.assertEqual(world.info.hash, self.world.info.hash)

    def test_failures_have_a_status_and_name_the_cause(self):
        with self.assertRaisesRegex(vxs.VoxspanError, "missing.vxs") as caught:
            vxs.World.open(self.folder / "missing.vxs")
        self.assertEqual(caught.exception.status, vxs.Status.IO)
        with self.assertRaises(vxs.VoxspanError) as caught:
            vxs.World.load(self.world.save()[:-1])
        self.assertEqual(caught.exception.status, vxs.Status.CORRUPT)

    def test_a_scene_is_baked_and_checked(self):
        (self.folder / "floor.obj").write_text("v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")
        (self.folder / "scene.json").write_text("""{"meshes": [{"file": "floor.obj"}],
            "spawns": [{"name": "start", "at": [1, 0, 1]}], "points": {"far": [50, 0, 50]},
            "zones": [{"name": "lawn", "cells": [[0, 0, 4, 4]]}]}""")
        world = vxs.World.bake_file(self.folder / "scene.json", cell=0.5)
        self.assertEqual((world.info.cell, [mark.name for mark in world.landmarks]), (0.5, ["start", "far"]))
        self.assertEqual({fault.kind for fault in world.check()}, {vxs.FaultKind.NO_FLOOR, vxs.FaultKind.LEAK})
        self.assertEqual([fault.landmark for fault in world.check(open_edges=True)], [1])
        self.assertEqual(vxs.Query(world).zones((1, 0, 1)), [world.zones[0].zone])

    def test_a_diff_finds_the_wall(self):
        (difference,) = vxs.World.bake([box((-10, -1, -10), (10, 0, 10))]).diff(self.world)
        self.assertAlmostEqual(difference.max.y, 3)
        self.assertEqual(self.world.coarsen(2).info.cell, 0.5)

    def test_defaults_follow_the_frame(self):
        meshes = [box((-500, -500, -100), (500, 500, 0)), box((100, -500, 0), (500, 500, 40))]
        query = vxs.Query(vxs.World.bake(meshes, frame=vxs.Frame.UNREAL))
        self.assertTrue(query.move((0, 0, 0), (300, 0, 0), vxs.Agent(radius=40)).arrived)
        self.assertFalse(query.move((0, 0, 0), (300, 0, 0), vxs.Agent(climb=30)).arrived)

    def test_buffers_are_not_copied(self):
        floats = array.array("f", CUBE)
        self.assertEqual(ctypes.addressof(take(memoryview(floats).toreadonly(), "df", "")), floats.buffer_info()[0])
        baked = vxs.World.bake([vxs.Mesh(floats, array.array("H", FACES))])
        self.assertEqual(baked.info.hash, vxs.World.bake([vxs.Mesh(CUBE, FACES)]).info.hash)

    @unittest.skipUnless(numpy, "numpy is not installed")
    def test_any_numpy_array_gives_the_same_world(self):
        cube, faces = numpy.reshape(CUBE, (8, 3)), numpy.reshape(FACES, (12, 3))
        for given, codes in (cube.astype("f4"), "df"), (cube.astype("f8"), "df"), (faces.astype("i4"), "I"):
            self.assertEqual(ctypes.addressof(take(given, codes, "")), given.ctypes.data)
        expected = vxs.World.bake([vxs.Mesh(CUBE, FACES)]).info.hash
        for positions in cube, cube.astype(">f4"), cube.astype("f2"), numpy.asfortranarray(cube, "f4"):
            self.assertEqual(vxs.World.bake([vxs.Mesh(positions, faces)]).info.hash, expected)


class QueryTest(Case):
    def test_answers(self):
        query = vxs.Query(self.world)
        self.assertIsNone(query.floor_below((50, 0, 50)))
        self.assertEqual(query.floors_below([(0.5, 9, -5), (50, 0, 50)]), [query.floor_below((0.5, 9, -5)), None])
        self.assertEqual(query.ray((-5, 1, -5), (5, 1, -5)).normal, (-1, 0, 0))
        self.assertEqual(query.sights([(-5, 1, z, 5, 1, z) for z in (-5, 5)]), [False, True])
        self.assertTrue(query.sight((-5, 4, -5), (5, 4, -5)))
        self.assertEqual(query.column(WEST)[-1].top, 0)
        self.assertLess(query.nearest_floor((0.1, 0, -5), 2).point.x, 0)
        self.assertNotEqual(query.explain_move(WEST, EAST).cause, vxs.Cause.NONE)
        self.assertAlmostEqual(query.sweep(vxs.Probe(radius=1), (-5, 2, -5), (5, 2, -5)).point.x, -1, delta=0.26)
        self.assertEqual(query.material(0).name, "default")
        with self.assertRaisesRegex(vxs.VoxspanError, "NaN|number"):
            query.floor_below((float("nan"), 0, 0))

    def test_a_character_follows_a_path_and_rolls_back(self):
        character = vxs.Character(vxs.Query(self.world), vxs.Profile(self.world), WEST)
        before = copy.copy(character)
        path = vxs.Search(vxs.Graph(self.world)).path(WEST, EAST)
        ticks = list(character.follow(path))
        self.assertAlmostEqual(character.footing.floor.x, 5, delta=0.1)
        self.assertEqual(list(before.follow(path)), ticks)
        self.assertEqual(bytes(before), bytes(character))
        character.push((0, 5, 0))
        self.assertGreater(character.step().point.y, 0)
        self.assertEqual(character.mode, vxs.Mode.FALLING)


class InstanceTest(Case):
    def test_paths_and_flights_see_edits(self):
        instance = vxs.Instance(self.world)
        search, flier = vxs.Search(vxs.Graph(self.world), instance), vxs.Flier(instance)
        self.assertEqual(search.nearest(WEST, [EAST, (-5, 0, 5)]).goal, 1)
        self.assertEqual(len(search.draw_points(WEST, 3, 5)), 5)
        block = instance.add(BLOCK)
        self.assertEqual(search.path(WEST, EAST).status, vxs.Status.UNREACHABLE)
        self.assertEqual(search.path(WEST, EAST, flags=vxs.PathFlag.PARTIAL).status, vxs.Status.PARTIAL)
        self.assertGreaterEqual(max(point.y for point in flier.flight(WEST, EAST).points), 3)
        self.assertFalse(flier.flight(WEST, EAST, bottom=0, top=3))
        instance.add(vxs.ObjectDef(vxs.Role.LINK, link=vxs.Link("ladder", (-2, 0, -5), (3, 0, -5))))
        path = search.path(WEST, EAST)
        self.assertIn(vxs.Leg("ladder", vxs.LegKind.LINK), path.legs)
        character = vxs.Character(vxs.Query(instance), vxs.Profile(self.world), WEST)
        self.assertAlmostEqual(list(character.follow(path))[-1].point.x, 5, delta=0.1)
        self.assertFalse(search.reaches(WEST, EAST, costs=[vxs.Cost("ladder", float("inf"), vxs.CostKind.LINK)]))
        instance.set_link("ladder", vxs.GATE_SHUT)
        instance.switch(block, False)
        self.assertEqual({leg.kind for leg in search.path(WEST, EAST).legs}, {vxs.LegKind.WALK})

    def test_deltas_and_saves_keep_copies_in_step(self):
        server, client, late = (vxs.Instance(self.world) for _ in range(3))
        crate, deltas = vxs.Prefab([box((0, 0, 0), (1, 1, 1))]), []
        server.listen(deltas.append)
        block, gate = server.add_all([BLOCK, vxs.ObjectDef(vxs.Role.GATE, min=(3, 0, 3), max=(4, 2, 4))])
        server.move(server.add(vxs.ObjectDef(), crate), (5, 0, 5), 30)
        server.set_gate(gate, vxs.GATE_OPEN)
        server.remove(block)
        with self.assertRaises(vxs.VoxspanError) as caught:
            client.apply(deltas[1], [crate])
        self.assertEqual(caught.exception.status, vxs.Status.OUT_OF_STEP)
        for delta in deltas:
            client.apply(delta, [crate])
        self.assertTrue(late.load(server.save()))
        for other in client, late, vxs.Instance(server):
            self.assertEqual((other.info.hash, other.ids), (server.info.hash, server.ids))
        self.assertEqual((client.get(block), client.get(gate).open_to), (None, vxs.GATE_OPEN))

    def test_building(self):
        instance, deltas = vxs.Instance(self.world), []
        instance.set_catalog(vxs.Catalog.load(self.world, make_catalog(self.world).save()))
        instance.listen(deltas.append)
        builder = vxs.Builder(instance, owner=2**64 - 1)
        wall = builder.place("wall", (5, 0, 5)).piece
        refused = builder.place("wall", (5, 0, 5), 90)
        self.assertEqual((refused.refusal, refused.with_, wall.owner), (vxs.Refusal.OVERLAP, [wall.id], 2**64 - 1))
        builder.move(wall.id, (5, 0, 7))
        self.assertEqual(builder.pick((5, 1, 0), (5, 1, 9)).piece.id, wall.id)
        self.assertEqual([change.piece.type for change in builder.break_(wall.id).changes], ["wall", "rubble"])
        builder.undo()
        builder.remove(builder.redo().changes[-1].piece.id)
        builder.place_all([vxs.Part("wall"), vxs.Part("wall", (0, 0, 2))], (-5, 0, 5))
        self.assertEqual((instance.info.objects, len(deltas)), (2, 7))
        self.assertIn("doorway", vxs.Catalog.open(self.world, ROOT / "build/kit/catalog.json").names)


class ActorTest(Case):
    def make_crowd(self, source):
        with vxs.Profile(self.world) as profile, vxs.Graph(self.world, profile) as graph:
            return vxs.Crowd(source, [vxs.ActorKind(profile, graph), vxs.ActorKind(profile)])

    def hear(self, crowd, ticks):
        return [(event.actor, event.data, event.news) for _ in range(ticks) for event in crowd.tick() if event.news]

    def test_an_actor_walks_round_the_wall(self):
        crowd = self.make_crowd(self.world)
        walker, idler = crowd.add(WEST, vxs.ActorDef(data=2**64 - 1)), crowd.add((8, 0, 8), vxs.ActorDef(kind=1))
        crowd.send(walker, EAST)
        self.assertEqual((crowd.ids, crowd.info.planning), ([walker, idler], 1))
        self.assertEqual(self.hear(crowd, 1), [(walker, 2**64 - 1, vxs.News.PLANNED)])
        self.assertGreater(max(point.z for point in crowd.get(walker).path.points), 0)
        self.assertEqual(self.hear(crowd, 150), [(walker, 2**64 - 1, vxs.News.ARRIVED)])
        self.assertEqual(crowd.get(walker).state, vxs.ActorState.ARRIVED)
        self.assertAlmostEqual(crowd.get(walker).at.x, 5, delta=0.3)
        self.assertRaises(vxs.VoxspanError, crowd.send, idler, WEST)
        crowd.remove(walker)
        self.assertRaisesRegex(vxs.VoxspanError, "was removed", crowd.get, walker)

    def test_orders(self):
        crowd = self.make_crowd(self.world)
        actor = crowd.add(WEST)
        crowd.set(actor, vxs.ActorDef(speed=1))
        crowd.place(actor, (-5, 0, 5))
        crowd.drive(actor, (9, 0, 0))
        self.hear(crowd, 20)
        self.assertAlmostEqual(crowd.get(actor).at.x, -4, delta=0.1)
        crowd.stop(actor)
        crowd.push(actor, (0, 5, 0))
        crowd.tick()
        self.assertEqual((crowd.get(actor).state, crowd.get(actor).at.y > 0), (vxs.ActorState.IDLE, True))

    def test_a_crowd_sees_edits_and_takes_the_options_of_paths(self):
        instance = vxs.Instance(self.world)
        crowd = self.make_crowd(instance)
        instance.add(BLOCK)
        instance.add(vxs.ObjectDef(vxs.Role.LINK, link=vxs.Link("ladder", (-2, 0, -5), (3, 0, -5))))
        no_ladders = vxs.ActorDef(costs=[vxs.Cost("ladder", float("inf"), vxs.CostKind.LINK)])
        climber, dog = crowd.add(WEST), crowd.add((-5, 0, 5), no_ladders)
        for actor in climber, dog:
            crowd.send(actor, EAST)
        self.hear(crowd, 40)
        self.assertEqual(crowd.get(dog).path.status, vxs.Status.UNREACHABLE)
        self.assertEqual(crowd.get(climber).state, vxs.ActorState.AT_LINK)
        crowd.cross(climber)
        self.assertIn((climber, 0, vxs.News.ARRIVED), self.hear(crowd, 40))
        instance.close()
        self.assertRaisesRegex(ValueError, "Instance is closed", crowd.tick)

    def test_steps_pass_as_claims_and_cheats_do_not(self):
        query, profile = vxs.Query(self.world), vxs.Profile(self.world)
        character, tracker = vxs.Character(query, profile, WEST), vxs.Tracker(query, profile, WEST)
        for _ in range(30):
            point = character.step((5, 0, 0), vxs.Button.JUMP).point
            self.assertEqual(tracker.claim(point, 1).verdict, vxs.Verdict.ACCEPTED)
        tracker.place((-0.5, 0, -5))
        ruling = copy.copy(tracker).claim((1.5, 0, -5), 10)
        self.assertEqual((ruling.verdict, ruling.point.x < 0), (vxs.Verdict.BLOCKED, True))
        self.assertEqual(copy.copy(tracker).claim((-1.5, 0, -5), 1).verdict, vxs.Verdict.TOO_FAST)
        self.assertEqual(copy.copy(tracker).claim((-1.5, 0, -5), 1, 1).verdict, vxs.Verdict.ACCEPTED)
        tracker.push((-30, 0, 0), 5)
        self.assertEqual(tracker.claim((-1.5, 0, -5), 1).verdict, vxs.Verdict.ACCEPTED)
        self.assertRaises(vxs.VoxspanError, tracker.claim, WEST, 0)


class VolumeTest(Case):
    def test_voxels_come_back_as_written(self):
        volume, voxels = vxs.Volume(), bytes(range(24))
        volume.write_voxels((0, 0, 0), (2, 3, 4), voxels)
        before = volume.copy()
        volume.write(self.folder / "a.vox")
        for other in vxs.Volume.open(self.folder / "a.vox"), vxs.Volume.load(volume.save()):
            self.assertEqual(other.read_voxels((0, 0, 0), (2, 3, 4)), voxels)
        volume.brush(vxs.BrushShape.BOX, (0, 0, 0), (9, 9, 9), op=vxs.BrushOp.CARVE)
        self.assertEqual((volume.info.voxels, before.ray((1.5, 9, 0.5), (1.5, 0, 0.5)).material), (0, 5))

    def test_a_cube_is_meshed_exported_and_baked(self):
        volume = vxs.Volume.voxelize([box((0, 0, 0), (1, 1, 1))], resolution=4)
        (chunk,) = volume.mesh()
        self.assertEqual((len(chunk.indices), set(chunk.positions), set(chunk.normals)), (36, {0, 4}, {-127, 0, 127}))
        self.assertEqual(volume.export(self.folder / "a.obj").triangles, 12)
        self.assertEqual(vxs.Volume.voxelize_file(self.folder / "a.obj", resolution=2).info.voxels, 8)
        self.assertAlmostEqual(volume.bake(voxel=0.5).info.max.y, 2)
        self.assertNotEqual(vxs.Volume.tree(seed=1).info.hash, vxs.Volume.tree(seed=2).info.hash)

    def test_a_planet_keeps_its_description_and_edits(self):
        definition = vxs.describe_planet(vxs.generate_system(7), 0)
        definition.features.caves = 0
        planet, other = vxs.Planet(definition), vxs.Planet(definition)
        self.assertEqual(planet.definition, definition)
        spot = planet.find_ground(planet.locate(20, 35))
        planet.edit_ground(spot, radius=3)
        other.apply(planet.save_edits())
        planet.write(self.folder / "a.vxp")
        for same in other, vxs.Planet.load(planet.save()), vxs.Planet.open(self.folder / "a.vxp"):
            self.assertEqual(same.info.hash, planet.info.hash)
        self.assertIsNotNone(vxs.Query(planet.bake(spot, 8)).floor_below((0, 2000, 0)))
        with self.assertRaisesRegex(vxs.VoxspanError, "glb"):
            planet.export(self.folder / "a.txt", spot)
