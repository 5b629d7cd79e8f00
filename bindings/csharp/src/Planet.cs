using System;
using System.IO;
using Voxspan.Native;

namespace Voxspan
{
    public partial struct SolarSystem
    {
        /// <summary>The system at one position among a seed's stars. A generator of 0 is the newest.</summary>
        public static unsafe SolarSystem Generate(ulong seed, Coord position = default(Coord), uint generator = 0)
        {
            var system = new SolarSystem { StructSize = (uint) sizeof(SolarSystem), Generator = generator };
            Calls.SystemGenerate(seed, position, &system);
            return system;
        }

        /// <summary>Describes the planet on one of its orbits.</summary>
        public unsafe PlanetDef Describe(uint orbit)
        {
            var def = new PlanetDef { StructSize = (uint) sizeof(PlanetDef) };
            Calls.PlanetDescribe(this, orbit, &def);
            return def;
        }
    }

    public partial struct Tangents
    {
        /// <summary>
        /// The frame at a point of a planet. Pass a moving body's last frame to keep it from twisting.
        /// </summary>
        public static unsafe Tangents At(Point point, Tangents? before = null)
        {
            Tangents last = before.GetValueOrDefault();
            return C.vxs_planet_find_tangents(point, before.HasValue ? &last : null);
        }
    }

    public partial struct Chart
    {
        /// <summary>A point of the planet in the chart's world.</summary>
        public unsafe Point FromPlanet(Point point)
        {
            fixed (Chart* self = &this)
                return C.vxs_chart_from_planet(self, point);
        }

        /// <summary>The reverse.</summary>
        public unsafe Point ToPlanet(Point point)
        {
            fixed (Chart* self = &this)
                return C.vxs_chart_to_planet(self, point);
        }
    }

    /// <summary>One thread's working memory for generating. It serves any planet.</summary>
    public sealed unsafe class Generator : Owner
    {
        /// <summary>It takes a few megabytes.</summary>
        public Generator() : base(Calls.GeneratorCreate()) { }

        internal override void Destroy() => C.vxs_generator_destroy((vxs_generator*) handle);
    }

    /// <summary>
    /// A generated planet, and what has been dug and filled on it. Points count metres from its centre. One thread
    /// edits it, and between edits any number may read it. See planet.h.
    /// </summary>
    public sealed unsafe class Planet : Owner
    {
        /// <summary>Generates nothing yet.</summary>
        public Planet(PlanetDef def) : this(Calls.PlanetCreate(def)) { }

        Planet(IntPtr made) : base(made, new Family()) { }

        /// <summary>Its hash, revision and size.</summary>
        public PlanetInfo Info => Calls.PlanetGetInfo(this);

        /// <summary>A copy of its description.</summary>
        public PlanetDef Def
        {
            get
            {
                using (new Lease(this))
                    return *Calls.PlanetGetDef(this);
            }
        }

        internal override bool CallsAlone => false;

        /// <summary>Loads a planet's file. The bytes may come from anyone.</summary>
        public static Planet Load(byte[] bytes) => new Planet(Calls.PlanetLoad(bytes));

        /// <summary>Writes its description and its edits.</summary>
        public void Save(Stream stream) => Calls.PlanetSave(this, stream);

        /// <summary>Writes the edits after a revision, as a delta.</summary>
        public void SaveEdits(Stream stream, ulong since) => Calls.PlanetSaveEdits(this, since, stream);

        /// <summary>Makes those edits of a delta that it lacks, or none. The bytes may come from anyone.</summary>
        public void Apply(byte[] delta)
        {
            using (Family.Enter())
                Calls.PlanetApply(this, delta);
        }

        /// <summary>Digs or fills anywhere.</summary>
        public void Edit(PlanetEdit edit)
        {
            using (Family.Enter())
                Calls.PlanetEditGround(this, edit);
        }

        /// <summary>The point at a height over its radius. Degrees.</summary>
        public Point Locate(double latitude, double longitude, double height = 0) =>
            Calls.PlanetLocate(this, latitude, longitude, height);

        /// <summary>In metres a second squared.</summary>
        public Point GetGravity(Point point) => Calls.PlanetGetGravity(this, point);

        /// <summary>Generates the voxel that holds a point.</summary>
        public PlanetVoxel GetVoxel(Generator generator, Point point)
        {
            PlanetVoxel voxel;
            Calls.PlanetGetVoxel(this, generator, point, &voxel);
            return voxel;
        }

        /// <summary>The highest ground over or under a point.</summary>
        public Point FindGround(Generator generator, Point point)
        {
            Point ground;
            Calls.PlanetFindGround(this, generator, point, &ground);
            return ground;
        }

        /// <summary>How the world that Bake makes round a spot lies on the planet.</summary>
        public Chart GetChart(Point spot) => Calls.PlanetGetChart(this, spot);

        /// <summary>Bakes the square of that side round a spot, for queries, paths and building.</summary>
        public World Bake(Point spot, double side, BakeOptions? options = null, RunOptions running = null) =>
            new World(Calls.PlanetBake(this, spot, side, options, running));

        /// <summary>Visits its meshes as they are seen from a point. The visitor must not edit the planet.</summary>
        public void Mesh(Point viewer, Action<Tract> visit, PlanetMeshOptions? options = null,
            RunOptions running = null) =>
            Calls.PlanetMesh(
                this, viewer, options, running, Callbacks.VisitTract, new Visit<Tract>(new Tract(), visit));

        /// <summary>Generates the triangles of a prop's model: three vertices each.</summary>
        public ModelVertex[] MakeModel(uint model, ModelUse use = ModelUse.Near)
        {
            var vertices = new ModelVertex[Constants.ModelVerticesMax];
            uint count;
            fixed (ModelVertex* first = vertices)
                count = Calls.PlanetMakeModel(this, model, (uint) use, first).VertexCount;
            Array.Resize(ref vertices, (int) count);
            return vertices;
        }

        internal override void Destroy() => C.vxs_planet_destroy((vxs_planet*) handle);
    }
}
