using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Voxspan;
using static Check;
using static Yard;

static class WorldTests
{
    public static void AWorldKeepsItsSceneThroughAFile()
    {
        World world = World.Load(Saved(stream => Bake().Save(stream)));
        Equal(Bake().Info.Hash, world.Info.Hash);
        Equal("草地", world.GetMaterial(0).Name);
        Equal<ushort>(2, world.GetMaterial(0).Flags);
        Equal(null, world.GetMaterial(1).Name);
        Equal(7UL, world.GetZone(0).Zone.Data);
        Equal(Tower, world.GetLink(0).To);
        That(world.GetLandmark(0).IsSpawn, "the landmark is a spawn");
    }

    public static void AHeightmapHasItsRowsAlongX()
    {
        var terrain = new Heightmap { Samples = new ushort[,] { { 0, 0, 0 }, { 65535, 65535, 65535 } }, Highest = 2 };
        terrain.SpacingX = terrain.SpacingZ = 10;
        var query = new Query(World.Bake(new SceneDef { Heightmaps = new[] { terrain } }));
        Near(1, query.FindFloorBelow(new Point(15, 9, 5)).Point.Y, 0.1);
        Equal(Status.NoFloor, query.FindFloorBelow(new Point(5, 9, 15)).Status);
    }

    public static void ThreadsAndProgressChangeNoResult()
    {
        var heard = new List<double>();
        Equal(Bake().Info.Hash, World.Bake(Scene(), new RunOptions { Threads = 3, Progress = heard.Add }).Info.Hash);
        That(heard.Count > 0 && heard.SequenceEqual(heard.OrderBy(fraction => fraction)), "progress rises");
        Throws<OperationCanceledException>(() =>
            World.Bake(Scene(), new RunOptions { Cancellation = new CancellationToken(true) }));
    }

    public static void ACallbacksExceptionReachesTheCaller()
    {
        Throws<FormatException>(() =>
            World.Bake(Scene(), new RunOptions { Threads = 2, Progress = _ => { throw new FormatException(); } }));
        Throws<NotSupportedException>(() => Bake().Save(new MemoryStream(new byte[8])));
        Throws<FormatException>(() => Volume.FromTree().Mesh(_ => { throw new FormatException(); }));
    }

    public static void FailuresNameTheirCause()
    {
        var query = new Query(Bake());
        Equal(Status.Corrupt, Throws<VoxspanException>(() => World.Load(new byte[0])).Status);
        Fails(Status.Invalid, "number", () => query.FindFloorBelow(new Point(double.NaN, 0, 0)));
        Fails(Status.Invalid, "height", () => new Graph(Bake(), new Agent()));
        TriangleMesh broken = Box(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);
        broken.Name = "屋顶";
        broken.Indices = new[] { 0, 1, -1 };
        Fails(Status.Invalid, "屋顶", () => World.Bake(Of(broken)));
    }

    public static void ShortArraysAndNullsAreRefusedBeforeC()
    {
        var query = new Query(Bake());
        Throws<ArgumentException>(() => World.Bake(Of(Box(1, 2, 3))));
        Throws<ArgumentException>(() => World.Bake(Of(new TriangleMesh { Positions = new float[12] })));
        Throws<ArgumentException>(() =>
            World.Bake(new SceneDef { Geometry = Scene().Geometry, Usages = new Usage[1] }));
        Throws<ArgumentException>(() => query.FindFloorsBelow(new Point[4], 4, new Floor[3]));
        Throws<ArgumentException>(() => query.CastRays(new Segment[4], -1, new Hit[4]));
        Throws<ArgumentException>(() => new Volume().Read(new Extent(new Coord(), new Coord(2, 2, 2)), new byte[7]));
        Throws<ArgumentException>(() => new Instance(Bake()).SetLink("lad\0der", 0));
        Throws<ArgumentNullException>(() => new Query(null));
        Throws<ArgumentNullException>(() => query.Use((Instance) null));
        Throws<ArgumentNullException>(() => World.Load(null));
        Throws<ArgumentOutOfRangeException>(() => new Character().Velocity[3].ToString());
    }

    public static void QueriesAnswer()
    {
        var query = new Query(Bake());
        Equal(Status.NoFloor, query.FindFloorBelow(new Point(50, 0, 0)).Status);
        Near(0, query.FindNearestFloor(new Point(21, 0, 0), 3).Point.Y);
        Equal(Status.NoFloor, query.CheckMove(new Point(50, 0, 0), East).Status);
        Near(6, query.GetColumn(Tower).Last().Top);
        Equal(0, query.GetColumn(new Point(50, 0, 0)).Count);
        Equal("market", query.FindZones(West).Single().Name);
        That(!query.CanSee(West + Up, East + Up) && query.CanSee(West + Up * 5, East + Up * 5), "the wall hides");
        Equal(Layer.Ground, query.CastRay(West + Up, East + Up).Layer);
        var ball = new Probe { Radius = 0.5 };
        Near(4.5, query.Sweep(ball, West + Up, East + Up).Distance, 0.26);
        That(query.Overlaps(ball, West) && !query.Overlaps(ball, West + Up), "the ball overlaps only the floor");

        var boxes = new List<Box>();
        query.FindBoxes(new BoxOptions { Min = new Point(-30, -9, -30), Max = new Point(30, 9, 30) }, boxes);
        Near(6, boxes.Max(box => box.Max.Y));
    }

    public static void BatchesAgreeWithSingleCalls()
    {
        var query = new Query(Bake());
        var random = new Random(1);
        Point[] points =
            Enumerable.Range(0, 64).Select(_ => new Point(random.Next(-25, 25), 1, random.Next(-25, 25))).ToArray();
        Segment[] segments = points.Select(point => new Segment(point, East + Up)).ToArray();
        var floors = new Floor[64];
        var hits = new Hit[64];
        var moves = new Move[64];
        query.FindFloorsBelow(points, 64, floors);
        query.CastRays(segments, 64, hits);
        query.CheckMoves(segments, 64, moves);
        for (int index = 0; index < 64; index++)
        {
            Equal(query.FindFloorBelow(points[index]).Point, floors[index].Point);
            Equal(query.CastRay(points[index], East + Up).Point, hits[index].Point);
            Equal(query.CheckMove(points[index], East).Point, moves[index].Point);
        }
    }

    public static void DeltasAndSavesKeepCopiesInStep()
    {
        World world = Bake();
        Instance server = new Instance(world), client = new Instance(world), late = new Instance(world);
        Prefab[] known = { new Prefab(Wall.Geometry) };
        server.RecordDeltas();
        ObjectId wall = server.Add(new ObjectDef { Shape = Shape.Prefab, Prefab = known[0], At = East });
        Edit[] edits = { new Edit { Def = Plug }, new Edit { Kind = EditKind.Move, Object = wall, At = West } };
        server.Edit(edits);
        server.Switch(wall, false);
        var deltas = new List<byte[]>();
        for (byte[] delta; server.TryTakeDelta(out delta);)
            deltas.Add(delta);
        Equal(3, deltas.Count);
        Equal(Status.OutOfStep, Throws<VoxspanException>(() => client.Apply(deltas[1], known)).Status);
        deltas.ForEach(delta => client.Apply(delta, known));
        Equal(Status.Ok, late.Load(Saved(stream => server.Save(stream))));
        foreach (Instance copy in new[] { client, late, server.Copy() })
        {
            Equal(server.Info.Hash, copy.Info.Hash);
            That(copy.Objects.SequenceEqual(new[] { wall, edits[0].Object }), "the ids are the server's");
        }
        ObjectDef def;
        That(client.TryGet(wall, out def) && def.Off && def.At == West, "the wall is moved and off");
        client.Remove(wall);
        That(!client.TryGet(wall, out def), "the wall is gone");
    }

    public static void GatesOpenToFactionsAndSnapshotsStayAsTheyWere()
    {
        World world = Bake();
        var instance = new Instance(world);
        var query = new Query(world);
        Snapshot before = instance.TakeSnapshot();
        ObjectDef def = Plug;
        def.Role = Role.Gate;
        instance.SetGate(instance.Add(def), 2);
        Func<bool> passes = () => query.CheckMove(new Point(-3, 0, 15), new Point(3, 0, 15)).Arrived;
        query.Use(before);
        That(passes(), "the snapshot has no gate");
        query.Use(instance);
        That(!passes(), "the gate is shut");
        query.Factions = 2;
        That(passes(), "the gate is open to faction 2");
    }
}
