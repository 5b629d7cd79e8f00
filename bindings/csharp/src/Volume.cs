using System;
using System.IO;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// Editable voxels. A volume and its copies share their blocks, so their calls take turns. Points count voxels.
    /// See volume.h and shaping.h.
    /// </summary>
    public sealed unsafe class Volume : Owner
    {
        /// <summary>All air, with MagicaVoxel's default colours.</summary>
        public Volume() : this(Calls.VolumeCreate()) { }

        Volume(IntPtr made, Family family = null) : base(made, family ?? new Family()) { }

        /// <summary>Its bounds, hash and size.</summary>
        public VolumeInfo Info => Calls.VolumeGetInfo(this);

        /// <summary>Loads a .vxv file. The bytes may come from anyone.</summary>
        public static Volume Load(byte[] bytes) => new Volume(Calls.VolumeLoad(bytes));

        /// <summary>Loads one frame of a .vox file. The bytes may come from anyone.</summary>
        public static Volume LoadVox(byte[] bytes, VoxOptions? options = null) =>
            new Volume(Calls.VoxLoad(bytes, options, null));

        /// <summary>Makes solid what the triangles enclose.</summary>
        public static Volume FromGeometry(Geometry geometry, VoxelizeOptions? options = null) =>
            new Volume(Calls.VolumeFromGeometry(geometry, options));

        /// <summary>Grows a tree.</summary>
        public static Volume FromTree(TreeOptions? options = null) => new Volume(Calls.VolumeFromTree(options));

        /// <summary>Writes its .vxv file.</summary>
        public void Save(Stream stream) => Calls.VolumeSave(this, stream);

        /// <summary>A snapshot, in constant time. Either may be edited.</summary>
        public Volume Copy() => new Volume(Calls.VolumeCopy(this), Family);

        /// <summary>Undoes or redoes: it becomes what one of its copies is.</summary>
        public void Restore(Volume snapshot)
        {
            using (EnterWith(snapshot, nameof(snapshot)))
                Calls.VolumeRestore(this, snapshot);
        }

        /// <summary>Makes it all air, and keeps its palette.</summary>
        public void Clear() => Calls.VolumeClear(this);

        /// <summary>What one of its materials is.</summary>
        public Swatch GetSwatch(byte material)
        {
            using (new Lease(this))
                return ((Swatch*) Calls.VolumeGetPalette(this))[material];
        }

        /// <summary>Names or colours one of its materials.</summary>
        public void SetSwatch(byte material, Swatch swatch)
        {
            using (new Lease(this))
            {
                Palette palette = *Calls.VolumeGetPalette(this);
                ((Swatch*) &palette)[material] = swatch;
                Calls.VolumeSetPalette(this, &palette);
            }
        }

        /// <summary>One voxel.</summary>
        public Voxel Get(Coord at)
        {
            Voxel voxel;
            Calls.VoxelGet(this, at, &voxel);
            return voxel;
        }

        /// <summary>Reads a byte for each voxel, along x first, then y, then z. Either array may be null.</summary>
        public void Read(Extent extent, byte[] materials, sbyte[] densities = null)
        {
            CheckRoom(extent, materials, densities);
            fixed (byte* firstMaterial = materials)
            fixed (sbyte* firstDensity = densities)
                Calls.VoxelsRead(this, extent, firstMaterial, firstDensity);
        }

        /// <summary>Replaces those voxels. Without densities they are plain cubes.</summary>
        public void Write(Extent extent, byte[] materials, sbyte[] densities = null)
        {
            CheckRoom(extent, Guard.NotNull(materials, nameof(materials)), densities);
            fixed (byte* firstMaterial = materials)
            fixed (sbyte* firstDensity = densities)
                Calls.VoxelsWrite(this, extent, firstMaterial, firstDensity);
        }

        /// <summary>Adds, carves or paints a shape.</summary>
        public void Brush(Brush brush) => Calls.VolumeBrush(this, brush);

        /// <summary>Copies voxels from any volume, even itself.</summary>
        public void Paste(Volume source, PasteOptions? options = null)
        {
            using (EnterWith(source, nameof(source)))
                Calls.VolumePaste(this, source, options);
        }

        /// <summary>Makes air of all that is outside.</summary>
        public void Crop(Extent kept) => Calls.VolumeCrop(this, kept);

        /// <summary>Writes the largest loose parts, as many as fit, and returns the full number.</summary>
        public int FindLoose(LoosePart[] parts, LooseOptions? options = null)
        {
            uint count;
            fixed (LoosePart* first = parts)
                Calls.VolumeFindLoose(this, options, first, (uint) Guard.Count(parts), &count);
            return (int) count;
        }

        /// <summary>Moves the part that has a voxel into a new volume.</summary>
        public Volume Lift(Coord seed) => new Volume(Calls.VolumeLift(this, seed), Family);

        /// <summary>The first solid voxel that the segment enters. Its material is 0 for a miss.</summary>
        public VoxelHit CastRay(Point from, Point to)
        {
            VoxelHit hit;
            Calls.VolumeCastRay(this, from, to, &hit);
            return hit;
        }

        /// <summary>Makes a world in which every solid voxel is ground.</summary>
        public World Bake(Placement? placement = null, BakeOptions? options = null, RunOptions running = null) =>
            new World(Calls.VolumeBake(this, placement, options, running));

        /// <summary>
        /// Visits the meshes of all of it, in a fixed order. The chunk is reused from visit to visit.
        /// </summary>
        public void Mesh(Action<Chunk> visit, RemeshOptions? options = null)
        {
            // A copy, which the visitor cannot edit.
            using (Volume still = Copy())
                Calls.VolumeMesh(still, options, Callbacks.VisitChunk, new Visit<Chunk>(new Chunk(), visit));
        }

        internal Family EnterWith(Volume other, string name) =>
            Family.Elder(Family, Guard.NotNull(other, name).Family).Enter();

        static void CheckRoom(Extent extent, byte[] materials, sbyte[] densities)
        {
            double voxels =
                Math.Max(0, (double) extent.Max.X - extent.Min.X) * Math.Max(0, (double) extent.Max.Y - extent.Min.Y) *
                            Math.Max(0, (double) extent.Max.Z - extent.Min.Z);
            if (voxels > materials?.Length || voxels > densities?.Length)
                throw new ArgumentException($"The extent has {voxels} voxels, which is more than an array holds.");
        }

        internal override void Destroy() => C.vxs_volume_destroy((vxs_volume*) handle);
    }
}
