using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Voxspan.Unity
{
    /// <summary>A rebaked world is still the same asset, so its viewers must be told.</summary>
    sealed class WorldWatcher : AssetPostprocessor
    {
        static void OnPostprocessAllAssets(
            string[] imported, string[] deleted, string[] moved, string[] movedFrom, bool didDomainReload)
        {
            foreach (VoxspanViewer viewer in Resources.FindObjectsOfTypeAll<VoxspanViewer>())
                if (viewer.world != null && imported.Contains(AssetDatabase.GetAssetPath(viewer.world)))
                    viewer.Reload();
        }
    }
}
