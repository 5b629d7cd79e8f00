using Voxspan;

/// <summary>A floor from -20 to 20, with a wall across x = 0 that leaves a gap from z = 10 on, and a tower.</summary>
static class Yard
{
    public static readonly Point West = new Point(-5, 0, 0), East = new Point(5, 0, 0), Up = new Point(0, 1, 0);
    public static readonly Point Tower = new Point(-15, 6, -15);

    static readonly float[] Cube = { 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0 };
    static readonly int[] Faces =
    {
        0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7,
    };

    /// <summary>It closes the gap.</summary>
    public static ObjectDef Plug => new ObjectDef { Min = new Point(0, 0, 10), Max = new Point(1, 4, 20) };

    public static TriangleMesh Box(params double[] transform) =>
        new TriangleMesh { Positions = Cube, Indices = Faces, Transform = transform };

    public static Geometry Of(params TriangleMesh[] meshes) => new Geometry { Meshes = meshes };

    public static PieceDef Wall =>
        new PieceDef { Name = "wall", Geometry = Of(Box(4, 0, 0, -2, 0, 3, 0, 0, 0, 0, 0.25, 0)) };

    public static SceneDef Scene()
    {
        Geometry geometry = Of(
            Box(40, 0, 0, -20, 0, 1, 0, -1, 0, 0, 40, -20),
            Box(1, 0, 0, 0, 0, 4, 0, 0, 0, 0, 30, -20),
            Box(4, 0, 0, -17, 0, 6, 0, 0, 0, 0, 4, -17));
        geometry.Materials = new[] { new MaterialDef { Name = "草地", Flags = 2 } };
        return new SceneDef
        {
            Geometry = geometry,
            Zones = new[]
            {
                new ZoneDef { Zone = new Zone { Name = "market", Data = 7 }, Patches = new double[] { -8, -3, -2, 3 } },
            },
            Links = new[] { new Link { Name = "ladder", From = new Point(-11, 0, -15), To = Tower } },
            Landmarks = new[] { new Landmark { Name = "start", At = West, IsSpawn = true } },
        };
    }

    public static World Bake() => World.Bake(Scene());
}
