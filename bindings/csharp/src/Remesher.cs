using System;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>A visitor, and the one item that is filled anew for each visit.</summary>
    sealed class Visit<T>
    {
        public readonly T Item;
        public readonly Action<T> Visitor;

        public Visit(T item, Action<T> visit)
        {
            Item = item;
            Visitor = Guard.NotNull(visit, nameof(visit));
        }
    }

    /// <summary>The mesh of one region. A position p in it stands at Origin + p * 2^Level in the volume.</summary>
    public sealed unsafe class Chunk
    {
        /// <summary>With Level, it names the chunk.</summary>
        public Coord Origin { get; private set; }

        /// <summary>Of detail: 0 is the finest.</summary>
        public int Level { get; private set; }

        /// <summary>Empty for MeshStyle.Quads.</summary>
        public Results<Vertex> Vertices { get; } = new Results<Vertex>();

        /// <summary>Three a triangle, whose front is where (b - a) x (c - a) points.</summary>
        public Results<int> Indices { get; } = new Results<int>();

        /// <summary>Only for MeshStyle.Quads.</summary>
        public Results<Quad> Quads { get; } = new Results<Quad>();

        /// <summary>So many of the indices, or of the quads, come first and are opaque.</summary>
        public int OpaqueCount { get; private set; }

        internal void Take(vxs_chunk* raw)
        {
            Origin = raw->origin;
            Level = (int) raw->level;
            Vertices.Copy(raw->surface.vertices, raw->surface.vertex_count, sizeof(Vertex));
            Indices.Copy(raw->surface.indices, raw->surface.index_count, sizeof(int));
            Quads.Copy(raw->quads.quads, raw->quads.count, sizeof(Quad));
            OpaqueCount = (int) (raw->surface.opaque_index_count + raw->quads.opaque_count);
        }

        internal static void Visit(object target, void* raw, long count)
        {
            var visit = (Visit<Chunk>) target;
            visit.Item.Take((vxs_chunk*) raw);
            visit.Visitor(visit.Item);
        }
    }

    /// <summary>The meshes of one volume, kept up with its edits and a viewer. See remesh.h.</summary>
    public sealed unsafe class Remesher : Owner
    {
        readonly Deadline deadline = new Deadline();
        readonly Volume volume;
        vxs_chunk_changes changes;
        uint taken;

        /// <summary>It has no meshes until it is updated and has worked.</summary>
        public Remesher(Volume volume, RemeshOptions? options = null)
            : this(Guard.NotNull(volume, nameof(volume)), Calls.RemesherCreate(options)) { }

        Remesher(Volume shown, IntPtr made) : base(made, shown.Family)
        {
            volume = shown;
        }

        /// <summary>
        /// Takes up the volume as it is now, in constant time. Call it each frame, or after each edit.
        /// </summary>
        public void Update(Point viewer = default(Point)) => Calls.RemesherUpdate(this, volume, viewer);

        /// <summary>
        /// Meshes one chunk, and more while there is time. Ok once all is up to date, else InProgress.
        /// </summary>
        public Status Work(TimeSpan time) => Calls.RemesherWork(this, 0, Callbacks.HasTime, deadline.Start(time));

        /// <summary>
        /// Fills the chunk with the next change. Apply them all, until this is false, before drawing.
        /// </summary>
        public bool TryTakeChange(Chunk chunk, out ChunkAction action)
        {
            Guard.NotNull(chunk, nameof(chunk));
            using (new Lease(this))
            {
                if (taken == changes.count)
                {
                    changes = Calls.RemesherCollect(this);
                    taken = 0;
                }
                action = ChunkAction.Add;
                if (changes.count == 0)
                    return false;
                vxs_chunk_change* change = changes.changes + taken++;
                action = change->action;
                chunk.Take(&change->chunk);
                return true;
            }
        }

        internal override void Destroy() => C.vxs_remesher_destroy((vxs_remesher*) handle);
    }
}
