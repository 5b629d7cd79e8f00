using System;
using Voxspan.Native;

namespace Voxspan
{
    public partial struct Point
    {
        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Point operator -(Point a, Point b) => new Point(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Point operator *(Point a, double factor) => new Point(a.X * factor, a.Y * factor, a.Z * factor);

        /// <summary>The same spot of one imported level, as another engine has it.</summary>
        public Point Convert(Frame from, Frame to) => C.vxs_point_convert(this, (uint) from, (uint) to);
    }

    /// <summary>Triangles in the world's frame. The front of (a, b, c) is where (b - a) x (c - a) points.</summary>
    public struct TriangleMesh
    {
        /// <summary>x, y, z for each vertex. Set this or Positions64.</summary>
        public float[] Positions;
        /// <summary>For levels too far from the origin for floats.</summary>
        public double[] Positions64;
        /// <summary>Three a triangle. Null: vertices 0, 1, 2 are the first, and so on.</summary>
        public int[] Indices;
        /// <summary>One index into the geometry's materials for each triangle. Null: all are Material.</summary>
        public ushort[] Materials;
        /// <summary>Three rows of four, applied to (x, y, z, 1). Null: none. It may mirror.</summary>
        public double[] Transform;
        /// <summary>Shown in errors.</summary>
        public string Name;
        public uint Material;
        /// <summary>The corners run the other way.</summary>
        public bool Reversed;

        internal unsafe vxs_mesh ToC(Arena arena)
        {
            if (Positions != null && Positions64 != null)
                throw new ArgumentException("A mesh has either Positions or Positions64.");
            Array positions = (Array) Positions ?? Positions64;
            uint vertices = Guard.Groups(positions, 3, nameof(Positions));
            uint triangles = Indices == null
                ? Guard.Groups(positions, 9, nameof(Positions))
                : Guard.Groups(Indices, 3, nameof(Indices));
            if (Materials != null)
                Guard.Holds(Materials, triangles, nameof(Materials));
            if (Transform != null && Transform.Length != 12)
                throw new ArgumentException("A mesh's Transform is three rows of four numbers.");
            return new vxs_mesh
            {
                positions = (float*) arena.Pin(Positions),
                positions64 = (double*) arena.Pin(Positions64),
                indices = (uint*) arena.Pin(Indices),
                materials = (ushort*) arena.Pin(Materials),
                transform = (double*) arena.Pin(Transform),
                name = arena.Text(Name),
                vertex_count = vertices,
                triangle_count = triangles,
                material = Material,
                reversed = Reversed,
            };
        }
    }

    /// <summary>Terrain that is solid down to the scene's base.</summary>
    public struct Heightmap
    {
        /// <summary>By row and then column. A row runs along x.</summary>
        public ushort[,] Samples;
        /// <summary>Shown in errors.</summary>
        public string Name;
        /// <summary>The first sample's place in plan.</summary>
        public double OriginX, OriginZ;
        /// <summary>Between columns, and between rows.</summary>
        public double SpacingX, SpacingZ;
        /// <summary>The heights of the samples 0 and 65,535.</summary>
        public double Lowest, Highest;
        /// <summary>An index into the geometry's.</summary>
        public uint Material;
        /// <summary>The squares round such a sample are left out.</summary>
        public ushort? Hole;

        internal unsafe vxs_heightmap ToC(Arena arena) => new vxs_heightmap
        {
            samples = (ushort*) arena.Pin(Guard.NotNull(Samples, nameof(Samples))),
            name = arena.Text(Name),
            columns = (uint) Samples.GetLength(1),
            rows = (uint) Samples.GetLength(0),
            origin = Pair(OriginX, OriginZ),
            spacing = Pair(SpacingX, SpacingZ),
            heights = Pair(Lowest, Highest),
            material = Material,
            hole = Hole ?? 0,
            has_holes = Hole.HasValue,
        };

        static DoubleArray2 Pair(double first, double second) => new DoubleArray2 { [0] = first, [1] = second };
    }

    /// <summary>A zone has the floors whose cell's centre is in its polygon or in one of its patches.</summary>
    public struct ZoneDef
    {
        public Zone Zone;
        /// <summary>Two numbers a corner, in plan.</summary>
        public double[] Polygon;
        /// <summary>Four numbers a box in plan: its least and its greatest corner.</summary>
        public double[] Patches;
        /// <summary>The lowest and the highest top of its floors. Null: all.</summary>
        public double[] Heights;

        internal unsafe vxs_zone_def ToC(Arena arena)
        {
            if (Heights != null)
                Guard.Holds(Heights, 2, nameof(Heights));
            return new vxs_zone_def
            {
                zone = Zone.ToC(arena),
                polygon = (double*) arena.Pin(Polygon),
                patches = (double*) arena.Pin(Patches),
                heights = (double*) arena.Pin(Heights),
                corner_count = Guard.Groups(Polygon, 2, nameof(Polygon)),
                patch_count = Guard.Groups(Patches, 4, nameof(Patches)),
            };
        }
    }
}
