using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Voxspan.Unity
{
    /// <summary>What a world is made from, besides terrain.</summary>
    public enum ExportSource
    {
        /// <summary>Mesh, box, sphere and capsule colliders.</summary>
        Colliders,
        /// <summary>The meshes that are drawn, at their finest level of detail.</summary>
        Renderers,
    }

    /// <summary>Gathers what is active and enabled, and has no rigidbody, into a scene file.</summary>
    public sealed class SceneExporter
    {
        readonly Dictionary<Mesh, float[]> positions = new Dictionary<Mesh, float[]>();
        readonly HashSet<Renderer> coarse = new HashSet<Renderer>();
        readonly SceneWriter writer;
        readonly ExportSource source;

        SceneExporter(ExportSource from)
        {
            writer = new SceneWriter();
            source = from;
        }

        /// <summary>
        /// Reads those objects and their children. More may be added to the result before it is saved.
        /// </summary>
        public static SceneWriter Gather(IEnumerable<GameObject> roots, ExportSource source)
        {
            var exporter = new SceneExporter(source);
            foreach (GameObject root in roots)
                exporter.Visit(root.transform, null);
            return exporter.writer;
        }

        void Visit(Transform node, VoxspanSurface inherited)
        {
            if (!node.gameObject.activeInHierarchy || node.GetComponents<Rigidbody>().Length > 0)
                return;
            VoxspanSurface marker = node.GetComponents<VoxspanSurface>().DefaultIfEmpty(inherited).First();
            if (node.GetComponents<VoxspanSpawn>().Length > 0)
                writer.AddSpawn(node.name, node.position.ToPoint());
            foreach (LOD[] levels in node.GetComponents<LODGroup>().Select(group => group.GetLODs()))
                coarse.UnionWith(levels.Skip(1).SelectMany(level => level.renderers.Except(levels[0].renderers)));
            if (marker == null || marker.kind != VoxspanSurface.Kind.Skipped)
                AddOwn(node, marker);
            for (int child = 0; child < node.childCount; child++)
                Visit(node.GetChild(child), marker);
        }

        void AddOwn(Transform node, VoxspanSurface marker)
        {
            foreach (Terrain terrain in node.GetComponents<Terrain>()
                .Where(terrain => terrain.enabled && terrain.terrainData != null))
                AddTerrain(node, terrain.terrainData, marker);
            if (source == ExportSource.Colliders)
            {
                // Water is often a trigger.
                bool takesTriggers = marker != null && marker.kind == VoxspanSurface.Kind.Water;
                foreach (Collider collider in node.GetComponents<Collider>())
                    if (collider.enabled && (!collider.isTrigger || takesTriggers))
                        AddCollider(node, collider, marker);
            }
            else if (node.GetComponents<MeshRenderer>().Any(renderer => renderer.enabled && !coarse.Contains(renderer)))
            {
                foreach (MeshFilter filter in node.GetComponents<MeshFilter>())
                    AddMesh(node, filter.sharedMesh, marker);
            }
        }

        void AddTerrain(Transform node, TerrainData data, VoxspanSurface marker)
        {
            float[,] heights = data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution);
            bool[,] isSurface = data.GetHoles(0, 0, data.holesResolution, data.holesResolution);
            Surface surface = Describe(marker, "terrain");
            writer.AddTerrain(node.name, heights, isSurface, node.position.ToPoint(), data.size.ToPoint(), surface);
        }

        void AddCollider(Transform node, Collider collider, VoxspanSurface marker)
        {
            Vector3 scale = node.lossyScale;
            float[] scales = { Math.Abs(scale.x), Math.Abs(scale.y), Math.Abs(scale.z) };
            if (collider is MeshCollider)
            {
                AddMesh(node, ((MeshCollider) collider).sharedMesh, marker);
            }
            else if (collider is BoxCollider)
            {
                var box = (BoxCollider) collider;
                Add(node, Shapes.Box(box.center.ToPoint(), box.size.ToPoint()), node.localToWorldMatrix, marker, 0);
            }
            else if (collider is SphereCollider)
            {
                var ball = (SphereCollider) collider;
                AddRound(node, Shapes.Capsule(ball.radius * scales.Max(), 0, 1), ball.center, marker);
            }
            else if (collider is CapsuleCollider)
            {
                var capsule = (CapsuleCollider) collider;
                int axis = capsule.direction;
                float radius = capsule.radius * Math.Max(scales[(axis + 1) % 3], scales[(axis + 2) % 3]);
                AddRound(node, Shapes.Capsule(radius, capsule.height * scales[axis], axis), capsule.center, marker);
            }
        }

        /// <summary>An uneven scale leaves such a collider round, so its size is worked out beforehand.</summary>
        void AddRound(Transform node, TriangleMesh shape, Vector3 centre, VoxspanSurface marker) =>
            Add(node, shape, Matrix4x4.TRS(node.TransformPoint(centre), node.rotation, Vector3.one), marker, 0);

        void AddMesh(Transform node, Mesh mesh, VoxspanSurface marker)
        {
            if (mesh == null)
                return;
            if (!positions.ContainsKey(mesh))
                positions[mesh] = mesh.vertices.SelectMany(vertex => new[] { vertex.x, vertex.y, vertex.z }).ToArray();
            for (int part = 0; part < mesh.subMeshCount; part++)
            {
                MeshTopology topology = mesh.GetTopology(part);
                if (topology != MeshTopology.Triangles && topology != MeshTopology.Quads)
                    continue;
                int[] indices = mesh.GetIndices(part);
                var shape = new TriangleMesh { Positions = positions[mesh] };
                shape.Indices = topology == MeshTopology.Quads ? Shapes.SplitQuads(indices) : indices;
                Add(node, shape, node.localToWorldMatrix, marker, part);
            }
        }

        void Add(Transform node, TriangleMesh shape, Matrix4x4 matrix, VoxspanSurface marker, int part)
        {
            shape.Name = node.name;
            shape.Transform = Enumerable.Range(0, 12).Select(index => (double) matrix[index / 4, index % 4]).ToArray();
            Material drawn = node.GetComponents<MeshRenderer>().SelectMany(renderer => renderer.sharedMaterials)
                .ElementAtOrDefault(part);
            writer.AddMesh(shape, Describe(marker, drawn != null ? drawn.name : null));
        }

        static Surface Describe(VoxspanSurface marker, string material)
        {
            if (marker == null)
                return new Surface { Material = material };
            return new Surface
            {
                Layer = marker.kind == VoxspanSurface.Kind.Water ? Layer.Water
                    : marker.kind == VoxspanSurface.Kind.AirWall ? Layer.AirWall : Layer.Ground,
                Material = string.IsNullOrWhiteSpace(marker.material) ? material : marker.material,
                SolidBelow = marker.solidBelow,
            };
        }
    }
}
