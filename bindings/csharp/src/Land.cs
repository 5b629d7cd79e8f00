using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// The ground of a planet that can be walked on now. A Scenery makes it; until then, calls return NotLoaded and ask
    /// for it. It belongs to the thread that edits the planet, which it keeps alive. See land.h.
    /// </summary>
    public sealed unsafe class Land : Owner
    {
        /// <summary>A scenery makes its patches. Only one at a time may.</summary>
        internal bool HasScenery;

        internal readonly Planet Planet;

        /// <summary>It has no patches at first.</summary>
        public Land(Planet planet, LandOptions? options = null) : base(Calls.LandCreate(planet, options), planet.Family)
        {
            Keep(0, Planet = planet);
        }

        /// <summary>Its counts.</summary>
        public LandInfo Info => Calls.LandGetInfo(this);

        /// <summary>
        /// An empty world with the grid of the patches, to make profiles for. The caller disposes it.
        /// </summary>
        public World GetGrid()
        {
            using (new Lease(this))
                return World.Share(Calls.LandGetGrid(this));
        }

        /// <summary>Asks for ground, for the next 32 updates of its scenery.</summary>
        public void Want(Need need) => Calls.LandWant(this, &need);

        /// <summary>A ray of at most 1,024 m, in the planet's coordinates. Ok or NotLoaded.</summary>
        public Status CastRay(Point from, Point to, out Hit hit, Layer blockedBy = Layer.Ground)
        {
            hit = new Hit();
            fixed (Hit* result = &hit)
                return Calls.LandCastRay(this, from, to, (uint) blockedBy, result);
        }

        /// <summary>Makes a traveller. Ok, or NotLoaded: one of its next steps then places it.</summary>
        public Status Place(Profile profile, Point at, out Traveller traveller)
        {
            traveller = new Traveller();
            fixed (Traveller* placed = &traveller)
                return Calls.TravellerPlace(this, profile, at, placed);
        }

        /// <summary>Advances a traveller by one tick. Ok, or NotLoaded while it waits for its ground.</summary>
        public Status Step(Profile profile, ref Traveller traveller, Point wish, Buttons buttons, out Tick tick)
        {
            tick = new Tick();
            fixed (Traveller* moving = &traveller)
            fixed (Tick* result = &tick)
                return Calls.TravellerStep(this, profile, moving, wish, (uint) buttons, result);
        }

        internal override void Destroy() => C.vxs_land_destroy((vxs_land*) handle);
    }
}
