using System;
using System.Linq;
using Voxspan;
using static Check;
using static Yard;

static class PlannerTests
{
    static Status Finish(Planner planner, PlanId plan)
    {
        Equal(0, planner.Update(uint.MaxValue));
        return planner.Get(plan, new GroundPath());
    }

    public static void PlansAreTheSearchsPathsOnAnyThreads()
    {
        var graph = new Graph(Bake());
        var search = new Search(graph);
        var random = new Random(1);
        Point[] goals =
            Enumerable.Range(0, 40).Select(_ => new Point(random.Next(-24, 24), 0, random.Next(-24, 24))).ToArray();
        var options =
            new PathOptions { Costs = new[] { new Cost { Kind = CostKind.Zone, Name = "market", Factor = 9 } } };
        GroundPath expected = new GroundPath(), path = new GroundPath();
        Func<int, int> countUpdates = threads =>
        {
            var planner = new Planner(graph, 4);
            PlanId[] plans = goals.Select(goal => planner.Add(West, goal, options)).ToArray();
            Equal(Status.InProgress, planner.Get(plans[0], path));
            int updates = 1;
            while (planner.Update(64, threads) > 0)
                updates++;
            for (int index = 0; index < goals.Length; index++)
            {
                Equal(search.FindPath(West, goals[index], expected, options), planner.Get(plans[index], path));
                That(path.Points.SequenceEqual(expected.Points), "the points are the search's");
            }
            return updates;
        };
        int alone = countUpdates(1);
        That(alone > 1, "the work is spread");
        Equal(alone, countUpdates(3));
    }

    public static void PlansHaveGoalsLinksAndFaults()
    {
        var graph = new Graph(Bake());
        var planner = new Planner(graph);
        var path = new GroundPath();
        PlanId plan = planner.AddNearest(West, new[] { new Point(50, 0, 0), Tower, West }, 2);
        planner.Update(uint.MaxValue);
        Equal(Status.Ok, planner.Get(plan, path));
        planner.Remove(plan);
        That(path.Goal == 1 && path.Legs.Any(leg => leg.Link == "ladder"), "it climbs the tower");
        Equal(Status.Cancelled, planner.Get(plan, path));
        Fails(Status.Invalid, "lanes", () => new Planner(graph, 0));
        Fails(Status.Invalid, "goal", () => planner.AddNearest(West, null, 0));
        Throws<ArgumentException>(() => planner.AddNearest(West, new Point[1], 2));
    }

    public static void EachPlanKeepsItsInstanceUntilItIsRemoved()
    {
        World world = Bake();
        var graph = new Graph(world);
        var planner = new Planner(graph);
        var instance = new Instance(world);
        instance.AddGraph(graph);
        instance.Add(Plug);
        PlanId gone = planner.Add(West, East);
        planner.Remove(gone);
        using (Snapshot snapshot = instance.TakeSnapshot())
            planner.Use(snapshot);
        PlanId past = planner.Add(West, East);
        planner.Use(instance);
        instance.Dispose();
        Equal(Status.Unreachable, Finish(planner, past));
        planner.Remove(past);

        PlanId plugged = planner.Add(West, East);
        planner.UseWorld();
        Equal(gone.Slot, plugged.Slot);
        planner.Remove(gone);
        That(!instance.IsClosed, "the plan keeps it");
        Equal(Status.Ok, Finish(planner, planner.Add(West, East)));
        Equal(Status.Unreachable, Finish(planner, plugged));
        planner.Remove(plugged);
        That(instance.IsClosed, "it is freed");
    }
}
