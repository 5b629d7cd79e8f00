using UnityEngine;

namespace Voxspan.Unity
{
    /// <summary>
    /// Players start here. In a scene with spawns, the bake fills the hollows that none of them reaches.
    /// </summary>
    [DisallowMultipleComponent]
    [AddComponentMenu("voxspan/Spawn")]
    public sealed class VoxspanSpawn : MonoBehaviour { }
}
