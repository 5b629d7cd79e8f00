using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// Bodies that know of each other. One thread changes them; between changes any number may call Find and Sweep.
    /// See neighbours.h.
    /// </summary>
    public sealed unsafe class Neighbours : Owner
    {
        readonly Results<WatchEvent> events = new Results<WatchEvent>();

        /// <summary>It rounds positions as that world's queries do.</summary>
        public Neighbours(World world) : base(Calls.NeighboursCreate(world)) { }

        /// <summary>Its counts.</summary>
        public NeighboursInfo Info => Calls.NeighboursGetInfo(this);

        /// <summary>Bodies may be put where others are.</summary>
        public BodyId Add(BodyDef def)
        {
            BodyId body;
            Calls.BodyAdd(this, def, &body);
            return body;
        }

        /// <summary>Puts it there, whatever is in the way.</summary>
        public void Move(BodyId body, Point at) => Calls.BodyMove(this, body, at);

        /// <summary>Changes all of it but its id and its watch.</summary>
        public void Set(BodyId body, BodyDef def) => Calls.BodySet(this, body, def);

        /// <summary>Describes it as it is now.</summary>
        public BodyDef Get(BodyId body)
        {
            var def = new BodyDef { StructSize = (uint) sizeof(BodyDef) };
            Calls.BodyGet(this, body, &def);
            return def;
        }

        /// <summary>Its id is never given again.</summary>
        public void Remove(BodyId body) => Calls.BodyRemove(this, body);

        /// <summary>A character's step among the bodies of those groups (0: all). Its own body follows it.</summary>
        public Tick Step(
            BodyId body, Query query, Profile profile, ref Character character, CharacterInput input, uint groups = 0)
        {
            Tick tick;
            fixed (Character* moving = &character)
                Calls.BodyStep(this, body, groups, query, profile, moving, input, &tick);
            return tick;
        }

        /// <summary>Writes the nearest bodies in range, as many as fit, and returns the full number.</summary>
        public int Find(Point at, BodyRange range, Neighbour[] found)
        {
            uint count;
            fixed (Neighbour* first = found)
                Calls.NeighboursFind(this, at, range, first, (uint) Guard.Count(found), &count);
            return (int) count;
        }

        /// <summary>Likewise the bodies of those groups (0: all) that a shape enters on its way.</summary>
        public int Sweep(Probe probe, Point from, Point to, Neighbour[] found, uint groups = 0)
        {
            uint count;
            fixed (Neighbour* first = found)
                Calls.NeighboursSweep(this, probe, from, to, groups, first, (uint) Guard.Count(found), &count);
            return (int) count;
        }

        /// <summary>Makes a body a watcher, or changes its range. Null ends the watch.</summary>
        public void Watch(BodyId body, BodyRange? range) => Calls.BodyWatch(this, body, range);

        /// <summary>
        /// Who has entered or left each watcher's range since the update before. It lasts until the next.
        /// </summary>
        public Results<WatchEvent> Update()
        {
            using (new Lease(this))
            {
                WatchEvent* first;
                uint count;
                Calls.NeighboursUpdate(this, &first, &count);
                return events.Copy(first, count, sizeof(WatchEvent));
            }
        }

        internal override void Destroy() => C.vxs_neighbours_destroy((vxs_neighbours*) handle);
    }
}
