using System;
using System.Collections.Generic;
using Voxspan.Native;

namespace Voxspan
{
    public partial struct Agent
    {
        /// <summary>The default body, in metres. Start from it, since zero is a value in an agent.</summary>
        public static Agent Default => DefaultIn(Frame.Gltf);

        /// <summary>The same in the unit of a frame.</summary>
        public static unsafe Agent DefaultIn(Frame frame)
        {
            var agent = new Agent { StructSize = (uint) sizeof(Agent) };
            C.vxs_agent_get_default((uint) frame, &agent);
            return agent;
        }
    }

    /// <summary>
    /// One thread's handle on a world, an instance or a snapshot, which it keeps alive. A null agent is the default.
    /// In a streamed world, a result's status may be NotLoaded; a call whose result has no status throws with that.
    /// See query.h and sweep.h.
    /// </summary>
    public sealed unsafe class Query : Owner
    {
        readonly Results<ColumnSpan> spans = new Results<ColumnSpan>();
        readonly Results<Zone> zones = new Results<Zone>();
        vxs_zone[] rawZones = new vxs_zone[8];
        uint factions = 1;

        /// <summary>It reads the static world at first.</summary>
        public Query(World world) : base(Calls.QueryCreate(world)) { }

        /// <summary>A gate lets its bodies and rays pass if it is open to any of these bits.</summary>
        public uint Factions
        {
            get { return factions; }
            set { Calls.QuerySetFactions(this, factions = Math.Max(value, 1)); }
        }

        /// <summary>The region that the latest call which met NotLoaded needs.</summary>
        public Region Missing => Calls.QueryGetMissingRegion(this);

        /// <summary>From now on it reads that static world.</summary>
        public void Use(World world) => Switch<Query, World>(world, (self, other) => Calls.QueryUseWorld(self, other));

        /// <summary>From now on it reads the instance, and sees each edit at once.</summary>
        public void Use(Instance instance) =>
            Switch<Query, Instance>(instance, (self, other) => Calls.QueryUseInstance(self, other));

        /// <summary>From now on it reads the snapshot.</summary>
        public void Use(Snapshot snapshot) =>
            Switch<Query, Snapshot>(snapshot, (self, other) => Calls.QueryUseSnapshot(self, other));

        /// <summary>As the world's, but it also knows those that its instance has added.</summary>
        public MaterialDef GetMaterial(uint index)
        {
            using (new Lease(this))
                return MaterialDef.FromC(Calls.QueryGetMaterial(this, index));
        }

        /// <summary>The spans of a column, lowest first. They last until the next such call.</summary>
        public Results<ColumnSpan> GetColumn(Point at)
        {
            while (true)
            {
                uint count, room = (uint) spans.Items.Length;
                fixed (ColumnSpan* items = spans.Items)
                    Calls.ColumnGet(this, at, items, room, &count);
                spans.Resize(count);
                if (count <= room)
                    return spans;
            }
        }

        /// <summary>The zones that hold the feet. They last until the next such call.</summary>
        public Results<Zone> FindZones(Point at)
        {
            using (new Lease(this))
            {
                uint count;
                while (true)
                {
                    fixed (vxs_zone* items = rawZones)
                        Calls.ZonesFind(this, at, items, (uint) rawZones.Length, &count);
                    if (count <= rawZones.Length)
                        break;
                    rawZones = new vxs_zone[2 * count];
                }
                zones.Resize(count);
                for (int index = 0; index < count; index++)
                    zones.Items[index] = Zone.FromC(rawZones[index]);
                return zones;
            }
        }

        /// <summary>The highest ground top at or below a point. Its status is Ok or NoFloor.</summary>
        public Floor FindFloorBelow(Point at)
        {
            Floor floor;
            Calls.FloorFindBelow(this, at, &floor);
            return floor;
        }

        /// <summary>The nearest point where the agent can stand. Its status is Ok or NoFloor.</summary>
        public Floor FindNearestFloor(Point at, double within, Agent? agent = null)
        {
            Floor floor;
            Calls.FloorFindNearest(this, agent, at, within, &floor);
            return floor;
        }

        /// <summary>The first span of those layers that the segment enters.</summary>
        public Hit CastRay(Point from, Point to, Layer blockedBy = Layer.Ground)
        {
            Hit hit;
            Calls.RayCast(this, from, to, (uint) blockedBy, &hit);
            return hit;
        }

        /// <summary>Whether that ray would miss.</summary>
        public bool CanSee(Point from, Point to, Layer blockedBy = Layer.Ground)
        {
            bool clear;
            Calls.SightCheck(this, from, to, (uint) blockedBy, &clear);
            return clear;
        }

        /// <summary>
        /// Walks the agent straight toward a point, by the movement rule. Its status is Ok or NoFloor.
        /// </summary>
        public Move CheckMove(Point from, Point to, Agent? agent = null)
        {
            Move move;
            Calls.MoveCheck(this, agent, from, to, &move);
            return move;
        }

        /// <summary>Moves a shape straight on, until it would enter one of those layers.</summary>
        public Sweep Sweep(Probe probe, Point from, Point to, Layer blockedBy = Layer.Ground | Layer.AirWall)
        {
            Sweep sweep;
            Calls.SweepCast(this, probe, from, to, (uint) blockedBy, &sweep);
            return sweep;
        }

        /// <summary>Whether a shape enters one of those layers there.</summary>
        public bool Overlaps(Probe probe, Point at, Layer blockedBy = Layer.Ground | Layer.AirWall)
        {
            bool overlaps;
            Calls.OverlapCheck(this, probe, at, (uint) blockedBy, &overlaps);
            return overlaps;
        }

        /// <summary>FindFloorBelow for the first points of an array, in one native call.</summary>
        public void FindFloorsBelow(Point[] points, int count, Floor[] floors)
        {
            Guard.Holds(floors, count, nameof(floors));
            fixed (Point* from = points)
            fixed (Floor* to = floors)
                Calls.FloorFindBelowBatch(this, from, Guard.Holds(points, count, nameof(points)), to);
        }

        /// <summary>CastRay for the first rays of an array, in one native call.</summary>
        public void CastRays(Segment[] rays, int count, Hit[] hits, Layer blockedBy = Layer.Ground)
        {
            Guard.Holds(hits, count, nameof(hits));
            fixed (Segment* from = rays)
            fixed (Hit* to = hits)
                Calls.RayCastBatch(this, from, Guard.Holds(rays, count, nameof(rays)), (uint) blockedBy, to);
        }

        /// <summary>CheckMove for the first steps of an array, in one native call.</summary>
        public void CheckMoves(Segment[] steps, int count, Move[] moves, Agent? agent = null)
        {
            Guard.Holds(moves, count, nameof(moves));
            fixed (Segment* from = steps)
            fixed (Move* to = moves)
                Calls.MoveCheckBatch(this, agent, from, Guard.Holds(steps, count, nameof(steps)), to);
        }

        /// <summary>Adds the spans of a part of the world to a list, as few boxes, for debug drawing.</summary>
        public void FindBoxes(BoxOptions options, List<Box> boxes) =>
            Calls.BoxesFind(this, options, Callbacks.ReceiveBoxes, Guard.NotNull(boxes, nameof(boxes)));

        /// <summary>A colour that suits a material's name, as 0xRRGGBB in sRGB.</summary>
        public uint GetColour(uint material) => Calls.MaterialGetColour(GetMaterial(material).Name ?? "");

        internal static void AddBoxes(object list, void* boxes, long count)
        {
            for (long index = 0; index < count; index++)
                ((List<Box>) list).Add(((Box*) boxes)[index]);
        }

        internal override void Destroy() => C.vxs_query_destroy((vxs_query*) handle);
    }
}
