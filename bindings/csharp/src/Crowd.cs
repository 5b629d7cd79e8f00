using Voxspan.Native;

namespace Voxspan
{
    /// <summary>An actor as it is now.</summary>
    public struct ActorInfo
    {
        public ActorState State;
        /// <summary>Its feet, its metres a second over the latest tick, and where it was sent.</summary>
        public Point At, Velocity, Target;
        public Character Character;
        /// <summary>The caller's own.</summary>
        public ulong Data;
        /// <summary>What its latest search returned.</summary>
        public Status Status;
    }

    /// <summary>
    /// Actors that plan their own paths, follow them and avoid each other. One thread changes a crowd, and not during
    /// an edit of its instance. It keeps its instance and its neighbours alive. See crowd.h.
    /// </summary>
    public sealed unsafe class Crowd : Owner
    {
        readonly Results<CrowdEvent> events = new Results<CrowdEvent>();

        /// <summary>It has no actors at first.</summary>
        public Crowd(CrowdDef def) : base(Calls.CrowdCreate(def))
        {
            Keep(0, def.Instance);
            Keep(1, def.Neighbours);
        }

        /// <summary>Its counts.</summary>
        public CrowdInfo Info => Calls.CrowdGetInfo(this);

        /// <summary>Changes its def and keeps its actors, as when a stream has published a new world.</summary>
        public void Set(CrowdDef def)
        {
            using (new Lease(this))
            using (new Lease(def.Instance))
            using (new Lease(def.Neighbours))
            {
                Calls.CrowdSet(this, def);
                Keep(0, def.Instance);
                Keep(1, def.Neighbours);
            }
        }

        /// <summary>Puts an actor at rest, even where others are.</summary>
        public ActorId Add(Point at, ActorDef? def = null)
        {
            ActorId actor;
            Calls.ActorAdd(this, def, at, &actor);
            return actor;
        }

        /// <summary>It keeps its place and its orders.</summary>
        public void Set(ActorId actor, ActorDef def) => Calls.ActorSet(this, actor, def);

        /// <summary>Its id is never given again.</summary>
        public void Remove(ActorId actor) => Calls.ActorRemove(this, actor);

        /// <summary>Sends it to a target. A chaser may be sent on every tick.</summary>
        public void Send(ActorId actor, Point target) => Calls.ActorSend(this, actor, target);

        /// <summary>It walks at that velocity until its next order.</summary>
        public void Drive(ActorId actor, Point velocity) => Calls.ActorDrive(this, actor, velocity);

        /// <summary>It stands still, but makes way for others.</summary>
        public void Stop(ActorId actor) => Calls.ActorStop(this, actor);

        /// <summary>Teleports it.</summary>
        public void Place(ActorId actor, Point at) => Calls.ActorPlace(this, actor, at);

        /// <summary>Starts a dash or a knock-back.</summary>
        public void Push(ActorId actor, Impulse impulse) => Calls.ActorPush(this, actor, impulse);

        /// <summary>Puts an actor that waits at a link at its far end.</summary>
        public void Cross(ActorId actor) => Calls.ActorCross(this, actor);

        /// <summary>Describes it. A path that is given gets what is left of its route.</summary>
        public ActorInfo Get(ActorId actor, GroundPath path = null)
        {
            using (new Lease(this))
            {
                var raw = new vxs_actor_info { size = (uint) sizeof(vxs_actor_info) };
                Calls.ActorGet(this, actor, &raw);
                path?.Take(Status.Ok, &raw.path);
                return new ActorInfo
                {
                    State = raw.state,
                    At = raw.at,
                    Velocity = raw.velocity,
                    Target = raw.target,
                    Character = raw.character,
                    Data = raw.data,
                    Status = raw.status,
                };
            }
        }

        /// <summary>
        /// Plans within the budget, and moves every actor by one tick. The events last until the next.
        /// </summary>
        public Results<CrowdEvent> Tick()
        {
            using (new Lease(this))
            {
                CrowdEvent* first;
                uint count;
                Calls.CrowdTick(this, &first, &count);
                return events.Copy(first, count, sizeof(CrowdEvent));
            }
        }

        internal override void Destroy() => C.vxs_crowd_destroy((vxs_crowd*) handle);
    }
}
