using System.Runtime.InteropServices;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>What a builder's call came to. It lasts until that builder's next.</summary>
    public sealed class Outcome
    {
        internal Outcome() { }

        /// <summary>A rule said no, and nothing has changed.</summary>
        public bool IsRefused { get; private set; }

        /// <summary>None, or the rule that said no.</summary>
        public Refusal Refusal { get; private set; }

        /// <summary>The piece that the call was about. It has its pose even when it is refused.</summary>
        public Piece Piece { get; private set; }

        /// <summary>The piece that it snapped to.</summary>
        public ObjectId Joined { get; private set; }

        /// <summary>The objects that a refusal is about.</summary>
        public Results<ObjectId> With { get; } = new Results<ObjectId>();

        /// <summary>All that happened, or would in a dry run.</summary>
        public Results<Change> Changes { get; } = new Results<Change>();

        internal unsafe Outcome Take(Status status, vxs_outcome* raw)
        {
            IsRefused = status == Status.Refused;
            Refusal = raw->refusal;
            Piece = Piece.FromC(raw->piece);
            Joined = raw->joined;
            With.Copy(raw->with, raw->with_count, sizeof(ObjectId));
            Change[] changes = Changes.Resize(raw->change_count);
            for (int index = 0; index < raw->change_count; index++)
                changes[index] = Change.FromC(raw->changes[index]);
            return this;
        }
    }

    /// <summary>
    /// One player's means of building in one instance, which it keeps alive. Its calls are edits of the instance, dry
    /// runs too. A refusal is an outcome, and no exception. See building.h.
    /// </summary>
    public sealed unsafe class Builder : Owner
    {
        const int InstanceSlot = 0, BodiesSlot = 1, SearchSlot = 2;

        readonly Outcome outcome = new Outcome();
        GCHandle keptOpen;

        /// <summary>The options and the graph are as for SetOptions.</summary>
        public Builder(Instance instance, BuilderOptions? options = null, Graph graph = null)
            : base(Calls.BuilderCreate(instance, null))
        {
            Keep(InstanceSlot, instance);
            try
            {
                SetOptions(options.GetValueOrDefault(), graph);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>It keeps its history. Ways that are kept open need a graph that the instance has.</summary>
        public void SetOptions(BuilderOptions options, Graph graph = null)
        {
            options.KeepOpen = (Segment[]) options.KeepOpen?.Clone();
            using (var self = new Lease(this))
            using (Search search = graph == null ? null : new Search(graph))
            using (var arena = Arena.Open())
            {
                vxs_builder_options raw = options.ToC(arena);
                raw.search = (vxs_search*) arena.Hold(search);
                vxs_error error;
                Status status = C.vxs_builder_set((vxs_builder*) self.Pointer, &raw, &error);
                if (status != Status.Ok)
                    throw VoxspanException.For(status, error.message);
                Unpin();
                keptOpen = GCHandle.Alloc(options.KeepOpen, GCHandleType.Pinned);
                Keep(SearchSlot, search);
                Keep(BodiesSlot, options.Bodies);
            }
        }

        /// <summary>Places a piece of the instance's catalog.</summary>
        public Outcome Place(string type, Placing placing)
        {
            vxs_outcome raw;
            using (new Lease(this))
                return outcome.Take(Calls.PiecePlace(this, type, placing, &raw), &raw);
        }

        /// <summary>Places all of a blueprint's parts, or none.</summary>
        public Outcome Place(Blueprint blueprint, Placing placing)
        {
            vxs_outcome raw;
            using (new Lease(this))
            using (new Lease(blueprint))
                return outcome.Take(Calls.BlueprintPlace(this, blueprint, placing, &raw), &raw);
        }

        /// <summary>It keeps its id and its owner.</summary>
        public Outcome Move(ObjectId piece, Placing placing)
        {
            vxs_outcome raw;
            using (new Lease(this))
                return outcome.Take(Calls.PieceMove(this, piece, placing, &raw), &raw);
        }

        /// <summary>By the rule of support, what it held up comes down.</summary>
        public Outcome Remove(ObjectId piece, BuildFlags flags = 0)
        {
            vxs_outcome raw;
            using (new Lease(this))
                return outcome.Take(Calls.PieceRemove(this, piece, (uint) flags, &raw), &raw);
        }

        /// <summary>Its broken form takes its place.</summary>
        public Outcome Break(ObjectId piece, BuildFlags flags = 0)
        {
            vxs_outcome raw;
            using (new Lease(this))
                return outcome.Take(Calls.PieceBreak(this, piece, (uint) flags, &raw), &raw);
        }

        /// <summary>Reverses its latest step, by the same rules as any other.</summary>
        public Outcome Undo(BuildFlags flags = 0)
        {
            vxs_outcome raw;
            using (new Lease(this))
                return outcome.Take(Calls.BuilderUndo(this, (uint) flags, &raw), &raw);
        }

        /// <summary>Reverses the latest undoing.</summary>
        public Outcome Redo(BuildFlags flags = 0)
        {
            vxs_outcome raw;
            using (new Lease(this))
                return outcome.Take(Calls.BuilderRedo(this, (uint) flags, &raw), &raw);
        }

        /// <summary>A dry run where a ray meets something. With that placing, Place or Move decides the same.</summary>
        public Outcome Aim(Aim aim, out Placing placing)
        {
            vxs_outcome raw;
            placing = new Placing { StructSize = (uint) sizeof(Placing) };
            using (new Lease(this))
                fixed (Placing* result = &placing)
                    return outcome.Take(Calls.PieceAim(this, aim, result, &raw), &raw);
        }

        /// <summary>The first piece that a ray meets. Its type is null if there is none.</summary>
        public Pick Pick(Point from, Point to)
        {
            using (new Lease(this))
            {
                vxs_pick raw;
                Calls.PiecePick(this, from, to, &raw);
                return Voxspan.Pick.FromC(raw);
            }
        }

        /// <summary>What a rebaked world or a changed catalog has done to a piece.</summary>
        public PieceFault Inspect(ObjectId piece)
        {
            uint faults;
            Calls.PieceInspect(this, piece, &faults);
            return (PieceFault) faults;
        }

        void Unpin()
        {
            if (keptOpen.IsAllocated)
                keptOpen.Free();
        }

        internal override void Destroy()
        {
            C.vxs_builder_destroy((vxs_builder*) handle);
            Unpin();
        }
    }
}
