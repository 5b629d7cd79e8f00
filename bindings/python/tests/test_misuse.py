"""No mistake of a script's may crash the process."""
import contextlib
import copy
import dataclasses
import gc
import random
import signal
import threading
import unittest

import voxspan as vxs
from support import CUBE, FACES, bake_yard, box, make_catalog

A, B = (-5, 0, -5), (5, 0, -5)
REFUSALS = TypeError, ValueError, IndexError, vxs.VoxspanError


def make_all():
    """Owners, and calls on them with sound arguments."""
    world, volume, prefab = bake_yard(), vxs.Volume(), vxs.Prefab([box((0, 0, 0), (1, 1, 1))])
    instance, graph, profile, catalog = vxs.Instance(world), vxs.Graph(world), vxs.Profile(world), make_catalog(world)
    instance.set_catalog(catalog)
    query, search, flier = vxs.Query(instance), vxs.Search(graph, instance), vxs.Flier(instance)
    builder, character = vxs.Builder(instance), vxs.Character(query, profile, A)
    crowd, tracker = vxs.Crowd(instance, [vxs.ActorKind(profile, graph)]), vxs.Tracker(query, profile, A)
    actor = crowd.add(A)
    zone = vxs.ObjectDef(vxs.Role.ZONE, min=(1, 0, 1), max=(2, 1, 2), zone=vxs.Zone("a"))
    calls = [
        (vxs.World.bake, [vxs.Mesh(CUBE, FACES)], [vxs.Material("a")]),
        (vxs.World.load, world.save()),
        (world.diff, world),
        (vxs.Query, instance),
        (vxs.Instance, instance),
        (vxs.Builder, instance),
        (vxs.Profile, world, vxs.Agent(), vxs.Abilities()),
        (vxs.Search, graph, instance),
        (vxs.Catalog, world, [vxs.PieceDef("a", [vxs.Mesh(CUBE, FACES)], sockets=[vxs.Socket("a")])]),
        (query.move, A, B, vxs.Agent()),
        (query.sweep, vxs.Probe(radius=1), A, B),
        (query.floors_below, [A]),
        (query.use, instance),
        (instance.add, vxs.ObjectDef(), prefab),
        (instance.add, zone),
        (instance.set_link, "a", 1),
        (instance.set_catalog, catalog),
        (instance.save, [prefab]),
        (instance.load, instance.save(), [prefab]),
        (search.nearest, A, [B]),
        (lambda cost: search.path(A, B, costs=[cost]), vxs.Cost("a", 2)),
        (flier.flight, A, (-5, 1, 5), vxs.Agent()),
        (builder.place, "wall", (5, 0, 5), 0),
        (builder.place_all, [vxs.Part("wall")], (5, 0, 8)),
        (character.step, B, vxs.Button.JUMP, [vxs.Body(B, 1, 1)]),
        (vxs.Crowd, instance, [vxs.ActorKind(profile, graph)]),
        (crowd.set, actor, vxs.ActorDef(costs=[vxs.Cost("a", 2)])),
        (crowd.send, actor, B),
        (crowd.push, actor, B, 1),
        (crowd.tick,),
        (crowd.get, actor),
        (tracker.claim, B, 1, 0),
        (volume.write_voxels, (0, 0, 0), (1, 1, 2), b"ab"),
        (volume.mesh, vxs.MeshStyle.DUAL),
    ]
    return [world, volume, prefab, instance, graph, profile, catalog, query, search, flier, builder, crowd], calls


def spoil(value, junk):
    """Each way to replace one part of a value, or all of it."""
    yield from junk
    if isinstance(value, (list, tuple)) and value:
        yield from ([part, *value[1:]] for part in spoil(value[0], junk))
    if dataclasses.is_dataclass(value):
        for name, field in vars(value).items():
            yield from (dataclasses.replace(value, **{name: part}) for part in spoil(field, junk[:5]))


class MisuseTest(unittest.TestCase):
    def test_closing_and_collecting_in_any_order(self):
        for seed in range(6):
            owners, calls = make_all()
            random.Random(seed).shuffle(owners)
            for owner in owners:
                owner.close()
                for function, *arguments in calls:
                    try:
                        function(*arguments)
                    except ValueError as error:
                        self.assertIn("is closed", str(error))
            cycle = [make_all()]
            cycle.append(cycle)
            del cycle
            gc.collect()

    def test_what_may_outlive_what(self):
        with bake_yard() as world, vxs.Graph(world) as graph:
            instance, search = vxs.Instance(world), vxs.Search(graph)
        query = vxs.Query(instance)
        search.use(instance)
        self.assertTrue(search.path(A, B))
        instance.close()
        for use in lambda: query.floor_below(A), lambda: search.path(A, B):
            self.assertRaisesRegex(ValueError, "Instance is closed", use)
        search.use(None)
        self.assertTrue(search.path(A, B))
        self.assertRaisesRegex(ValueError, "World is closed", vxs.Query, world)
        self.assertRaises(TypeError, copy.copy, query)

    def test_junk_in_each_argument(self):
        owners, calls = make_all()
        junk = [None, -1, float("nan"), "a\0", 2**32 - 1, 2**70, "abc", b"", [], object(), owners[1], vxs.Zone()]
        refused = 0
        for function, *arguments in calls:
            for index, argument in enumerate(arguments):
                for spoilt in spoil(argument, junk):
                    try:
                        function(*arguments[:index], spoilt, *arguments[index + 1 :])
                    except REFUSALS:
                        refused += 1
            function(*arguments)
        self.assertGreater(refused, 1000)

    def test_errors_name_the_mistake(self):
        self.assertRaisesRegex(TypeError, "cel", bake_yard, cel=1)
        self.assertRaisesRegex(ValueError, "region: -1 is out of range", bake_yard, region=-1)
        self.assertRaisesRegex(ValueError, "transform: expected 12", vxs.World.bake, [vxs.Mesh(CUBE, FACES, [1])])
        agent = vxs.Agent()
        agent.raduis = 1
        self.assertRaisesRegex(TypeError, "raduis", vxs.Graph, bake_yard(), agent)

    def test_an_error_in_a_callback_comes_out_of_the_call(self):
        self.assertRaises(ZeroDivisionError, bake_yard, progress=lambda fraction: 1 / 0)
        instance = vxs.Instance(bake_yard())
        instance.listen(lambda delta: 1 / 0)
        self.assertRaises(ZeroDivisionError, instance.add, vxs.ObjectDef(max=(1, 1, 1)))
        self.assertEqual(len(instance.ids), 1)
        instance.listen(lambda delta: instance.close())
        instance.remove(instance.ids[0])
        self.assertRaisesRegex(ValueError, "closed", instance.save)

    def test_a_callback_may_close_what_the_call_reads(self):
        world = bake_yard()
        graph = vxs.Graph(world, progress=lambda fraction: world.close())
        self.assertTrue(vxs.Search(graph).path(A, B))

    def test_ctrl_c_cancels_a_bake(self):
        heard, struck = [], threading.Event()

        def strike(*_):
            struck.set()
            raise KeyboardInterrupt

        def progress(fraction):
            heard.append(fraction)
            if len(heard) == 1:
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                struck.wait()

        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, strike))
        with self.assertRaises(KeyboardInterrupt):
            vxs.World.bake([box((0, 0, 0), (4000, 1, 4000))], progress=progress, threads=1)
        self.assertLess(heard[-1], 1)

    def test_interruptions_anywhere_lose_no_edit_and_leave_no_lock(self):
        world = bake_yard()
        instance, deltas, armed = vxs.Instance(world), [], []
        search = vxs.Search(vxs.Graph(world), instance)
        instance.listen(deltas.append)

        def strike(*_):
            if armed:
                armed.clear()
                raise KeyboardInterrupt

        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, strike))
        for turn in range(200):
            with contextlib.suppress(KeyboardInterrupt):
                armed.append(True)
                signal.setitimer(signal.ITIMER_REAL, 1e-5 * (turn + 1))
                instance.remove(instance.add(vxs.ObjectDef(min=(8, 0, 8), max=(9, 1, 9))))
                search.path(A, B)
                armed.clear()
        signal.setitimer(signal.ITIMER_REAL, 0)
        instance.add(vxs.ObjectDef(min=(8, 0, 8), max=(9, 1, 9)))
        self.assertTrue(search.path(A, B))
        self.assertEqual(len(deltas), instance.info.revision)

    def test_threads_share_one_search_while_it_is_edited_and_closed(self):
        world = bake_yard()
        instance = vxs.Instance(world)
        search, ends = vxs.Search(vxs.Graph(world), instance), []

        def ask():
            with contextlib.suppress(ValueError):
                while True:
                    ends.append(search.path(A, B).points[-1])

        threads = [threading.Thread(target=ask) for _ in range(3)]
        for thread in threads:
            thread.start()
        while len(ends) < 200:
            instance.remove(instance.add(vxs.ObjectDef(min=(0, 0, 0), max=(1, 3, 5))))
        search.close()
        for thread in threads:
            thread.join()
        self.assertEqual(len(set(ends)), 1)
