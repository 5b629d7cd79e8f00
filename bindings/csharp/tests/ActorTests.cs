using System.Linq;
using Voxspan;
using static Check;
using static Yard;

static class ActorTests
{
    public static void ClaimsAreRuledOn()
    {
        World world = Bake();
        var query = new Query(world);
        var profile = new Profile(world, Agent.Default, Abilities.Default);
        Character character = profile.Place(query, West);
        Tracker tracker = profile.Track(query, West);
        Impulse dash = profile.MakeImpulse(new Point(0, 0, 20), 5);
        character.Receive(dash);
        profile.Allow(ref tracker, dash);
        Tick tick = profile.Step(query, ref character, new CharacterInput());
        Near(1, tick.Point.Z);
        Equal(Verdict.Accepted, profile.CheckClaim(query, ref tracker, tick.Point, 1, 0).Verdict);
        Ruling ruling = profile.CheckClaim(query, ref tracker, new Point(-5, 0, 18), 1, 0);
        That(ruling.Verdict == Verdict.TooFast && ruling.Reason.Length > 0, "a leap is too fast");
        Equal(Mode.Walking, character.Mode);
        Equal(1U, profile.GetFooting(query, character).ZoneCount);
    }

    public static void PathsHaveOutcomesLegsAndCosts()
    {
        var search = new Search(new Graph(Bake()));
        var path = new GroundPath();
        Equal(Status.Ok, search.FindPath(West, Tower, path));
        Equal("ladder", path.Legs.Single(leg => leg.Kind == LegKind.Link).Link);
        var noLinks =
            new PathOptions { Costs = new[] { new Cost { Kind = CostKind.Link, Factor = double.PositiveInfinity } } };
        Equal(Status.Unreachable, search.FindPath(West, Tower, path, noLinks));
        That(path.Points.Count == 0 && path.Legs.Count == 0 && path.Reason != null, "it has a reason and no points");
        noLinks.Flags = PathFlags.Partial;
        Equal(Status.Partial, search.FindPath(West, Tower, path, noLinks));
        Equal(Status.NoFloor, search.CheckReach(West, new Point(50, 0, 0)));
        Equal(Status.Ok, search.FindNearest(West, new[] { East, new Point(-9, 0, 0) }, 2, path));
        Equal(1, path.Goal);
        Throws<VoxspanException>(() => search.FindPath(new Point(double.NaN, 0, 0), East, path));

        Edge edge;
        Equal(Status.Ok, search.FindEdge(West, 9, out edge));
        Near(4.75, edge.Distance, 0.3);
        var points = new Point[9];
        Equal(Status.Ok, search.DrawPoints(West, 3, 1, points));
        That(points.All(point => (point - West).Length <= 3.01), "the points are near");
    }

    public static void SlicesAndFlowsFindThePathAndAnEditMakesItStale()
    {
        World world = Bake();
        var graph = new Graph(world);
        var instance = new Instance(world);
        var search = new Search(graph);
        var flow = new Flow(graph);
        GroundPath whole = new GroundPath(), path = new GroundPath();
        instance.AddGraph(graph);
        search.Use(instance);
        search.FindPath(West, East, whole);
        search.Begin(West, East);
        while (search.Resume(1, path) == Status.InProgress) { }
        That(whole.Length > 20 && path.Points.SequenceEqual(whole.Points), "slices give the same way round the wall");
        Equal(Status.Ok, flow.Spread(search, East, 40));
        Equal(Status.Ok, flow.Follow(search, West, path));
        Near(whole.Length, path.Length, 1);
        Equal(Status.Ok, search.Check(whole));
        instance.Add(Plug);
        Equal(Status.Ok, search.Check(whole, whole.Points.Count - 1));
        Equal(Status.Unreachable, search.Check(whole));
        Equal(Status.OutOfStep, flow.Follow(search, West, path));
        search.UseWorld();
        Equal(Status.Ok, search.CheckReach(West, East));
    }

    public static void FlightsGoOverTheWallUnlessTheyMustStayLow()
    {
        var flier = new Flier(Bake());
        var path = new FlightPath();
        Equal(Status.Ok, flier.FindPath(West + Up, East + Up, path));
        That(path.Points.Max(point => point.Y) >= 4, "it goes over");
        var low = new FlightOptions { Top = 3.5, Agent = Agent.Default };
        Equal(Status.Ok, flier.Check(path));
        Equal(Status.Unreachable, flier.Check(path, 0, low));
        flier.Begin(West + Up, East + Up, low);
        while (flier.Resume(4, path) == Status.InProgress) { }
        That(path.Points.Max(point => point.Z) >= 10, "it goes round");
    }

    public static void NeighboursAreFoundAndWatched()
    {
        var bodies = new Neighbours(Bake());
        BodyId watcher = bodies.Add(new BodyDef { At = West }), other = bodies.Add(new BodyDef { At = East, Data = 9 });
        var found = new Neighbour[1];
        Equal(2, bodies.Find(East, new BodyRange { Radius = 20 }, found));
        Equal(other, found[0].Body);
        Equal(1, bodies.Sweep(new Probe { Radius = 0.5 }, Up, East + Up, found));
        bodies.Watch(watcher, new BodyRange { Radius = 3 });
        Equal(0, bodies.Update().Count);
        bodies.Move(other, new Point(-4, 0, 0));
        WatchEvent news = bodies.Update().Single();
        That(news.Entered && news.Data == 9 && news.Watcher == watcher, "the watcher hears of the other");
        bodies.Remove(other);
        Throws<VoxspanException>(() => bodies.Get(other));
    }

    public static void ACrowdTakesAnActorAndItsBodyRoundTheWall()
    {
        World world = Bake();
        var bodies = new Neighbours(world);
        ActorKind[] kinds = { new ActorKind { Profile = new Profile(world), Graph = new Graph(world) } };
        var crowd = new Crowd(new CrowdDef { Kinds = kinds, World = world, Neighbours = bodies });
        BodyId body = bodies.Add(new BodyDef());
        ActorId actor = crowd.Add(West, new ActorDef { Body = body, Data = 5 });
        crowd.Send(actor, East);
        Equal(News.Planned, crowd.Tick().Single().News);
        var path = new GroundPath();
        Equal(ActorState.Following, crowd.Get(actor, path).State);
        That(path.Points.Count > 2, "its path bends");
        That(Enumerable.Range(0, 400)
            .Any(_ => crowd.Tick().Any(heard => heard.News == News.Arrived && heard.Data == 5)), "it arrives");
        Near(0, (bodies.Get(body).At - East).Length, 0.5);
    }

    public static void ABuilderAimsPlacesPicksAndUndoes()
    {
        World world = Bake();
        var instance = new Instance(world);
        Catalog catalog = Catalog.Load(world, Saved(new Catalog(world, new[] { Wall }).Save));
        Equal("wall", catalog.Get(0).Name);
        instance.SetCatalog(catalog);
        var builder = new Builder(instance, new BuilderOptions { Owner = 3 });
        Placing placing;
        That(!builder.Aim(new Aim { Type = "wall", From = East + Up * 9, To = East - Up }, out placing).IsRefused,
            "it fits");
        Change placed = builder.Place("wall", placing).Changes.Single();
        That(placed.Piece.Type == "wall" && placed.Piece.Owner == 3, "it is the player's wall");
        Outcome again = builder.Place("wall", placing);
        That(again.IsRefused && again.Refusal == Refusal.Overlap && again.With.Single() == placed.Piece.Id,
            "it is in the way");
        Equal(placed.Piece.Id, builder.Pick(East + new Point(0, 1, -3), East + new Point(0, 1, 3)).Piece.Id);
        Blueprint blueprint = Blueprint.Load(Saved(Blueprint.Capture(instance, new[] { placed.Piece.Id }, East).Save));
        Equal("wall", new Blueprint(blueprint.GetParts()).GetParts().Single().Type);
        Equal(ChangeKind.Placed, builder.Place(blueprint, new Placing { At = West }).Changes.Single().Kind);
        Equal(ChangeKind.Removed, builder.Undo().Changes.Single().Kind);
        Equal(ChangeKind.Moved, builder.Move(placed.Piece.Id, new Placing { At = West }).Changes.Single().Kind);
        Equal(Refusal.NoHistory, builder.Redo().Refusal);
        Fails(Status.Invalid, "roof", () => builder.Place("roof", placing));
    }

    public static void ABuilderKeepsAWayOpenWithWhatItWasGiven()
    {
        World world = Bake();
        var instance = new Instance(world);
        var graph = new Graph(world);
        instance.SetCatalog(new Catalog(world, new[] { Wall }));
        instance.AddGraph(graph);
        instance.Add(new ObjectDef { Min = new Point(0, 0, 13), Max = new Point(1, 4, 20) });
        Segment[] ways = { new Segment(West, East) };
        var builder = new Builder(instance, new BuilderOptions { KeepOpen = ways }, graph);
        ways[0] = new Segment(West, West);
        graph.Dispose();
        Collect();
        var across = new Placing { At = new Point(0.5, 0, 11.5), Yaw = 90, Flags = BuildFlags.Force };
        Equal(Refusal.Seals, builder.Place("wall", across).Refusal);
    }
}
