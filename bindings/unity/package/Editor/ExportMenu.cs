using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Voxspan.Unity
{
    static class ExportMenu
    {
        [MenuItem("Tools/voxspan/Export Colliders and Terrain...")]
        static void ExportColliders() => Export(ExportSource.Colliders);

        [MenuItem("Tools/voxspan/Export Visible Meshes and Terrain...")]
        static void ExportRenderers() => Export(ExportSource.Renderers);

        static void Export(ExportSource source)
        {
            if (EditorApplication.isPlaying)
            {
                EditorUtility.DisplayDialog(
                    "voxspan", "Leave Play mode first: most meshes cannot be read in it.", "OK");
                return;
            }
            var roots = Enumerable.Range(0, SceneManager.sceneCount).Select(index => SceneManager.GetSceneAt(index))
                .Where(scene => scene.isLoaded).SelectMany(scene => scene.GetRootGameObjects());
            SceneWriter writer = SceneExporter.Gather(roots, source);
            if (writer.IsEmpty)
            {
                EditorUtility.DisplayDialog("voxspan", "The open scenes have nothing of that kind to export.", "OK");
                return;
            }
            string path =
                EditorUtility.SaveFilePanel("Export a voxspan scene", "", SceneManager.GetActiveScene().name, "json");
            if (string.IsNullOrEmpty(path))
                return;
            writer.Save(path);
            Debug.Log($"Now bake it: voxspan bake \"{path}\" -o Assets/world.bytes --no-cache");
        }
    }
}
