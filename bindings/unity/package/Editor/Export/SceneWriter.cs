using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Voxspan.Unity
{
    /// <summary>What a mesh or a terrain becomes.</summary>
    public struct Surface
    {
        /// <summary>0 is ground.</summary>
        public Layer Layer;
        /// <summary>The name that queries report. Null: "default".</summary>
        public string Material;
        public bool SolidBelow;
    }

    /// <summary>
    /// Writes a scene file in Unity's frame, with its meshes and heightmaps in a folder beside it. It knows nothing of
    /// Unity but its conventions: all is given as Unity has it.
    /// </summary>
    public sealed class SceneWriter
    {
        readonly SortedDictionary<string, ObjFile> meshes =
            new SortedDictionary<string, ObjFile>(StringComparer.Ordinal);
        readonly List<Action<string>> heightmapFiles = new List<Action<string>>();
        readonly List<Func<string, string>> heightmaps = new List<Func<string, string>>();
        readonly List<string> spawns = new List<string>();

        /// <summary>There is nothing to bake.</summary>
        public bool IsEmpty => meshes.Count == 0 && heightmaps.Count == 0;

        /// <summary>Reads all but Positions64 and the materials. The arrays must not change until Save.</summary>
        public void AddMesh(TriangleMesh mesh, Surface surface)
        {
            if (mesh.Positions == null)
                throw new ArgumentException("A mesh needs Positions.", nameof(mesh));
            mesh.Indices = mesh.Indices ?? Enumerable.Range(0, mesh.Positions.Length / 3).ToArray();
            if (mesh.Indices.Length == 0)
                return;
            string layer =
                surface.Layer == Layer.Water ? "water" : surface.Layer == Layer.AirWall ? "air_wall" : "ground";
            bool solidBelow = surface.SolidBelow && surface.Layer != Layer.Water;
            string file = layer + (solidBelow ? "_solid.obj" : ".obj");
            if (!meshes.ContainsKey(file))
                meshes[file] = new ObjFile($"\"layer\": \"{layer}\"" + (solidBelow ? ", \"solid_below\": true" : ""));
            meshes[file].Add(mesh, surface.Material);
        }

        /// <summary>
        /// Heights run from 0 to 1, and both arrays are indexed by z and then x. A square is false in isSurface if it
        /// is a hole; that may be null. The corner is the terrain's position.
        /// </summary>
        public void AddTerrain(
            string name, float[,] heights, bool[,] isSurface, Point corner, Point size, Surface surface)
        {
            // A heightmap is solid below, which would fill the caves that holes lead to.
            bool isPlainGround = surface.Layer != Layer.Water && surface.Layer != Layer.AirWall;
            if (!isPlainGround || (isSurface != null && HasHoles(isSurface)))
            {
                TriangleMesh skin = Shapes.Terrain(heights, isSurface);
                skin.Name = name;
                skin.Transform = new[] { size.X, 0, 0, corner.X, 0, size.Y, 0, corner.Y, 0, 0, size.Z, corner.Z };
                AddMesh(skin, surface);
                return;
            }
            int rows = heights.GetLength(0), columns = heights.GetLength(1);
            string file = $"terrain{heightmaps.Count}.r16";
            string keys = $"\"size\": {List(columns, rows)}, \"origin\": {List(corner.X, corner.Z)}, " +
                          $"\"spacing\": {List(size.X / (columns - 1), size.Z / (rows - 1))}, " +
                          $"\"heights\": {List(corner.Y, corner.Y + size.Y)}, " +
                          $"\"material\": {Quote(ObjFile.Clean(surface.Material))}, \"note\": {Quote(name ?? "")}";
            heightmaps.Add(folder => $"{{\"file\": {Quote($"{folder}/{file}")}, {keys}}}");
            heightmapFiles.Add(folder => WriteHeights(Path.Combine(folder, file), heights));
        }

        /// <summary>In a scene with spawns, the bake fills the hollows that none of them reaches.</summary>
        public void AddSpawn(string name, Point at) =>
            spawns.Add($"{{\"name\": {Quote(ObjFile.Clean(name))}, \"at\": {List(at.X, at.Y, at.Z)}}}");

        /// <summary>For town.json, the folder is town~. Unity does not import one whose name ends so.</summary>
        public void Save(string path)
        {
            string name = Path.GetFileNameWithoutExtension(path) + "~";
            string folder = Path.Combine(Path.GetDirectoryName(Path.GetFullPath(path)), name);
            Directory.CreateDirectory(folder);
            foreach (KeyValuePair<string, ObjFile> mesh in meshes)
                mesh.Value.Save(Path.Combine(folder, mesh.Key));
            heightmapFiles.ForEach(write => write(folder));
            string[] keys =
            {
                "\"version\": 1",
                "\"frame\": \"unity\"",
                Section(
                    "meshes", meshes.Select(mesh => $"{{\"file\": {Quote($"{name}/{mesh.Key}")}, {mesh.Value.Keys}}}")),
                Section("heightmaps", heightmaps.Select(describe => describe(name))),
                Section("spawns", spawns),
            };
            File.WriteAllText(path, "{\n  " + string.Join(",\n  ", keys) + "\n}\n");
        }

        internal static string Number(double value) => value.ToString("R", CultureInfo.InvariantCulture);

        static bool HasHoles(bool[,] isSurface)
        {
            foreach (bool square in isSurface)
                if (!square)
                    return true;
            return false;
        }

        static void WriteHeights(string path, float[,] heights)
        {
            using (var writer = new BinaryWriter(File.Create(path)))
                foreach (float height in heights)
                    writer.Write((ushort) Math.Round(Math.Max(0, Math.Min(1, height)) * 65535.0));
        }

        static string Section(string key, IEnumerable<string> items) =>
            $"\"{key}\": [" + string.Join(",", items.Select(item => "\n    " + item)) + "\n  ]";

        static string List(params double[] numbers) => "[" + string.Join(", ", numbers.Select(Number)) + "]";

        static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
                quoted.Append(
                    letter < ' ' || letter == '"' || letter == '\\' ? $"\\u{(int) letter:x4}" : letter.ToString());
            return quoted.Append('"').ToString();
        }
    }
}
