using System;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Voxspan;
using Voxspan.Unity;
using static Check;
using static WriterTests;

/// <summary>The menu, the exporter and the viewer, run on the stubs.</summary>
static class PackageTests
{
    const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    static T Add<T>(GameObject parent, float x, float y, float z) where T : Component, new()
    {
        var made = new GameObject(typeof(T).Name);
        made.transform.position = new Vector3(x, y, z);
        made.transform.SetParent(parent.transform);
        return made.AddComponent<T>();
    }

    static byte[] Export(GameObject root, string menuItem)
    {
        SceneManager.StubScenes = new[] { new Scene { StubRoots = new[] { root } }, new Scene() };
        EditorUtility.StubChosen = ScenePath;
        File.Delete(ScenePath);
        typeof(SceneExporter).Assembly.GetType("Voxspan.Unity.ExportMenu").GetMethod(menuItem, Private)
            .Invoke(null, null);
        return BakeFile();
    }

    static GameObject MakeLevel()
    {
        var root = new GameObject("level");
        Add<BoxCollider>(root, 0, -0.5f, 0).size = new Vector3(40, 1, 40);
        var wall = Add<BoxCollider>(root, 5, 1, 0);
        wall.size = new Vector3(8, 2, 1);
        wall.center = new Vector3(2, 0, 0);
        wall.transform.rotation = new Quaternion { StubYaw = 90 };
        return root;
    }

    public static void CollidersAreExportedWithTheirPosesAndMarkers()
    {
        GameObject root = MakeLevel();
        Add<SphereCollider>(root, -10, 0, 10).transform.localScale = new Vector3(1, 1, 6);
        var log = Add<CapsuleCollider>(root, -10, 0, -10);
        log.direction = 0;
        log.transform.localScale = new Vector3(4, 2, 1);
        Add<BoxCollider>(root, 10, 1, 10).isTrigger = true;
        Add<BoxCollider>(root, 12, 1, 10).enabled = false;
        Add<BoxCollider>(root, 14, 1, 10).gameObject.SetActive(false);
        Add<BoxCollider>(Add<Rigidbody>(root, 0, 0, 0).gameObject, 16, 1, 10);
        var fence = Add<VoxspanSurface>(root, 0, 0, 0);
        fence.kind = VoxspanSurface.Kind.AirWall;
        Add<BoxCollider>(fence.gameObject, 10, 3, 15);
        Add<VoxspanSpawn>(root, 1, 0.1f, 2);
        var hills = new TerrainData { StubHeights = new[,] { { 0.5f, 0.5f }, { 0.5f, 0.5f } },
            StubHoles = new[,] { { true } } };
        hills.size = new Vector3(8, 6, 8);
        Add<Terrain>(root, 30, 1, 0).terrainData = hills;

        World world = World.Load(Export(root, "ExportColliders"));
        var query = new Query(world);
        Near(2, Top(query, 5, -5.5));
        Near(0, Top(query, 5, 3));
        Near(3, query.FindNearestFloor(new Point(-10, 3, 10), 0.5).Point.Y, 0.1);
        Near(1, query.FindNearestFloor(new Point(-12.5, 1, -10), 0.5, new Agent { Height = 1, Slope = 45 }).Point.Y,
            0.1);
        foreach (double x in new[] { 10, 12, 14, 16 })
            Near(0, Top(query, x, 10));
        Equal(Layer.AirWall, query.GetColumn(new Point(10, 0, 15)).Last().Layer);
        Near(4, Top(query, 34, 4));
        Near(1, world.GetLandmark(0).At.X);
    }

    public static void VisibleMeshesAreExportedByMaterialAtTheirFinestLevel()
    {
        var mesh = new Mesh
        {
            vertices = Enumerable.Range(0, 6).Select(at => new Vector3(at / 2 * 4, 0, at % 2 * 4)).ToArray(),
            StubParts = new[] { new[] { 0, 1, 3, 0, 3, 2 }, new[] { 2, 3, 5, 4 }, new[] { 0, 5 } },
            StubTopologies = new[] { MeshTopology.Triangles, MeshTopology.Quads, MeshTopology.Lines },
        };
        GameObject root = MakeLevel();
        Renderer[] levels = { Add<MeshRenderer>(root, 0, 1, 0), Add<MeshRenderer>(root, 0, 5, 0) };
        foreach (Renderer level in levels)
        {
            level.gameObject.AddComponent<MeshFilter>().sharedMesh = mesh;
            level.sharedMaterials = new[] { new Material { name = "stone" }, new Material { name = "wood" } };
        }
        root.AddComponent<LODGroup>()
            .SetLODs(levels.Select(level => new LOD { renderers = new[] { level } }).ToArray());

        var query = new Query(World.Load(Export(root, "ExportRenderers")));
        Near(1, Top(query, 7, 1));
        Equal("stone", query.GetMaterial(query.FindFloorBelow(new Point(2, 9, 2)).Material).Name);
        Equal("wood", query.GetMaterial(query.FindFloorBelow(new Point(5, 9, 3)).Material).Name);
        Equal(double.NaN, Top(query, -5, -5));
    }

    public static void TheViewerDrawsSpansAndAPathAndComplainsOnceUntilItIsRebaked()
    {
        GameObject root = MakeLevel();
        var viewer = Add<VoxspanViewer>(root, 2, 0, 0);
        Action<string> send = message => typeof(VoxspanViewer).GetMethod(message, Private).Invoke(viewer, null);
        byte[] baked = Export(root, "ExportColliders");
        viewer.world = new TextAsset { StubBytes = baked };
        viewer.target = Add<Rigidbody>(root, 8, 0, 0).transform;
        send("OnDrawGizmos");
        Near(2, Gizmos.StubCubes.Max(cube => cube[0].y + cube[1].y / 2));
        Near(14, Gizmos.StubCubes.Max(cube => cube[0].x + cube[1].x / 2));
        That(Gizmos.StubLines.Count > 1, "the path bends round the wall");
        Near(8, Gizmos.StubLines.Last()[1].x);
        Equal(0, Debug.StubComplaints.Count);

        viewer.world = new TextAsset { name = "town", StubBytes = new byte[9] };
        send("OnDrawGizmos");
        send("OnDrawGizmos");
        Equal(0, Owner.LiveCount);
        Equal(1, Debug.StubComplaints.Count);

        viewer.world.StubBytes = baked;
        Resources.StubAll = new[] { viewer, Add<VoxspanViewer>(root, 0, 0, 0) };
        foreach (string name in new[] { "other", "town" })
        {
            Gizmos.StubCubes.Clear();
            typeof(SceneExporter).Assembly.GetType("Voxspan.Unity.WorldWatcher")
                .GetMethod("OnPostprocessAllAssets", Private)
                .Invoke(null, new object[] { new[] { $"Assets/{name}.bytes" }, null, null, null, false });
            send("OnDrawGizmos");
            Equal(name == "town", Gizmos.StubCubes.Count > 0);
        }
        send("OnDisable");
        Equal(0, Owner.LiveCount);
    }

    public static void TheReadmesComponentFindsTheFloor()
    {
        GameObject root = MakeLevel();
        var grounded = Add<Grounded>(root, 5, 7, -3);
        grounded.town = new TextAsset { StubBytes = Export(root, "ExportColliders") };
        foreach (string message in new[] { "OnEnable", "Update", "OnDisable" })
            typeof(Grounded).GetMethod(message, Private).Invoke(grounded, null);
        Near(2, grounded.transform.position.y);
    }

    public static void ThePublicNamesAreAsPromised() => Promises.AreKept(
        "bindings/unity/tests/promises.txt", typeof(VoxspanViewer).Assembly, typeof(SceneExporter).Assembly);
}
