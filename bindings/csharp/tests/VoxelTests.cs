using System;
using System.Linq;
using Voxspan;
using static Check;

static class VoxelTests
{
    static Brush Block(BrushOp op, Point from, Point to) => new Brush { Op = op, Material = 1, From = from, To = to };

    public static void AVolumeIsEditedSavedAndRestored()
    {
        var volume = new Volume();
        var extent = new Extent(new Coord(0, 0, 0), new Coord(3, 1, 1));
        volume.Write(extent, new byte[] { 4, 0, 5 });
        Swatch swatch = volume.GetSwatch(4);
        swatch.Name = "石头";
        volume.SetSwatch(4, swatch);
        Throws<ArgumentException>(() => swatch.Name = new string('x', 64));
        Volume before = volume.Copy(), loaded = Volume.Load(Saved(volume.Save));
        Equal<string>("石头", loaded.GetSwatch(4).Name);
        Equal(new Coord(2, 0, 0), loaded.CastRay(new Point(9, 0.5, 0.5), new Point(0, 0.5, 0.5)).At);
        Equal(1, volume.FindLoose(new LoosePart[1]));
        Equal<byte>(5, volume.Lift(new Coord(2, 0, 0)).Get(new Coord(2, 0, 0)).Material);
        Equal(1UL, volume.Info.Voxels);
        volume.Restore(before);
        var read = new byte[3];
        volume.Read(extent, read);
        Equal("4 0 5", string.Join(" ", read));
    }

    public static void ADigReachesTheInstanceAndTheMeshes()
    {
        var volume = new Volume();
        volume.Brush(Block(BrushOp.Add, new Point(0, 0, 0), new Point(16, 8, 16)));
        World world = volume.Bake();
        var instance = new Instance(world);
        var query = new Query(world);
        var remesher = new Remesher(volume);
        var chunk = new Chunk();
        ChunkAction action;
        Action<ChunkAction> meshes = expected =>
        {
            remesher.Update();
            while (remesher.Work(TimeSpan.Zero) == Status.InProgress) { }
            That(remesher.TryTakeChange(chunk, out action) && action == expected, $"the chunk has {expected}");
            That(!remesher.TryTakeChange(chunk, out action), "it is the only one");
        };
        meshes(ChunkAction.Add);
        Equal(36, chunk.Indices.Count);

        Volume before = volume.Copy();
        volume.Brush(Block(BrushOp.Carve, new Point(4, 5, 4), new Point(8, 8, 8)));
        instance.Dig(volume, before);
        query.Use(instance);
        Near(5, query.FindFloorBelow(new Point(6, 20, 6)).Point.Y);
        meshes(ChunkAction.Replace);
        That(chunk.Indices.Count > 36, "the pit has faces");
    }

    public static void APlanetsEditsTravelAndItsPatchesBake()
    {
        var planet = new Planet(SolarSystem.Generate(7).Describe(0));
        Planet copy = Planet.Load(Saved(planet.Save));
        var generator = new Generator();
        Point ground = planet.FindGround(generator, planet.Locate(20, 35));
        planet.Edit(new PlanetEdit { From = ground, To = ground, Radius = 4 });
        copy.Apply(Saved(stream => planet.SaveEdits(stream, 0)));
        Equal(planet.Info.Hash, copy.Info.Hash);
        Equal(planet.Def.Grounds[0].Name.ToString(), copy.Def.Grounds[0].Name.ToString());
        Equal<byte>(0, copy.GetVoxel(generator, ground - Tangents.At(ground).Up).Materials[0]);
        Point above = planet.GetChart(ground).FromPlanet(ground);
        Near(above.Y - 4, new Query(planet.Bake(ground, 16)).FindFloorBelow(above).Point.Y, 0.6);
        That(planet.MakeModel(Constants.ModelBuildings).Length > 0, "a building has triangles");
        Throws<FormatException>(() => planet.Mesh(ground * 9, tract =>
        {
            That(tract.Indices.Count > 0 && tract.Indices.Max() < tract.Vertices.Count, "a tract has triangles");
            throw new FormatException();
        }));
    }

    public static void ATravellerWalksOnceOtherThreadsHaveMadeItsGround()
    {
        var planet = new Planet(SolarSystem.Generate(7).Describe(0));
        var generator = new Generator();
        var land = new Land(planet, new LandOptions { Cell = 1 });
        var scenery = new Scenery(planet, land, new SceneryOptions { Unseen = true });
        Throws<ArgumentException>(() => new Scenery(planet, land));
        var profile = new Profile(land.GetGrid());
        Point ground = planet.FindGround(generator, planet.Locate(20, 35)), up = Tangents.At(ground).Up;
        Traveller traveller;
        Tick tick;
        Equal(Status.NotLoaded, land.Place(profile, ground + up, out traveller));
        planet.Dispose();
        for (int round = 0; land.Step(profile, ref traveller, new Point(), 0, out tick) == Status.NotLoaded; round++)
        {
            That(round < 50, "the ground comes");
            scenery.Update(null);
            SceneryTask task = scenery.TakeTask();
            OnThread(() => { using (task) task?.Run(generator); });
        }
        Hit hit;
        Equal(Status.Ok, land.CastRay(traveller.At + up, traveller.At - up * 5, out hit));
        That(hit.IsHit, "there is ground under it");
    }

    public static void ASceneryShowsTracts()
    {
        var planet = new Planet(SolarSystem.Generate(7).Describe(0));
        var generator = new Generator();
        var scenery = new Scenery(planet);
        var tract = new Tract();
        ChunkAction action;
        for (int round = 0; !scenery.TryTakeChange(tract, out action); round++)
        {
            That(round < 1000, "a tract comes");
            scenery.Update(new Viewer { At = planet.Locate(0, 0) * 50 });
            scenery.Work(generator, TimeSpan.Zero);
        }
        That(action == ChunkAction.Add && tract.Vertices.Count > 0, "it is added, with its vertices");
    }
}
