using System;
using System.IO;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>What a client needs to know of one of a catalog's types.</summary>
    public struct PieceType
    {
        /// <summary>As in its def.</summary>
        public string Name, Broken, Animation, Model;
        public PieceFlags Flags;
        /// <summary>The box round its spans, from its origin.</summary>
        public Point Min, Max;
    }

    /// <summary>The types of piece that players build with. Threads and instances share it. See catalog.h.</summary>
    public sealed unsafe class Catalog : Owner
    {
        /// <summary>Copies the defs, and bakes each for the world's grid.</summary>
        public Catalog(World world, PieceDef[] defs, RunOptions running = null) : base(Create(world, defs, running)) { }

        Catalog(IntPtr made) : base(made) { }

        /// <summary>Its hash, and the number of its types.</summary>
        public CatalogInfo Info => Calls.CatalogGetInfo(this);

        /// <summary>Loads a saved catalog. The bytes may come from anyone.</summary>
        public static Catalog Load(World world, byte[] bytes, RunOptions running = null) =>
            new Catalog(Calls.CatalogLoad(world, bytes, running));

        /// <summary>Writes its defs.</summary>
        public void Save(Stream stream) => Calls.CatalogSave(this, stream);

        /// <summary>One type, in the order of the defs.</summary>
        public PieceType Get(uint index)
        {
            if (index >= Info.Types)
                throw new ArgumentOutOfRangeException(nameof(index), $"There are {Info.Types} types.");
            using (new Lease(this))
            {
                vxs_piece_type type = Calls.CatalogGet(this, index);
                return new PieceType
                {
                    Name = Utf8.Share(type.def->name),
                    Broken = Utf8.Share(type.def->broken),
                    Animation = Utf8.Share(type.def->animation),
                    Model = Utf8.Share(type.def->model),
                    Flags = type.def->flags,
                    Min = type.min,
                    Max = type.max,
                };
            }
        }

        static IntPtr Create(World world, PieceDef[] defs, RunOptions running)
        {
            using (var arena = Arena.Open())
            {
                var raw =
                    (vxs_piece_def*) arena.Allocate(Guard.NotNull(defs, nameof(defs)).Length, sizeof(vxs_piece_def));
                for (int index = 0; index < defs.Length; index++)
                    raw[index] = defs[index].ToC(arena);
                return Calls.CatalogCreate(world, raw, (uint) defs.Length, running);
            }
        }

        internal override void Destroy() => C.vxs_catalog_destroy((vxs_catalog*) handle);
    }

    /// <summary>A group of pieces that is placed as one. It never changes.</summary>
    public sealed unsafe class Blueprint : Owner
    {
        /// <summary>Copies 1 to 1,024 parts.</summary>
        public Blueprint(Part[] parts) : base(Create(parts)) { }

        Blueprint(IntPtr made) : base(made) { }

        /// <summary>The same of placed pieces.</summary>
        public static Blueprint Capture(Instance instance, ObjectId[] pieces, Point origin)
        {
            fixed (ObjectId* first = Guard.NotNull(pieces, nameof(pieces)))
                return new Blueprint(Calls.BlueprintCapture(instance, first, (uint) pieces.Length, origin));
        }

        /// <summary>Loads a saved blueprint. The bytes may come from anyone.</summary>
        public static Blueprint Load(byte[] bytes) => new Blueprint(Calls.BlueprintLoad(bytes));

        /// <summary>Writes its parts.</summary>
        public void Save(Stream stream) => Calls.BlueprintSave(this, stream);

        /// <summary>A copy of its parts.</summary>
        public Part[] GetParts()
        {
            using (new Lease(this))
            {
                uint count;
                vxs_part* raw = Calls.BlueprintGetParts(this, &count);
                var parts = new Part[count];
                for (int index = 0; index < count; index++)
                    parts[index] = Part.FromC(raw[index]);
                return parts;
            }
        }

        static IntPtr Create(Part[] parts)
        {
            using (var arena = Arena.Open())
            {
                var raw = (vxs_part*) arena.Allocate(Guard.NotNull(parts, nameof(parts)).Length, sizeof(vxs_part));
                for (int index = 0; index < parts.Length; index++)
                    raw[index] = parts[index].ToC(arena);
                return Calls.BlueprintCreate(raw, (uint) parts.Length);
            }
        }

        internal override void Destroy() => C.vxs_blueprint_destroy((vxs_blueprint*) handle);
    }
}
