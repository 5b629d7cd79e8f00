using System;
using System.IO;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>A baked world. It never changes, so any number of threads may read it. See world.h.</summary>
    public sealed unsafe class World : Owner
    {
        internal World(IntPtr made) : base(made) { }

        /// <summary>The version of the native library that is running.</summary>
        public static string LibraryVersion => Utf8.Share(C.vxs_version_get());

        /// <summary>Its grid, bounds, counts and hash.</summary>
        public WorldInfo Info => Calls.WorldGetInfo(this);

        /// <summary>Makes a world in which every point of every triangle is solid.</summary>
        public static World Bake(Geometry geometry, BakeOptions? options = null, RunOptions running = null) =>
            new World(Calls.WorldBake(geometry, options, running));

        /// <summary>Bakes a whole scene, with layers, terrain, zones, links and filling.</summary>
        public static World Bake(SceneDef scene, RunOptions running = null)
        {
            if (scene.Usages != null)
                Guard.Holds(scene.Usages, Guard.Count(scene.Geometry.Meshes), nameof(scene.Usages));
            return new World(Calls.SceneBake(scene, running));
        }

        /// <summary>Checks and loads a world file. The bytes may come from anyone.</summary>
        public static World Load(byte[] bytes, RunOptions running = null) => new World(Calls.WorldLoad(bytes, running));

        /// <summary>Writes its file.</summary>
        public void Save(Stream stream, SaveOptions? options = null, RunOptions running = null) =>
            Calls.WorldSave(this, options, running, stream);

        /// <summary>False only for a region that has spans, and that this world from a WorldStream lacks.</summary>
        public bool IsLoaded(Region region) => Calls.WorldIsLoaded(this, region);

        /// <summary>The material that a floor or a hit names. Past the last, its name is null.</summary>
        public MaterialDef GetMaterial(uint index)
        {
            using (new Lease(this))
                return MaterialDef.FromC(Calls.WorldGetMaterial(this, index));
        }

        /// <summary>One of its scene's zones. Past the last, the name is null.</summary>
        public ZoneInfo GetZone(uint index)
        {
            using (new Lease(this))
                return ZoneInfo.FromC(Calls.WorldGetZone(this, index));
        }

        /// <summary>One of its scene's links. Past the last, the name is null.</summary>
        public Link GetLink(uint index)
        {
            using (new Lease(this))
                return Link.FromC(Calls.WorldGetLink(this, index));
        }

        /// <summary>One of its scene's spawns and named points. Past the last, the name is null.</summary>
        public Landmark GetLandmark(uint index)
        {
            using (new Lease(this))
                return Landmark.FromC(Calls.WorldGetLandmark(this, index));
        }

        /// <summary>A new owner of a world that another object lends.</summary>
        internal static World Share(vxs_world* lent)
        {
            C.vxs_world_hold(lent);
            return new World((IntPtr) lent);
        }

        internal override void Destroy() => C.vxs_world_destroy((vxs_world*) handle);
    }
}
