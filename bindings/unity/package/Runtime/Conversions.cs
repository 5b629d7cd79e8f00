using UnityEngine;

namespace Voxspan.Unity
{
    /// <summary>A world that was baked for Frame.Unity has Unity's own axes, so only the precision changes.</summary>
    public static class Conversions
    {
        public static Point ToPoint(this Vector3 vector) => new Point(vector.x, vector.y, vector.z);

        public static Vector3 ToVector3(this Point point) =>
            new Vector3((float) point.X, (float) point.Y, (float) point.Z);
    }
}
