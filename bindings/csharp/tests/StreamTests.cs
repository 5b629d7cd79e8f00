using System;
using System.IO;
using System.Linq;
using Voxspan;
using static Check;
using static Yard;

static class StreamTests
{
    static readonly Point Here = new Point(10, 0, 10), Far = new Point(390, 0, 10);

    /// <summary>It gives a few bytes at a time, and can be broken.</summary>
    sealed class Trickle : MemoryStream
    {
        public bool IsBroken;

        public Trickle(byte[] bytes) : base(bytes) { }

        public override int Read(byte[] buffer, int offset, int count)
        {
            if (IsBroken)
                throw new TimeoutException();
            return base.Read(buffer, offset, Math.Min(count, 7));
        }
    }

    /// <summary>The file of a road that is 400 m long.</summary>
    internal static byte[] SaveRoad()
    {
        Geometry road = Of(Box(400, 0, 0, 0, 0, 1, 0, -1, 0, 0, 20, 0));
        using (World world = World.Bake(road, new BakeOptions { Region = 64 }))
            return Saved(stream => world.Save(stream));
    }

    static Focus Round(Point at) => new Focus { At = at, Radius = 20 };

    static void Load(WorldStream stream, params Focus[] foci)
    {
        for (int round = 0; stream.Update(foci, foci.Length) != Status.Ok; round++)
            That(round < 100, "the regions come");
    }

    public static void RegionsFollowTheFocusAndOldWorldsStayAsTheyWere()
    {
        byte[] file = SaveRoad();
        var stream = new WorldStream(new Trickle(file), new StreamOptions { Batch = 1 });
        Equal(World.Load(file).Info.Hash, stream.World.Info.Hash);
        Equal(Status.Partial, stream.Update(new Focus { At = Here, Radius = 100 }));
        Load(stream, Round(Here));
        World first = stream.World, held = stream.HoldWorld();
        var query = new Query(first);
        query.Use(first);
        Equal(Status.Ok, stream.Update(Round(Here)));
        Equal(first, stream.World);

        Load(stream, Round(Far));
        Throws<ObjectDisposedException>(() => new Query(first));
        Equal(Status.Ok, query.FindFloorBelow(Here + Up).Status);
        query.Use(stream.World);
        Equal(Status.Ok, query.FindFloorBelow(Far + Up).Status);
        Equal(Status.NotLoaded, query.FindFloorBelow(Here + Up).Status);
        That(held.IsLoaded(query.Missing) && !stream.World.IsLoaded(query.Missing), "only the old world has it");
        That(stream.Info.HeldBytes > 0, "the old world counts");
        held.Dispose();
        Equal(0UL, stream.Info.HeldBytes);

        World last = stream.World;
        stream.Dispose();
        Equal(Status.Ok, query.FindFloorBelow(Far + Up).Status);
        query.Dispose();
        That(last.IsClosed, "it is freed without a collection");
    }

    public static void AFinalisedStreamLeavesItsWorldAlone()
    {
        World world = null;
        OnThread(() => world = new WorldStream(new MemoryStream(SaveRoad())).World);
        for (int round = 0; round < 100 && Owner.LiveCount > 1; round++)
            Collect();
        Equal(1, Owner.LiveCount);
        Equal(0U, world.Info.LoadedRegions);
    }

    public static void WhatIsNotLoadedIsAStatusWhereThereIsOne()
    {
        var stream = new WorldStream(new MemoryStream(SaveRoad()));
        Load(stream, Round(Here));
        var query = new Query(stream.World);
        var graph = new Graph(stream.World);
        var search = new Search(graph);
        Equal(Status.NotLoaded, query.FindNearestFloor(Far, 1).Status);
        Equal(Status.NotLoaded, query.CastRay(Here + Up, Far + Up).Status);
        Equal(Status.NotLoaded, query.CheckMove(Here, Far).Status);
        var floors = new Floor[2];
        query.FindFloorsBelow(new[] { Far + Up, Here + Up }, 2, floors);
        Equal("NotLoaded Ok", string.Join(" ", floors.Select(floor => floor.Status)));
        Equal(Status.NotLoaded, new Flow(graph).Spread(search, Far, 9));
        Equal(Status.NotLoaded, search.DrawPoints(Far, 3, 1, new Point[1]));

        var path = new GroundPath();
        var flight = new FlightPath();
        Equal(Status.NotLoaded, search.FindPath(Here, Far, path));
        Equal(Status.NotLoaded, new Flier(stream.World).FindPath(Here + Up, Far + Up, flight));
        That(!stream.World.IsLoaded(path.Missing) && !stream.World.IsLoaded(flight.Missing), "they name a region");

        Fails(Status.Invalid, "number", () => query.GetColumn(new Point(double.NaN, 0, 0)));
        query.FindFloorBelow(Far);
        Fails(Status.NotLoaded, $"region {query.Missing} is not loaded", () => query.GetColumn(Far));
    }

    public static void ACrowdGoesOnIntoTheNextWorld()
    {
        var stream = new WorldStream(new MemoryStream(SaveRoad()));
        Func<CrowdDef> describe = () => new CrowdDef
        {
            World = stream.World,
            Kinds = new[] { new ActorKind { Profile = new Profile(stream.World) } },
        };
        Load(stream, Round(Here));
        var crowd = new Crowd(describe());
        ActorId actor = crowd.Add(Here);
        Load(stream, Round(Here), Round(Far));
        Equal(Status.NotLoaded, Throws<VoxspanException>(() => crowd.Place(actor, Far)).Status);
        crowd.Set(describe());
        crowd.Place(actor, Far);
        Near(Far.X, crowd.Get(actor).At.X);
    }

    public static void RequestsThatFailAreMadeAgain()
    {
        byte[] file = SaveRoad();
        int headSize = (int) WorldStream.GetHeadSize(file.Take(Constants.FileStartBytes).ToArray());
        WorldStream stream = WorldStream.FromHead(file.Take(headSize).ToArray(), null, (ulong) file.Length);
        var focus = new Focus { At = Here };
        Equal(Status.Partial, stream.Update(focus));
        stream.Supply(stream.Requests.Single().Region, null);
        foreach (byte[] wrong in new[] { new byte[0], new byte[3] })
        {
            stream.Update(focus);
            Fails(Status.Corrupt, "size", () => stream.Supply(stream.Requests.Single().Region, wrong));
        }
        stream.Update(focus);
        StreamRequest request = stream.Requests.Single();
        stream.Supply(request.Region, file.Skip((int) request.Offset).Take((int) request.Size).ToArray());
        Equal(Status.Ok, stream.Update(focus));
        Equal(0, stream.Requests.Count);
        Equal(Status.Ok, new Query(stream.World).FindFloorBelow(Here + Up).Status);
    }

    public static void FaultsOfTheFileAndTheBudgetReachTheCaller()
    {
        byte[] bytes = SaveRoad();
        var file = new Trickle(bytes) { IsBroken = true };
        Throws<TimeoutException>(() => new WorldStream(file));
        file.IsBroken = false;
        var stream = new WorldStream(file);
        file.IsBroken = true;
        Throws<TimeoutException>(() => stream.Update(Round(Here)));
        file.IsBroken = false;
        Load(stream, Round(Here));

        var tight = new WorldStream(file, new StreamOptions { BudgetBytes = stream.Info.NeededBytes });
        var all = new Focus { At = Here, Radius = double.PositiveInfinity };
        Equal(Status.TooLarge, Enumerable.Range(0, 100).Select(_ => tight.Update(all)).Last());
        Fails(Status.Corrupt, "", () => new WorldStream(new MemoryStream(bytes, 0, bytes.Length - 1)));
        Fails(Status.Corrupt, "", () => WorldStream.FromHead(new byte[0]));
        file.Dispose();
        Throws<ArgumentException>(() => new WorldStream(file));
    }
}
