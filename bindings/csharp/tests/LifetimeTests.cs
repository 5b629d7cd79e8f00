using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Voxspan;
using static Check;
using static Yard;

/// <summary>The script that runs these has freed memory overwritten, so that a use after it is freed shows.</summary>
static class LifetimeTests
{
    /// <summary>
    /// Owners that depend on each other, each with a use that must work for as long as it is not disposed.
    /// </summary>
    static Dictionary<Owner, Action> MakeWeb()
    {
        World world = Bake();
        var instance = new Instance(world);
        var graph = new Graph(world);
        var catalog = new Catalog(world, new[] { Wall });
        var profile = new Profile(world);
        var bodies = new Neighbours(world);
        instance.SetCatalog(catalog);
        instance.AddGraph(graph);
        instance.RecordDeltas();
        instance.Add(Plug);
        Snapshot snapshot = instance.TakeSnapshot();
        Query query = new Query(world), past = new Query(world);
        var search = new Search(graph);
        var flier = new Flier(world);
        query.Use(instance);
        past.Use(snapshot);
        search.Use(instance);
        flier.Use(instance);
        var builder = new Builder(
            instance, new BuilderOptions { Bodies = bodies, KeepOpen = new[] { new Segment(West, Tower) } }, graph);
        ActorKind[] kinds = { new ActorKind { Profile = profile, Graph = graph } };
        var crowd = new Crowd(new CrowdDef { Kinds = kinds, Instance = instance, Neighbours = bodies });
        ActorId actor = crowd.Add(West, new ActorDef { Body = bodies.Add(new BodyDef { At = West }) });
        crowd.Send(actor, Tower);
        var gap = new Point(0.5, 9, 15);
        return new Dictionary<Owner, Action>
        {
            [world] = () => Equal("草地", world.GetMaterial(0).Name),
            [instance] = () => Equal(1U, instance.Info.Objects),
            [graph] = () => That(graph.Info.Rectangles > 0, "the graph has rectangles"),
            [catalog] = () => Equal("wall", catalog.Get(0).Name),
            [profile] = () => profile.MakeInput(East),
            [bodies] = () => Equal(1U, bodies.Info.Bodies),
            [snapshot] = () => { using (var asking = new Query(Bake())) asking.Use(snapshot); },
            [query] = () => Near(4, query.FindFloorBelow(gap).Point.Y),
            [past] = () => Near(4, past.FindFloorBelow(gap).Point.Y),
            [search] = () => Equal(Status.Unreachable, search.CheckReach(West, East)),
            [flier] = () => Equal(Status.Unreachable, flier.FindPath(West + Up, gap - Up * 8, new FlightPath())),
            [builder] = () => That(
                !builder.Place("wall", new Placing { At = East }).IsRefused && !builder.Undo().IsRefused, "it builds"),
            [crowd] = () => { crowd.Tick(); Equal(ActorState.Following, crowd.Get(actor).State); },
        };
    }

    public static void OwnersAreDisposedInAnyOrder()
    {
        var random = new Random(1);
        for (int round = 0; round < 8; round++)
        {
            Dictionary<Owner, Action> web = MakeWeb();
            Owner[] order = web.Keys.OrderBy(_ => random.Next()).ToArray();
            foreach (Owner owner in order)
            {
                owner.Dispose();
                owner.Dispose();
                Throws<ObjectDisposedException>(web[owner]);
                web.Remove(owner);
                foreach (Action use in web.Values)
                    use();
            }
            That(order.All(owner => owner.IsClosed), "all are freed without a collection");
        }
    }

    public static void AQueryOutlivesAllThatIsFinalised()
    {
        Query query = null;
        OnThread(() => query = MakeWeb().Keys.OfType<Query>().First());
        for (int round = 0; round < 100 && Owner.LiveCount > 2; round++)
            Collect();
        Equal(2, Owner.LiveCount);
        Near(4, query.FindFloorBelow(new Point(0.5, 9, 15)).Point.Y);
    }

    public static void AQueryLetsGoOfWhatItNoLongerReads()
    {
        World world = Bake();
        var query = new Query(world);
        var instance = new Instance(world);
        query.Use(instance);
        instance.Dispose();
        That(!instance.IsClosed, "the query keeps it");
        query.Use(world);
        That(instance.IsClosed, "it is freed");
    }

    public static void ASlicedSearchSurvivesItsInstance()
    {
        World world = Bake();
        var graph = new Graph(world);
        var search = new Search(graph);
        var path = new GroundPath();
        using (var instance = new Instance(world))
        {
            instance.AddGraph(graph);
            instance.Add(new ObjectDef { Min = new Point(-3, 0, 3), Max = new Point(-1, 4, 5) });
            search.Use(instance);
        }
        search.Begin(West, East);
        Equal(Status.InProgress, search.Resume(1, path));
        search.UseWorld();
        Equal(Status.Ok, search.Resume(uint.MaxValue, path));
    }

    public static void ACopyThatIsReleasedDuringACallWaitsForItsEnd()
    {
        Volume volume = Volume.FromTree(), copy = volume.Copy();
        int during = 0;
        volume.Mesh(_ =>
        {
            during = Owner.LiveCount;
            OnThread(copy.Dispose);
            volume.Dispose();
            Equal(during, Owner.LiveCount);
        });
        Equal(3, during);
        Equal(0, Owner.LiveCount);
    }

    public static void CopiesAreFinalisedWhileTheirVolumeIsEdited()
    {
        Func<bool, ulong> edit = copies =>
        {
            var volume = new Volume();
            for (int round = 0; round < 600; round++)
            {
                var at = new Point(round * 7 % 90, 0, round * 13 % 70);
                volume.Brush(new Brush { Shape = BrushShape.Ball, Op = (BrushOp) (round % 2), Material = 1,
                    From = at, Radius = 5 });
                if (copies)
                    volume.Copy();
                if (copies && round % 50 == 0)
                    GC.Collect();
            }
            return volume.Info.Hash;
        };
        Equal(edit(false), edit(true));
    }

    public static void TwoThreadsPasteIntoEachOthersVolumes()
    {
        Volume first = Volume.FromTree(), second = new Volume();
        var other = new Thread(() => second.Paste(first)) { IsBackground = true };
        // The visit holds the first until the other thread waits for it, and it must not hold the second meanwhile.
        var own = new Thread(() => first.Mesh(_ =>
        {
            if ((other.ThreadState & ThreadState.Unstarted) == 0)
                return;
            other.Start();
            SpinWait.SpinUntil(() => (other.ThreadState & ThreadState.WaitSleepJoin) != 0);
            first.Paste(second);
        })) { IsBackground = true };
        own.Start();
        That(own.Join(TimeSpan.FromMinutes(2)) && other.Join(TimeSpan.FromMinutes(2)), "neither waits for ever");
        Equal(first.Info.Voxels, second.Info.Voxels);
        first.Dispose();
        second.Dispose();
    }

    public static void DisposingDuringAnotherThreadsCallsOnlyMakesThemThrow()
    {
        var search = new Search(new Graph(Bake()));
        var started = new ManualResetEventSlim();
        var disposing = new Thread(() =>
        {
            started.Wait();
            search.Dispose();
        });
        disposing.Start();
        Throws<ObjectDisposedException>(() =>
        {
            for (var path = new GroundPath(); ; started.Set())
                Equal(Status.Ok, search.FindPath(West, East, path));
        });
        disposing.Join();
    }
}
