using System;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>The meshes of one part of a planet, in managed memory. See tract.h.</summary>
    public sealed unsafe class Tract
    {
        /// <summary>It names the tract.</summary>
        public TractKey Key { get; private set; }

        /// <summary>Of a ball round its ground and water.</summary>
        public Point Centre { get; private set; }

        /// <summary>Of that ball.</summary>
        public double Radius { get; private set; }

        /// <summary>The viewer's clock when it was shown, from which its props ease.</summary>
        public double Seconds { get; private set; }

        /// <summary>Of its ground.</summary>
        public Results<GroundVertex> Vertices { get; } = new Results<GroundVertex>();

        /// <summary>Three a triangle.</summary>
        public Results<int> Indices { get; } = new Results<int>();

        /// <summary>Only with TractPart.Water.</summary>
        public Results<WaterVertex> WaterVertices { get; } = new Results<WaterVertex>();

        /// <summary>Three a triangle.</summary>
        public Results<int> WaterIndices { get; } = new Results<int>();

        /// <summary>Only with TractPart.Props.</summary>
        public Results<Prop> Props { get; } = new Results<Prop>();

        internal void Take(vxs_tract* raw)
        {
            Key = raw->key;
            Centre = raw->centre;
            Radius = raw->radius;
            Seconds = raw->seconds;
            Vertices.Copy(raw->vertices, raw->vertex_count, sizeof(GroundVertex));
            Indices.Copy(raw->indices, raw->index_count, sizeof(int));
            WaterVertices.Copy(raw->water_vertices, raw->water_vertex_count, sizeof(WaterVertex));
            WaterIndices.Copy(raw->water_indices, raw->water_index_count, sizeof(int));
            Props.Copy(raw->props, raw->prop_count, sizeof(Prop));
        }

        internal static void Visit(object target, void* raw, long count)
        {
            var visit = (Visit<Tract>) target;
            visit.Item.Take((vxs_tract*) raw);
            visit.Visitor(visit.Item);
        }
    }

    /// <summary>
    /// A planet, generated round a moving viewer. It belongs to the thread that edits the planet, and keeps that and
    /// its land alive. See scenery.h.
    /// </summary>
    public sealed unsafe class Scenery : Owner
    {
        readonly Deadline deadline = new Deadline();
        readonly Land land;
        vxs_tract_changes changes;
        uint taken;

        /// <summary>With a land of that planet, it also makes the patches that the land wants.</summary>
        public Scenery(Planet planet, Land land = null, SceneryOptions? options = null)
            : this(Guard.NotNull(planet, nameof(planet)).Family, Calls.SceneryCreate(options))
        {
            try
            {
                using (var self = new Lease(this))
                using (var shown = new Lease(planet))
                using (var ground = new Lease(land))
                {
                    if (land != null && (land.Planet != planet || land.HasScenery))
                        throw new ArgumentException("The land must be of that planet, and have no other scenery.");
                    Keep(0, planet);
                    Keep(1, land);
                    vxs_error error;
                    Status status = C.vxs_scenery_set_planet(
                        (vxs_scenery*) self.Pointer, (vxs_planet*) shown.Pointer, (vxs_land*) ground.Pointer, &error);
                    if (status != Status.Ok)
                        throw VoxspanException.For(status, error.message);
                    this.land = land;
                    if (land != null)
                        land.HasScenery = true;
                }
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        Scenery(Family family, IntPtr made) : base(made, family) { }

        /// <summary>Its counts and its detail.</summary>
        public SceneryInfo Info => Calls.SceneryGetInfo(this);

        /// <summary>Call it each frame. Only a scenery that is Unseen may have no viewer.</summary>
        public void Update(Viewer? viewer)
        {
            Viewer seeing = viewer.GetValueOrDefault();
            Calls.SceneryUpdate(this, viewer.HasValue ? &seeing : null);
        }

        /// <summary>Runs one task here, and more while there is time. Ok if none is left, else InProgress.</summary>
        public Status Work(Generator generator, TimeSpan time) =>
            Calls.SceneryWork(this, generator, Callbacks.HasTime, deadline.Start(time));

        /// <summary>The most urgent task, for another thread to run, or null.</summary>
        public SceneryTask TakeTask()
        {
            using (new Lease(this))
            {
                IntPtr made = Calls.SceneryTake(this);
                return made == IntPtr.Zero ? null : new SceneryTask(made, this);
            }
        }

        /// <summary>
        /// Fills the tract with the next change. Apply them all, until this is false, before drawing.
        /// </summary>
        public bool TryTakeChange(Tract tract, out ChunkAction action)
        {
            Guard.NotNull(tract, nameof(tract));
            using (new Lease(this))
            {
                if (taken == changes.count)
                {
                    changes = Calls.SceneryCollect(this);
                    taken = 0;
                }
                action = ChunkAction.Add;
                if (changes.count == 0)
                    return false;
                vxs_tract_change* change = changes.changes + taken++;
                action = change->action;
                tract.Take(&change->tract);
                return true;
            }
        }

        internal override void Destroy()
        {
            C.vxs_scenery_destroy((vxs_scenery*) handle);
            if (land != null)
                land.HasScenery = false;
        }
    }

    /// <summary>
    /// The making of one tract or patch. Disposing it, on any thread, hands its result to the scenery.
    /// </summary>
    public sealed unsafe class SceneryTask : Owner
    {
        readonly IntPtr scenery;

        internal SceneryTask(IntPtr made, Scenery from) : base(made, from.Family)
        {
            scenery = from.DangerousGetHandle();
            Keep(0, from);
        }

        internal override bool CallsAlone => false;

        /// <summary>On any thread, with that thread's generator. Ok, or Cancelled if it is no longer wanted.</summary>
        public Status Run(Generator generator) => Calls.SceneryTaskRun(this, generator);

        internal override void Destroy() => C.vxs_scenery_finish((vxs_scenery*) scenery, (vxs_scenery_task*) handle);
    }
}
