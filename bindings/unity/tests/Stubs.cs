// Stand-ins for what the package uses of Unity, with the signatures of its scripting reference. Members whose names
// begin with Stub are the tests' own.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object
    {
        public virtual string name { get; set; }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 one => new Vector3(1, 1, 1);
    }

    /// <summary>It only turns about y.</summary>
    public struct Quaternion
    {
        public double StubYaw;
    }

    public struct Matrix4x4
    {
        float[,] cells;

        public float this[int row, int column] => cells[row, column];

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s)
        {
            float cos = (float) Math.Cos(q.StubYaw * Math.PI / 180), sin = (float) Math.Sin(q.StubYaw * Math.PI / 180);
            return new Matrix4x4
            {
                cells = new[,] { { cos * s.x, 0, sin * s.z, pos.x }, { 0, s.y, 0, pos.y },
                    { -sin * s.x, 0, cos * s.z, pos.z } },
            };
        }
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; }

        public static Color red => new Color(1, 0, 0, 1);
        public static Color green => new Color(0, 1, 0, 1);
        public static Color cyan => new Color(0, 1, 1, 1);
        public static Color magenta => new Color(1, 0, 1, 1);
        public static Color yellow => new Color(1, 0.92f, 0.016f, 1);
    }

    public sealed class GameObject : Object
    {
        public readonly List<Component> StubComponents = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public bool activeInHierarchy { get; private set; } = true;

        public void SetActive(bool value) => activeInHierarchy = value;

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { StubOwner = this };
            StubComponents.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject StubOwner;

        public override string name => gameObject.name;
        public GameObject gameObject => StubOwner;
        public Transform transform => gameObject.transform;

        public T[] GetComponents<T>() => gameObject.StubComponents.OfType<T>().ToArray();
    }

    /// <summary>Its pose is the world's, whatever its parent's.</summary>
    public class Transform : Component
    {
        readonly List<Transform> children = new List<Transform>();

        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 lossyScale => localScale;
        public Matrix4x4 localToWorldMatrix => Matrix4x4.TRS(position, rotation, localScale);
        public int childCount => children.Count;

        public Transform GetChild(int index) => children[index];

        public void SetParent(Transform p) => p.children.Add(this);

        public Vector3 TransformPoint(Vector3 position)
        {
            Matrix4x4 m = localToWorldMatrix;
            Func<int, float> row = at =>
                m[at, 0] * position.x + m[at, 1] * position.y + m[at, 2] * position.z + m[at, 3];
            return new Vector3(row(0), row(1), row(2));
        }
    }

    public class Behaviour : Component { public bool enabled { get; set; } = true; }
    public class MonoBehaviour : Behaviour { }
    public class Rigidbody : Component { }
    public class Material : Object { }

    public class TextAsset : Object
    {
        public byte[] StubBytes;
        public byte[] bytes => StubBytes;
    }

    public sealed class Resources
    {
        public static Object[] StubAll;

        public static T[] FindObjectsOfTypeAll<T>() where T : Object => StubAll.OfType<T>().ToArray();
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
    }

    public class MeshCollider : Collider { public Mesh sharedMesh { get; set; } }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public int direction { get; set; } = 1;
    }

    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3 }

    public sealed class Mesh : Object
    {
        public int[][] StubParts;
        public MeshTopology[] StubTopologies;

        public Vector3[] vertices { get; set; }
        public int subMeshCount => StubParts.Length;

        public MeshTopology GetTopology(int submesh) => StubTopologies[submesh];

        public int[] GetIndices(int submesh) => StubParts[submesh];
    }

    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public Material[] sharedMaterials { get; set; } = new Material[0];
    }

    public class MeshRenderer : Renderer { }

    public struct LOD { public Renderer[] renderers; }

    public class LODGroup : Component
    {
        LOD[] levels;

        public LOD[] GetLODs() => levels;

        public void SetLODs(LOD[] lods) => levels = lods;
    }

    public sealed class Terrain : Behaviour { public TerrainData terrainData { get; set; } }

    public sealed class TerrainData : Object
    {
        public float[,] StubHeights;
        public bool[,] StubHoles;

        public Vector3 size { get; set; }
        public int heightmapResolution => StubHeights.GetLength(0);
        public int holesResolution => heightmapResolution - 1;

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => StubHeights;

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => StubHoles;
    }

    public sealed class Gizmos
    {
        public static readonly List<Vector3[]> StubCubes = new List<Vector3[]>(), StubLines = new List<Vector3[]>();

        public static Color color { get; set; }

        public static void DrawCube(Vector3 center, Vector3 size) => StubCubes.Add(new[] { center, size });

        public static void DrawWireCube(Vector3 center, Vector3 size) { }

        public static void DrawLine(Vector3 from, Vector3 to) => StubLines.Add(new[] { from, to });

        public static void DrawSphere(Vector3 center, float radius) { }
    }

    public class Debug
    {
        public static readonly List<object> StubComplaints = new List<object>();

        public static void Log(object message) { }

        public static void LogWarning(object message, Object context) => StubComplaints.Add(message);

        public static void LogError(object message, Object context) => StubComplaints.Add(message);
    }

    public sealed class ExecuteAlways : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public GameObject[] StubRoots;

        public string name => "Untitled";
        public bool isLoaded => StubRoots != null;

        public GameObject[] GetRootGameObjects() => StubRoots;
    }

    public class SceneManager
    {
        public static Scene[] StubScenes;

        public static int sceneCount => StubScenes.Length;

        public static Scene GetSceneAt(int index) => StubScenes[index];

        public static Scene GetActiveScene() => StubScenes[0];
    }
}

namespace UnityEditor
{
    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }

    public class AssetPostprocessor { }

    public sealed class AssetDatabase
    {
        public static string GetAssetPath(UnityEngine.Object assetObject) => $"Assets/{assetObject.name}.bytes";
    }

    public sealed class EditorApplication { public static bool isPlaying { get; set; } }

    public class EditorUtility
    {
        public static string StubChosen;

        public static bool DisplayDialog(string title, string message, string ok) => true;

        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) =>
            StubChosen;
    }
}
