using System.Collections.Generic;
using UnityEngine;

namespace Voxspan.Unity
{
    /// <summary>Call these from OnDrawGizmos. They leave Gizmos.color as it was.</summary>
    public static class VoxspanGizmos
    {
        /// <summary>
        /// Draws what Query.FindBoxes gave: ground by its material, water blue and air walls as red wires.
        /// </summary>
        public static void DrawSpans(Query query, List<Box> boxes)
        {
            Color before = Gizmos.color;
            foreach (Box box in boxes)
            {
                Vector3 centre = ((box.Min + box.Max) * 0.5).ToVector3(), size = (box.Max - box.Min).ToVector3();
                Gizmos.color = GetColour(query, box);
                if (box.Layer != Layer.AirWall)
                    Gizmos.DrawCube(centre, size);
                Gizmos.DrawWireCube(centre, size);
            }
            Gizmos.color = before;
        }

        /// <summary>Walks are green, jumps and drops yellow, swims cyan and links magenta.</summary>
        public static void DrawPath(GroundPath path)
        {
            for (int index = 0; index < path.Legs.Count; index++)
                DrawLeg(path.Points[index], path.Points[index + 1], GetColour(path.Legs[index].Kind));
        }

        /// <summary>A flight is cyan.</summary>
        public static void DrawPath(FlightPath path)
        {
            for (int index = 1; index < path.Points.Count; index++)
                DrawLeg(path.Points[index - 1], path.Points[index], Color.cyan);
        }

        static void DrawLeg(Point from, Point to, Color colour)
        {
            // Off the floor, which would hide it.
            var lift = new Point(0, 0.05, 0);
            Color before = Gizmos.color;
            Gizmos.color = colour;
            Gizmos.DrawLine((from + lift).ToVector3(), (to + lift).ToVector3());
            Gizmos.DrawSphere((to + lift).ToVector3(), 0.1f);
            Gizmos.color = before;
        }

        static Color GetColour(LegKind kind)
        {
            switch (kind)
            {
                case LegKind.Walk:
                    return Color.green;
                case LegKind.Swim:
                    return Color.cyan;
                case LegKind.Link:
                    return Color.magenta;
                default:
                    return Color.yellow;
            }
        }

        static Color GetColour(Query query, Box box)
        {
            if (box.Layer != Layer.Ground)
                return box.Layer == Layer.Water ? new Color(0.2f, 0.5f, 1, 0.3f) : Color.red;
            uint rgb = query.GetColour(box.Material);
            return new Color((rgb >> 16) / 255f, (rgb >> 8 & 255) / 255f, (rgb & 255) / 255f, 0.6f);
        }
    }
}
