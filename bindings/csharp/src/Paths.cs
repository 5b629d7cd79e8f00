using System;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// A route on the ground, in managed memory. Give the same one to search after search: it is reused.
    /// </summary>
    public sealed unsafe class GroundPath
    {
        internal vxs_leg[] RawLegs = new vxs_leg[0];
        internal ulong Stamp;

        /// <summary>At least two, or none if there is no route.</summary>
        public Results<Point> Points { get; } = new Results<Point>();

        /// <summary>From each point to the next.</summary>
        public Results<Leg> Legs { get; } = new Results<Leg>();

        /// <summary>Why the status was not Ok, else null.</summary>
        public string Reason { get; private set; }

        /// <summary>Metres.</summary>
        public double Length { get; private set; }

        /// <summary>Which of several goals it leads to.</summary>
        public int Goal { get; private set; }

        /// <summary>Nodes that the search expanded: a measure of its work.</summary>
        public uint Visited { get; private set; }

        /// <summary>After NotLoaded: a region to load.</summary>
        public Region Missing { get; private set; }

        internal Status Take(Status status, vxs_path* path)
        {
            VoxspanException.Judge(status, path->reason);
            Point[] points = Points.Resize(path->count);
            for (int index = 0; index < path->count; index++)
                points[index] = path->points[index];
            Leg[] legs = Legs.Resize(Math.Max(path->count, 1) - 1);
            if (RawLegs.Length < legs.Length)
                RawLegs = new vxs_leg[legs.Length];
            for (int index = 0; index < Legs.Count; index++)
            {
                legs[index] = path->legs == null ? new Leg() : Leg.FromC(path->legs[index]);
                RawLegs[index].kind = legs[index].Kind;
            }
            Reason = Utf8.Share(path->reason);
            Length = path->length;
            Goal = (int) path->goal;
            Visited = path->visited;
            Missing = path->missing;
            Stamp = path->stamp;
            return status;
        }
    }

    /// <summary>Where one agent can walk in one world. It never changes, so threads share it. See path.h.</summary>
    public sealed unsafe class Graph : Owner
    {
        /// <summary>For an agent that only walks. Null means the default.</summary>
        public Graph(World world, Agent? agent = null, RunOptions running = null)
            : base(Calls.GraphBuild(world, agent, running)) { }

        /// <summary>For a profile's agent, with its jumps and its swimming.</summary>
        public Graph(World world, Profile profile, RunOptions running = null)
            : base(Calls.GraphBuildForProfile(world, profile, running)) { }

        /// <summary>Its size.</summary>
        public GraphInfo Info => Calls.GraphGetInfo(this);

        internal override void Destroy() => C.vxs_graph_destroy((vxs_graph*) handle);
    }

    /// <summary>
    /// One thread's working memory for paths. It keeps alive what it reads. In a streamed world, each status may also
    /// be NotLoaded. See path.h.
    /// </summary>
    public sealed unsafe class Search : Owner
    {
        /// <summary>It reads the graph's static world at first.</summary>
        public Search(Graph graph) : base(Calls.SearchCreate(graph)) { }

        /// <summary>From now on it reads the instance, which must have its graph.</summary>
        public void Use(Instance instance) =>
            Switch<Search, Instance>(instance, (self, other) => Calls.SearchUseInstance(self, other));

        /// <summary>From now on it reads the snapshot.</summary>
        public void Use(Snapshot snapshot) =>
            Switch<Search, Snapshot>(snapshot, (self, other) => Calls.SearchUseSnapshot(self, other));

        /// <summary>From now on it reads the static world again.</summary>
        public void UseWorld() => Switch<Search, Owner>(null, (self, none) => Calls.SearchUseWorld(self));

        /// <summary>Fills the path. Ok, Unreachable, NoFloor or, if that was asked for, Partial.</summary>
        public Status FindPath(Point from, Point to, GroundPath path, PathOptions? options = null)
        {
            vxs_path raw;
            using (new Lease(this))
                return Guard.NotNull(path, nameof(path)).Take(Calls.PathFind(this, from, to, options, &raw), &raw);
        }

        /// <summary>The same to whichever of the first count goals costs least.</summary>
        public Status FindNearest(Point from, Point[] goals, int count, GroundPath path, PathOptions? options = null)
        {
            vxs_path raw;
            uint used = Guard.Holds(goals, count, nameof(goals));
            using (new Lease(this))
                fixed (Point* first = goals)
                    return Guard.NotNull(path, nameof(path))
                        .Take(Calls.PathFindNearest(this, from, first, used, options, &raw), &raw);
        }

        /// <summary>Sets a task for Resume to work on. Any other search or check cancels it.</summary>
        public void Begin(Point from, Point to, PathOptions? options = null) =>
            Calls.PathBegin(this, from, &to, 1, options);

        /// <summary>
        /// Expands up to so many nodes. InProgress, what FindPath would return, or Cancelled with no task.
        /// </summary>
        public Status Resume(uint budget, GroundPath path)
        {
            vxs_path raw;
            using (new Lease(this))
                return Guard.NotNull(path, nameof(path)).Take(Calls.PathResume(this, budget, &raw), &raw);
        }

        /// <summary>Whether a path can still be followed from its point first on: Ok, or Unreachable.</summary>
        public Status Check(GroundPath path, int first = 0, PathOptions? options = null)
        {
            int count = Guard.NotNull(path, nameof(path)).Points.Count;
            Guard.Index(first, count);
            fixed (Point* points = path.Points.Items)
            fixed (vxs_leg* legs = path.RawLegs)
            {
                var raw = new vxs_path { points = points + first, legs = legs + first, count = (uint) (count - first) };
                raw.stamp = path.Stamp;
                Status status = Calls.PathCheck(this, options, &raw);
                // The stamp would vouch for the points that were left out too.
                if (first == 0)
                    path.Stamp = raw.stamp;
                return VoxspanException.Judge(status, raw.reason);
            }
        }

        /// <summary>What FindPath would return, without finding the route.</summary>
        public Status CheckReach(Point from, Point to, PathOptions? options = null)
        {
            vxs_path raw;
            Status status = Calls.ReachCheck(this, from, to, options, &raw);
            return VoxspanException.Judge(status, raw.reason);
        }

        /// <summary>Fills an array with points that can be reached, spread evenly round one. Ok or NoFloor.</summary>
        public Status DrawPoints(Point at, double within, ulong seed, Point[] points, PathOptions? options = null)
        {
            fixed (Point* first = Guard.NotNull(points, nameof(points)))
                return Calls.PointsDraw(this, at, within, seed, options, first, (uint) points.Length);
        }

        /// <summary>The nearest place where the floor ends for the agent. Ok or NoFloor.</summary>
        public Status FindEdge(Point at, double within, out Edge edge, PathOptions? options = null)
        {
            edge = new Edge();
            fixed (Edge* result = &edge)
                return Calls.EdgeFind(this, at, within, options, result);
        }

        internal override void Destroy() => C.vxs_search_destroy((vxs_search*) handle);
    }

    /// <summary>
    /// One search from a target, which any number of chasers then read their ways from. One thread spreads it. Between
    /// spreads any number may follow it, each with its own search. See flow.h.
    /// </summary>
    public sealed unsafe class Flow : Owner
    {
        /// <summary>It serves that graph's searches.</summary>
        public Flow(Graph graph) : base(Calls.FlowCreate(graph)) { }

        /// <summary>Finds the ways to the target that stay within about so many metres of it. Ok or NoFloor.</summary>
        public Status Spread(Search search, Point target, double within, PathOptions? options = null) =>
            Calls.FlowSpread(this, search, target, within, options);

        /// <summary>
        /// As FindPath; Partial if it ends after ahead metres, and OutOfStep if it must be spread again.
        /// </summary>
        public Status Follow(Search search, Point at, GroundPath path, double ahead = 0)
        {
            vxs_path raw;
            using (new Lease(search))
                return Guard.NotNull(path, nameof(path)).Take(Calls.FlowFollow(this, search, at, ahead, &raw), &raw);
        }

        internal override void Destroy() => C.vxs_flow_destroy((vxs_flow*) handle);
    }
}
