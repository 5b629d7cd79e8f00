using Voxspan.Native;

namespace Voxspan
{
    /// <summary>A route through air or water, in managed memory. It is reused from search to search.</summary>
    public sealed unsafe class FlightPath
    {
        internal ulong Stamp;

        /// <summary>The feet: at least two, or none if there is no route.</summary>
        public Results<Point> Points { get; } = new Results<Point>();

        /// <summary>Why the status was not Ok, else null.</summary>
        public string Reason { get; private set; }

        /// <summary>Metres.</summary>
        public double Length { get; private set; }

        /// <summary>Boxes that the search expanded: a measure of its work.</summary>
        public uint Visited { get; private set; }

        /// <summary>After NotLoaded: a region to load.</summary>
        public Region Missing { get; private set; }

        internal Status Take(Status status, vxs_flight* flight)
        {
            VoxspanException.Judge(status, flight->reason);
            Points.Copy(flight->points, flight->count, sizeof(Point));
            Reason = Utf8.Share(flight->reason);
            Length = flight->length;
            Visited = flight->visited;
            Missing = flight->missing;
            Stamp = flight->stamp;
            return status;
        }
    }

    /// <summary>One thread's working memory for flights. It keeps alive what it reads. See flight.h.</summary>
    public sealed unsafe class Flier : Owner
    {
        /// <summary>It reads the static world at first.</summary>
        public Flier(World world) : base(Calls.FlierCreate(world)) { }

        /// <summary>From now on it reads that static world.</summary>
        public void Use(World world) => Switch<Flier, World>(world, (self, other) => Calls.FlierUseWorld(self, other));

        /// <summary>From now on it reads the instance, and sees each edit at once.</summary>
        public void Use(Instance instance) =>
            Switch<Flier, Instance>(instance, (self, other) => Calls.FlierUseInstance(self, other));

        /// <summary>From now on it reads the snapshot.</summary>
        public void Use(Snapshot snapshot) =>
            Switch<Flier, Snapshot>(snapshot, (self, other) => Calls.FlierUseSnapshot(self, other));

        /// <summary>
        /// A search that starts with more in the cache first empties it. 0 means 64 MiB, as at first.
        /// </summary>
        public void SetCache(ulong bytes) => Calls.FlierSetCache(this, bytes);

        /// <summary>Fills the path with straight lines along which the whole body fits. Ok or Unreachable.</summary>
        public Status FindPath(Point from, Point to, FlightPath path, FlightOptions? options = null)
        {
            vxs_flight raw;
            using (new Lease(this))
                return Guard.NotNull(path, nameof(path)).Take(Calls.FlightFind(this, from, to, options, &raw), &raw);
        }

        /// <summary>Sets a task for Resume to work on.</summary>
        public void Begin(Point from, Point to, FlightOptions? options = null) =>
            Calls.FlightBegin(this, from, to, options);

        /// <summary>
        /// Expands up to so many boxes. InProgress, what FindPath would return, or Cancelled with no task.
        /// </summary>
        public Status Resume(uint budget, FlightPath path)
        {
            vxs_flight raw;
            using (new Lease(this))
                return Guard.NotNull(path, nameof(path)).Take(Calls.FlightResume(this, budget, &raw), &raw);
        }

        /// <summary>Whether a flight is still clear from its point first on: Ok, or Unreachable.</summary>
        public Status Check(FlightPath path, int first = 0, FlightOptions? options = null)
        {
            int count = Guard.NotNull(path, nameof(path)).Points.Count;
            Guard.Index(first, count);
            fixed (Point* points = path.Points.Items)
            {
                var raw =
                    new vxs_flight { points = points + first, count = (uint) (count - first), stamp = path.Stamp };
                Status status = Calls.FlightCheck(this, options, &raw);
                if (first == 0)
                    path.Stamp = raw.stamp;
                return VoxspanException.Judge(status, raw.reason);
            }
        }

        internal override void Destroy() => C.vxs_flier_destroy((vxs_flier*) handle);
    }
}
