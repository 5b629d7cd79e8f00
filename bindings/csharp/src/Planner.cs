using System;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// A queue of path requests, worked off a little each tick. One thread makes all its calls. It keeps alive what
    /// its plans read, until they are removed. See planner.h.
    /// </summary>
    public sealed unsafe class Planner : Owner
    {
        // Slot 0 keeps the source, and the others the instances of the plans.
        const int FirstPlanSlot = 1;

        Owner source;

        /// <summary>
        /// It works on so many plans side by side, 1 to 256. They read the graph's static world at first.
        /// </summary>
        public Planner(Graph graph, uint lanes = 1) : base(Calls.PlannerCreate(graph, lanes)) { }

        /// <summary>Later plans read the instance, which must have its graph. Edit it between updates.</summary>
        public void Use(Instance instance) => Read(Guard.NotNull(instance, nameof(instance)));

        /// <summary>Later plans read the snapshot.</summary>
        public void Use(Snapshot snapshot) => Read(Guard.NotNull(snapshot, nameof(snapshot)));

        /// <summary>Later plans read the static world again.</summary>
        public void UseWorld() => Read(null);

        /// <summary>Asks for what Search.FindPath finds.</summary>
        public PlanId Add(Point from, Point to, PathOptions? options = null) => Add(from, &to, 1, options);

        /// <summary>Asks for what Search.FindNearest finds. The goals are copied.</summary>
        public PlanId AddNearest(Point from, Point[] goals, int count, PathOptions? options = null)
        {
            fixed (Point* first = goals)
                return Add(from, first, Guard.Holds(goals, count, nameof(goals)), options);
        }

        /// <summary>
        /// Shares so many nodes among the lanes, and returns how many plans are still in progress. No answer depends
        /// on the threads, which are the caller's and others of the thread pool. More than one make some garbage.
        /// </summary>
        public int Update(uint budget, int threads = 1)
        {
            vxs_jobs jobs = Callbacks.Jobs(threads);
            return (int) Calls.PlannerUpdate(this, budget, &jobs);
        }

        /// <summary>InProgress, what Search.FindPath would return, or Cancelled if the id is not live.</summary>
        public Status Get(PlanId plan, GroundPath path)
        {
            vxs_path raw;
            using (new Lease(this))
                return Guard.NotNull(path, nameof(path)).Take(Calls.PlanGet(this, plan, &raw), &raw);
        }

        /// <summary>Cancels a plan, or frees its answer: remove each one. An id that is not live is ignored.</summary>
        public void Remove(PlanId plan)
        {
            vxs_path raw;
            using (new Lease(this))
            {
                // Another plan may have its slot by now.
                if (Calls.PlanGet(this, plan, &raw) == Status.Cancelled)
                    return;
                Calls.PlanRemove(this, plan);
                Keep(FirstPlanSlot + (int) plan.Slot, null);
            }
        }

        void Read(Owner other) => Switch<Planner, Owner>(other, (self, read) => self.source = read);

        PlanId Add(Point from, Point* goals, uint count, PathOptions? options)
        {
            using (new Lease(this))
            using (var arena = Arena.Open())
            {
                vxs_path_options chosen = options.GetValueOrDefault().ToC(arena);
                var def = new vxs_plan_def
                {
                    size = (uint) sizeof(vxs_plan_def),
                    from = from,
                    goals = goals,
                    goal_count = count,
                    options = &chosen,
                    instance = (vxs_instance*) PointerOf(source as Instance),
                    snapshot = (vxs_snapshot*) PointerOf(source as Snapshot),
                };
                PlanId plan;
                Calls.PlanAdd(this, def, &plan);
                Keep(FirstPlanSlot + (int) plan.Slot, source as Instance);
                return plan;
            }
        }

        /// <summary>No lease: it is kept, and may have been disposed.</summary>
        static IntPtr PointerOf(Owner kept) => kept?.DangerousGetHandle() ?? IntPtr.Zero;

        internal override void Destroy() => C.vxs_planner_destroy((vxs_planner*) handle);
    }
}
