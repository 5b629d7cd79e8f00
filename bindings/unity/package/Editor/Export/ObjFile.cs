using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Voxspan.Unity
{
    /// <summary>
    /// Meshes of one layer, as they are placed. A scene cannot shear a mesh, but Unity's parents can.
    /// </summary>
    sealed class ObjFile
    {
        static readonly double[] Identity = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0 };

        readonly List<KeyValuePair<TriangleMesh, string>> parts = new List<KeyValuePair<TriangleMesh, string>>();

        /// <summary>What the scene says of the file.</summary>
        public readonly string Keys;

        public ObjFile(string keys)
        {
            Keys = keys;
        }

        /// <summary>A name that fits on one line and in 255 bytes. A backslash could join two lines.</summary>
        public static string Clean(string name)
        {
            var kept = new string((name ?? "").Take(255)
                .Select(letter => char.IsControl(letter) || letter == '\\' ? '_' : letter).ToArray());
            while (Encoding.UTF8.GetByteCount(kept) > 255 ||
                (kept.Length > 0 && char.IsHighSurrogate(kept[kept.Length - 1])))
                kept = kept.Remove(kept.Length - 1);
            return kept.Trim().Length == 0 ? "default" : kept.Trim();
        }

        public void Add(TriangleMesh mesh, string material) =>
            parts.Add(new KeyValuePair<TriangleMesh, string>(mesh, material));

        public void Save(string path)
        {
            using (var writer = new StreamWriter(File.Create(path), new UTF8Encoding(false)) { NewLine = "\n" })
            {
                long written = 0;
                foreach (KeyValuePair<TriangleMesh, string> part in parts)
                {
                    writer.WriteLine($"o {Clean(part.Key.Name)}\nusemtl {Clean(part.Value)}");
                    Write(writer, part.Key, ref written);
                }
            }
        }

        static void Write(TextWriter writer, TriangleMesh mesh, ref long written)
        {
            double[] transform = mesh.Transform ?? Identity;
            // The scene mirrors x to bring a file into Unity's frame, so the file holds the mirror image.
            bool turns = Determinant(transform) > 0 != mesh.Reversed;
            // Each part of a mesh has all its vertices, so only those that are used are written.
            var numbers = new Dictionary<int, long>();
            var corners = new long[3];
            for (int index = 0; index < mesh.Indices.Length; index++)
            {
                int vertex = mesh.Indices[index];
                if (!numbers.TryGetValue(vertex, out corners[index % 3]))
                {
                    corners[index % 3] = numbers[vertex] = ++written;
                    Func<int, double> place = row => Place(transform, row, mesh.Positions, vertex);
                    double[] mirrored = { -place(0), place(1), place(2) };
                    writer.WriteLine("v " + string.Join(" ", mirrored.Select(SceneWriter.Number)));
                }
                if (index % 3 == 2)
                    writer.WriteLine($"f {corners[0]} {corners[turns ? 2 : 1]} {corners[turns ? 1 : 2]}");
            }
        }

        static double Place(double[] m, int row, float[] positions, int vertex) =>
            m[4 * row] * positions[3 * vertex] + m[4 * row + 1] * positions[3 * vertex + 1] +
            m[4 * row + 2] * positions[3 * vertex + 2] + m[4 * row + 3];

        static double Determinant(double[] m) =>
            m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
                m[2] * (m[4] * m[9] - m[5] * m[8]);
    }
}
