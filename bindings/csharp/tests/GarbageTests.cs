using System;
using Voxspan;
using static Check;
using static Yard;

static class GarbageTests
{
    static object kept;

    static long CountBytes(Action action)
    {
        for (int round = 0; round < 3; round++)
            action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int round = 0; round < 100; round++)
            action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static void TheCountSeesOneSmallObject() =>
        That(CountBytes(() => kept = kept == null ? new object() : null) > 0, "it counts");

    public static void QueriesMakeNone()
    {
        World world = Bake();
        var query = new Query(world);
        var instance = new Instance(world);
        var points = new[] { West, East };
        var floors = new Floor[2];
        Equal(0, CountBytes(() =>
        {
            query.Use(instance);
            query.GetMaterial(query.FindFloorBelow(West + Up).Material);
            query.FindFloorBelow(new Point(50, 0, 0));
            query.FindNearestFloor(West, 2, Agent.Default);
            query.FindFloorsBelow(points, 2, floors);
            query.CastRay(West + Up, East + Up);
            query.CanSee(West + Up, East + Up);
            query.CheckMove(West, East);
            query.Sweep(new Probe { Radius = 0.5 }, West + Up, East + Up);
            query.GetColumn(Tower);
            foreach (Zone zone in query.FindZones(West))
                kept = zone.Name;
        }));
    }

    public static void StepsAndClaimsMakeNone()
    {
        World world = Bake();
        var query = new Query(world);
        var profile = new Profile(world);
        var bodies = new Neighbours(world);
        var found = new Neighbour[4];
        BodyId body = bodies.Add(new BodyDef { At = West }), other = bodies.Add(new BodyDef { At = East });
        bodies.Watch(body, new BodyRange { Radius = 3 });
        Character character = profile.Place(query, West);
        Tracker tracker = profile.Track(query, West);
        Equal(0, CountBytes(() =>
        {
            CharacterInput input = profile.MakeInput(East, Buttons.Jump);
            profile.Step(query, ref character, input);
            Point at = bodies.Step(body, query, profile, ref character, input).Point;
            profile.GetFooting(query, character);
            profile.CheckClaim(query, ref tracker, East, 1, 0);
            bodies.Find(at, new BodyRange { Radius = 20 }, found);
            bodies.Move(other, at);
            bodies.Update();
            bodies.Move(other, East);
            bodies.Update();
        }));
    }

    public static void PathsFlightsAndCrowdsMakeNone()
    {
        World world = Bake();
        var graph = new Graph(world);
        var search = new Search(graph);
        var flier = new Flier(world);
        var profile = new Profile(world);
        var crowd = new Crowd(
            new CrowdDef { World = world, Kinds = new[] { new ActorKind { Profile = profile, Graph = graph } } });
        ActorId actor = crowd.Add(West);
        var path = new GroundPath();
        var flight = new FlightPath();
        var options =
            new PathOptions { Costs = new[] { new Cost { Kind = CostKind.Zone, Name = "market", Factor = 3 } } };
        Equal(0, CountBytes(() =>
        {
            search.FindPath(Tower, West, path);
            search.FindPath(West, Tower, path, options);
            search.Check(path);
            int next = 0;
            CharacterInput input;
            profile.Steer(new Character(), path, ref next, out input);
            flier.FindPath(West + Up, East + Up, flight, new FlightOptions { Agent = Agent.Default });
            crowd.Place(actor, West);
            crowd.Send(actor, East);
            crowd.Tick();
            crowd.Get(actor, path);
        }));
    }

    public static void PlansFlowsAndStreamsMakeNone()
    {
        var stream = new WorldStream(new System.IO.MemoryStream(StreamTests.SaveRoad()));
        var query = new Query(stream.World);
        World world = Bake();
        var graph = new Graph(world);
        var instance = new Instance(world);
        var search = new Search(graph);
        var flow = new Flow(graph);
        var planner = new Planner(graph);
        var path = new GroundPath();
        instance.AddGraph(graph);
        Equal(0, CountBytes(() =>
        {
            stream.Update(new Focus { At = East });
            query.Use(stream.World);
            query.FindFloorBelow(new Point(300, 1, 1));
            planner.Use(instance);
            PlanId plan = planner.Add(West, Tower);
            planner.Update(uint.MaxValue);
            planner.Get(plan, path);
            planner.Remove(plan);
            flow.Spread(search, East, 40);
            flow.Follow(search, West, path, 2);
        }));
    }

    public static void AimingMakesNone()
    {
        World world = Bake();
        var instance = new Instance(world);
        instance.SetCatalog(new Catalog(world, new[] { Wall }));
        var builder = new Builder(instance);
        Placing placing;
        Equal(0, CountBytes(() =>
            builder.Aim(new Aim { Type = "wall", From = East + Up * 9, To = East - Up }, out placing)));
    }
}
