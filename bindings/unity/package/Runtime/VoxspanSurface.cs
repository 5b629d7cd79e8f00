using UnityEngine;

namespace Voxspan.Unity
{
    /// <summary>
    /// Says what an object and its children are exported as. A child's own takes the place of its parent's.
    /// </summary>
    [DisallowMultipleComponent]
    [AddComponentMenu("voxspan/Surface")]
    public sealed class VoxspanSurface : MonoBehaviour
    {
        public enum Kind
        {
            Ground,
            AirWall,
            Water,
            Skipped,
        }

        [Tooltip("Ground stops bodies and rays, an air wall only bodies, and water neither.")]
        public Kind kind;

        [Tooltip("The name that queries report. If it is empty, that of the renderer's material.")]
        public string material;

        [Tooltip("It is solid all the way down, as terrain is.")]
        public bool solidBelow;
    }
}
