using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using Voxspan;
using Voxspan.Unity;
using static Check;

/// <summary>The program bakes what the writer writes. Nothing here touches the stubs.</summary>
static class WriterTests
{
    internal static string ScenePath => Path.Combine(Folder, "小镇 one.json");

    internal static byte[] BakeFile()
    {
        string baked = Path.Combine(Folder, "world.bytes");
        var start =
            new ProcessStartInfo(Environment.GetEnvironmentVariable("VOXSPAN"), $"bake \"{ScenePath}\" -o \"{baked}\"");
        start.UseShellExecute = false;
        start.RedirectStandardOutput = true;
        using (Process process = Process.Start(start))
        {
            process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Equal(0, process.ExitCode);
        }
        return File.ReadAllBytes(baked);
    }

    static World Bake(SceneWriter writer)
    {
        // Where a decimal comma is the custom.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        writer.Save(ScenePath);
        return World.Load(BakeFile());
    }

    internal static double Top(Query query, double x, double z)
    {
        Floor floor = query.FindFloorBelow(new Point(x, 999, z));
        return floor.Status == Status.Ok ? floor.Point.Y : double.NaN;
    }

    public static void MeshesBakeAsTheyDoFromMemoryInUnitysFrame()
    {
        var random = new Random(1);
        TriangleMesh[] meshes = Enumerable.Range(0, 20)
            .Select(_ => Yard.Box(
                Enumerable.Range(0, 12).Select(at => random.Next(-256, 256) / (at % 4 == 3 ? 16.0 : 64.0)).ToArray()))
            .ToArray();
        var writer = new SceneWriter();
        foreach (TriangleMesh mesh in meshes)
            writer.AddMesh(mesh, new Surface());
        World exported = Bake(writer);
        Equal(Frame.Unity, exported.Info.Frame);
        Equal(World.Bake(Yard.Of(meshes), new BakeOptions { Frame = Frame.Unity }).Info.Hash, exported.Info.Hash);
    }

    public static void AMeshMayBeReversedAndHaveNoIndices()
    {
        var mesh = new TriangleMesh { Positions = new float[] { 0, 1, 0, 9, 1, 0, 0, 1, 9 }, Reversed = true };
        var writer = new SceneWriter();
        writer.AddMesh(mesh, new Surface());
        Equal(World.Bake(Yard.Of(mesh), new BakeOptions { Frame = Frame.Unity }).Info.Hash, Bake(writer).Info.Hash);
        Throws<ArgumentException>(() => writer.AddMesh(new TriangleMesh(), new Surface()));
    }

    public static void AFloorStaysOnItsSideAndFacesUpEvenIfMirrored()
    {
        var square = new TriangleMesh { Positions = new float[] { 2, 1, 6, 2, 1, 9, 5, 1, 9, 5, 1, 6 },
            Indices = new[] { 0, 1, 2, 0, 2, 3 } };
        var writer = new SceneWriter();
        writer.AddMesh(square, new Surface());
        square.Transform = new double[] { 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, -1, 0 };
        writer.AddMesh(square, new Surface());
        var query = new Query(Bake(writer));
        // A face on a grid plane takes the step behind it, so one that faced down would lie a step higher.
        Near(1, query.FindNearestFloor(new Point(3, 1, 7), 0.5).Point.Y, 0.001);
        Near(3, query.FindNearestFloor(new Point(3, 3, -7), 0.5).Point.Y, 0.001);
        Equal(double.NaN, Top(query, -3, 7));
    }

    public static void CollidersShapesFaceOutward()
    {
        Type shapes = typeof(SceneWriter).Assembly.GetType("Voxspan.Unity.Shapes");
        Func<string, object[], TriangleMesh> make =
            (name, arguments) => (TriangleMesh) shapes.GetMethod(name).Invoke(null, arguments);
        Near(24, GetVolume(make("Box", new object[] { new Point(1, 2, 3), new Point(2, -3, 4) })));
        for (int axis = 0; axis < 3; axis++)
            Near(Math.PI * (4 / 3.0 + 2), GetVolume(make("Capsule", new object[] { 1.0, 4.0, axis })), 0.5);
        TriangleMesh flat = make("Terrain", new object[] { new float[,] { { 1, 1 }, { 1, 1 } }, null });
        Near(1 / 3.0, GetVolume(flat));
    }

    /// <summary>Of the cones from the origin to its triangles. Those that face the origin count less than 0.</summary>
    static double GetVolume(TriangleMesh mesh) => Enumerable.Range(0, mesh.Indices.Length / 3).Sum(triangle =>
    {
        Func<int, int, double> at =
            (corner, axis) => mesh.Positions[3 * mesh.Indices[3 * triangle + corner] + axis % 3];
        return Enumerable.Range(0, 3)
            .Sum(x => at(0, x) * (at(1, x + 1) * at(2, x + 2) - at(1, x + 2) * at(2, x + 1))) / 6;
    });

    public static void TerrainHasItsHeightsWithAndWithoutHoles()
    {
        var heights = new float[9, 9];
        var isSurface = new bool[8, 8];
        for (int z = 0; z < 9; z++)
            for (int x = 0; x < 9; x++)
                heights[z, x] = 0.01f * x + 0.05f * z;
        foreach (bool hasHole in new[] { false, true })
        {
            for (int at = 0; at < 64; at++)
                isSurface[at / 8, at % 8] = !hasHole || at != 8 * 2 + 5;
            var writer = new SceneWriter();
            writer.AddTerrain("hills", heights, isSurface, new Point(100, -3, 40), new Point(16, 10, 32),
                new Surface { Material = "grass" });
            World world = Bake(writer);
            var query = new Query(world);
            Equal("grass", world.GetMaterial(query.FindFloorBelow(new Point(101, 9, 41)).Material).Name);
            for (int at = 0; at < 64; at++)
            {
                double x = 2 * (at % 8) + 1.1, z = 4 * (at / 8) + 2.1, top = Top(query, 100 + x, 40 + z);
                if (isSurface[at / 8, at % 8])
                    Near(-3 + 10 * (0.01 * x / 2 + 0.05 * z / 4), top, 0.04);
                else
                    Equal(double.NaN, top);
            }
            Equal(Status.Ok, query.FindNearestFloor(new Point(101, -2.8, 41), 0.5).Status);
            Equal(!hasHole, query.GetColumn(new Point(101, 0, 41))[0].Bottom < -10);
        }
    }

    public static void NamesStayNames()
    {
        string odd = "a \"b\"\nf 1 1 9999 # 墙\\", cleaned = "a \"b\"_f 1 1 9999 # 墙_";
        TriangleMesh box = Yard.Box(4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4, 0);
        box.Name = odd;
        var writer = new SceneWriter();
        writer.AddMesh(box, new Surface { Material = odd });
        writer.AddTerrain(
            odd, new float[2, 2], null, new Point(9, 0, 0), new Point(4, 1, 4), new Surface { Material = odd });
        writer.AddSpawn(new string('墙', 200), new Point(2, 1.5, 2));
        World world = Bake(writer);
        var query = new Query(world);
        foreach (double x in new[] { 2, 11 })
            Equal(cleaned, world.GetMaterial(query.FindFloorBelow(new Point(x, 9, 2)).Material).Name);
        Equal(new string('墙', 85), world.GetLandmark(0).Name);
    }
}
