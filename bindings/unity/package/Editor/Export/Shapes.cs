using System;
using System.Collections.Generic;

namespace Voxspan.Unity
{
    /// <summary>Triangles for what Unity keeps without any. Their fronts face outward.</summary>
    static class Shapes
    {
        const int Sides = 16, QuarterRings = 4;

        static readonly int[] BoxFaces =
        {
            0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
        };

        public static TriangleMesh Box(Point centre, Point size)
        {
            var positions = new List<float>();
            for (int corner = 0; corner < 8; corner++)
            {
                positions.Add((float) (centre.X + Math.Abs(size.X) * ((corner & 1) - 0.5)));
                positions.Add((float) (centre.Y + Math.Abs(size.Y) * ((corner >> 1 & 1) - 0.5)));
                positions.Add((float) (centre.Z + Math.Abs(size.Z) * ((corner >> 2) - 0.5)));
            }
            return new TriangleMesh { Positions = positions.ToArray(), Indices = BoxFaces };
        }

        /// <summary>Round the origin, along axis 0, 1 or 2. If it is no longer than it is wide, it is a ball.</summary>
        public static TriangleMesh Capsule(double radius, double length, int axis)
        {
            const int Rings = 2 * QuarterRings + 2;
            var positions = new float[3 * Rings * Sides];
            var indices = new List<int>();
            for (int ring = 0; ring < Rings; ring++)
            {
                bool isUpper = ring > QuarterRings;
                double latitude = Math.PI / 2 * (ring - QuarterRings - (isUpper ? 1 : 0)) / QuarterRings;
                double along = radius * Math.Sin(latitude) + Math.Max(0, length / 2 - radius) * (isUpper ? 1 : -1);
                for (int side = 0; side < Sides; side++)
                {
                    int at = ring * Sides + side, next = ring * Sides + (side + 1) % Sides;
                    double longitude = 2 * Math.PI * side / Sides, across = radius * Math.Cos(latitude);
                    positions[3 * at + axis] = (float) along;
                    positions[3 * at + (axis + 1) % 3] = (float) (across * Math.Cos(longitude));
                    positions[3 * at + (axis + 2) % 3] = (float) (across * Math.Sin(longitude));
                    if (ring > 0 && ring + 1 < Rings)
                        indices.AddRange(new[] { at, next, next + Sides });
                    if (ring + 2 < Rings)
                        indices.AddRange(new[] { at, next + Sides, at + Sides });
                }
            }
            return new TriangleMesh { Positions = positions, Indices = indices.ToArray() };
        }

        public static int[] SplitQuads(int[] corners)
        {
            var indices = new List<int>();
            for (int at = 0; at + 3 < corners.Length; at += 4)
                indices.AddRange(new[] { corners[at], corners[at + 1], corners[at + 2], corners[at], corners[at + 2],
                    corners[at + 3] });
            return indices.ToArray();
        }

        /// <summary>In the unit cube. Each square is split as a heightmap's is.</summary>
        public static TriangleMesh Terrain(float[,] heights, bool[,] isSurface)
        {
            int rows = heights.GetLength(0), columns = heights.GetLength(1);
            var positions = new float[3 * rows * columns];
            var indices = new List<int>();
            for (int row = 0; row < rows; row++)
                for (int column = 0; column < columns; column++)
                {
                    int at = row * columns + column;
                    positions[3 * at] = column / (columns - 1f);
                    positions[3 * at + 1] = heights[row, column];
                    positions[3 * at + 2] = row / (rows - 1f);
                    if (row + 1 < rows && column + 1 < columns && (isSurface == null || isSurface[row, column]))
                        indices.AddRange(new[] { at, at + columns, at + columns + 1, at, at + columns + 1, at + 1 });
                }
            return new TriangleMesh { Positions = positions, Indices = indices.ToArray() };
        }
    }
}
