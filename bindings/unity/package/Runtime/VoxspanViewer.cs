using System;
using System.Collections.Generic;
using UnityEngine;

namespace Voxspan.Unity
{
    /// <summary>
    /// Draws a baked world's spans round itself in the Scene view, and the path from itself to a target.
    /// </summary>
    [ExecuteAlways]
    [AddComponentMenu("voxspan/Viewer")]
    public sealed class VoxspanViewer : MonoBehaviour
    {
        [Tooltip("A baked world. Unity takes it as an asset if its name ends in .bytes.")]
        public TextAsset world;

        [Tooltip("Metres round this object.")]
        [Range(1, 64)]
        public float reach = 12;

        [Tooltip("Where the path leads. It may be left empty.")]
        public Transform target;

        readonly List<Box> boxes = new List<Box>();
        readonly GroundPath path = new GroundPath();
        World loaded;
        Query query;
        Search search;
        Extent? shown;

        // Unity would carry even a private field over a reload of scripts, though not the world.
        [NonSerialized] TextAsset tried;

        /// <summary>Reads the world anew before it next draws. The editor calls it when the asset changes.</summary>
        public void Reload()
        {
            search?.Dispose();
            query?.Dispose();
            loaded?.Dispose();
            search = null;
            query = null;
            loaded = null;
            shown = null;
            tried = null;
        }

        void OnDisable() => Reload();

        void OnDrawGizmos()
        {
            if (!enabled || world == null)
                return;
            try
            {
                if (tried != world)
                    Load();
                if (query != null)
                    Draw(transform.position.ToPoint());
            }
            catch (VoxspanException failure)
            {
                // Once, and not on every repaint.
                Reload();
                tried = world;
                Debug.LogError($"{world.name}: {failure.Message}", this);
            }
        }

        void Load()
        {
            Reload();
            tried = world;
            loaded = World.Load(world.bytes);
            query = new Query(loaded);
            if (loaded.Info.Frame != Frame.Unity)
                Debug.LogWarning(
                    $"{world.name} was not baked for Unity's frame, so it will not match the scene.", this);
        }

        void Draw(Point at)
        {
            // Whole metres, so that small moves reuse the boxes. FindBoxes takes at most 1,024 cells a side.
            int half = (int) Math.Max(1, Math.Min(reach, 500 * loaded.Info.Cell));
            var middle = new Coord((int) Math.Round(at.X), (int) Math.Round(at.Y), (int) Math.Round(at.Z));
            var wanted = new Extent(Shift(middle, -half), Shift(middle, half));
            if (shown != wanted)
            {
                boxes.Clear();
                query.FindBoxes(new BoxOptions { Keys = BoxKey.Material, Min = ToPoint(wanted.Min),
                    Max = ToPoint(wanted.Max) }, boxes);
                shown = wanted;
            }
            VoxspanGizmos.DrawSpans(query, boxes);
            if (target == null)
                return;
            if (search == null)
                using (var graph = new Graph(loaded))
                    search = new Search(graph);
            search.FindPath(at, target.position.ToPoint(), path, new PathOptions { Flags = PathFlags.Partial });
            VoxspanGizmos.DrawPath(path);
        }

        static Coord Shift(Coord at, int by) => new Coord(at.X + by, at.Y + by, at.Z + by);

        static Point ToPoint(Coord at) => new Point(at.X, at.Y, at.Z);
    }
}
