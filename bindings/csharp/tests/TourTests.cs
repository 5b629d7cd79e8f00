using System;
using System.IO;
using System.Linq;
using Voxspan;

/// <summary>Repeats tests/digest/tour_test.c, call for call.</summary>
static class TourTests
{
    const int Blocks = 40, Rounds = 200;

    static ulong state = 1, hash;

    public static void ReachesThePinnedHashes()
    {
        World world = null;
        string[] reached =
        {
            Stop("bake", () => world = Bake()),
            Stop("queries", () => Ask(world)),
            Stop("controller", () => Walk(world)),
            Stop("paths", () => FindPaths(world)),
            Stop("building", () => Build(world)),
            Stop("meshes", Mesh),
            Stop("planets", VisitPlanet),
        };
        world.Dispose();
        Check.Equal(string.Join("\n", File.ReadAllLines("tests/digest/tour.inc")), string.Join("\n", reached));
    }

    static string Stop(string name, Action visit)
    {
        hash = 0;
        visit();
        return $"\"{name} {hash:x16}\",";
    }

    static double Draw(double low, uint width)
    {
        state = state * 48271 % 2147483647;
        return low + state % (64 * width) / 64.0;
    }

    static Point DrawPoint(double y) => new Point(Draw(-19, 38), y, Draw(-19, 38));

    static void Mix(ulong value)
    {
        hash = unchecked((hash ^ value) * 0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }

    static void Mix(bool value) => Mix(value ? 1UL : 0);

    static void Mix(Point point)
    {
        foreach (double value in new[] { point.X, point.Y, point.Z })
            Mix(unchecked((ulong) BitConverter.DoubleToInt64Bits(value)));
    }

    static World Bake()
    {
        var meshes = new TriangleMesh[Blocks + 1];
        meshes[0] = Yard.Box(40, 0, 0, -20, 0, 1, 0, -1, 0, 0, 40, -20);
        for (int block = 1; block <= Blocks; block++)
        {
            Point at = DrawPoint(0);
            double shear = Draw(-2, 4), height = Draw(0.25, 3);
            meshes[block] = Yard.Box(3, 0, shear, at.X, 0, height, 0, 0, 0, 0, 2, at.Z);
        }
        World world = World.Bake(Yard.Of(meshes));
        Mix(world.Info.Hash);
        return world;
    }

    static void Ask(World world)
    {
        using (var query = new Query(world))
            for (int round = 0; round < Rounds; round++)
            {
                Point from = DrawPoint(5), to = DrawPoint(0.5);
                Floor floor = query.FindFloorBelow(from);
                Hit hit = query.CastRay(from, to);
                Move move = query.CheckMove(floor.Point, to);
                Mix(floor.Point);
                Mix(hit.IsHit);
                Mix(hit.Point);
                Mix(move.Arrived);
                Mix(move.Point);
            }
    }

    static void Walk(World world)
    {
        using (var query = new Query(world))
        using (var profile = new Profile(world))
        {
            Character character = profile.Place(query, new Point(0, 5, 0));
            var wish = new Point();
            for (int round = 0; round < Rounds; round++)
            {
                wish = round % 10 == 0 ? DrawPoint(0) : wish;
                Tick tick =
                    profile.Step(query, ref character, profile.MakeInput(wish, round % 25 == 0 ? Buttons.Jump : 0));
                Mix(tick.Point);
                Mix((ulong) tick.Events);
            }
        }
    }

    static void FindPaths(World world)
    {
        var path = new GroundPath();
        using (var graph = new Graph(world))
        using (var search = new Search(graph))
            for (int round = 0; round < Rounds; round++)
            {
                Mix((ulong) search.FindPath(DrawPoint(0), DrawPoint(0), path));
                foreach (Point point in path.Points)
                    Mix(point);
            }
    }

    static void Build(World world)
    {
        using (var catalog = new Catalog(world, new[] { Yard.Wall }))
        using (var instance = new Instance(world))
        using (var builder = new Builder(instance))
        {
            instance.SetCatalog(catalog);
            for (int round = 0; round < Blocks; round++)
            {
                Mix((ulong) builder.Place("wall", new Placing { At = DrawPoint(0), Yaw = 15.0 * round }).Refusal);
                Mix(instance.Info.Hash);
            }
        }
    }

    static void Mesh()
    {
        using (var volume = new Volume())
        {
            for (int round = 0; round < 6; round++)
            {
                BrushOp op = round % 3 == 2 ? BrushOp.Carve : BrushOp.Add;
                volume.Brush(new Brush { Shape = BrushShape.Ball, Op = op, Material = 1, From = DrawPoint(3),
                    Radius = 9, Smooth = true });
            }
            Mix(volume.Info.Hash);
            volume.Mesh(MixChunk, new RemeshOptions { Style = MeshStyle.Cubes });
            volume.Mesh(MixChunk, new RemeshOptions { Style = MeshStyle.Dual });
        }
    }

    static void MixChunk(Chunk chunk)
    {
        foreach (FloatArray3 at in chunk.Indices.Select(index => chunk.Vertices[index].Position))
            Mix(new Point(at[0], at[1], at[2]));
    }

    static void VisitPlanet()
    {
        using (var planet = new Planet(SolarSystem.Generate(7).Describe(0)))
        using (var generator = new Generator())
        {
            for (int round = 0; round < 10; round++)
            {
                Point above = planet.Locate(7.0 * round, 30.0 * round);
                Point ground = planet.FindGround(generator, above);
                planet.Edit(new PlanetEdit { From = ground, To = ground, Radius = 3 });
                Mix(planet.FindGround(generator, above));
            }
            Mix(planet.Info.Hash);
        }
    }
}
