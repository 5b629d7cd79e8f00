using Voxspan.Native;

namespace Voxspan
{
    public partial struct Abilities
    {
        /// <summary>The default abilities, in metres. Start from them, since zero is a value here.</summary>
        public static Abilities Default => DefaultIn(Frame.Gltf);

        /// <summary>The same in the unit of a frame.</summary>
        public static unsafe Abilities DefaultIn(Frame frame)
        {
            var abilities = new Abilities { StructSize = (uint) sizeof(Abilities) };
            C.vxs_abilities_get_default((uint) frame, &abilities);
            return abilities;
        }
    }

    public partial struct Character
    {
        /// <summary>Starts a dash or a knock-back, in place of any before it.</summary>
        public unsafe void Receive(Impulse impulse)
        {
            fixed (Character* self = &this)
                C.vxs_character_push(self, impulse);
        }
    }

    /// <summary>
    /// A kind of character, and the controller that moves it: the same inputs give the same bits on a client and on
    /// its server. It never changes, so threads share it. See character.h and claim.h.
    /// </summary>
    public sealed unsafe class Profile : Owner
    {
        /// <summary>It serves every world with that one's grid and frame. Null means the default.</summary>
        public Profile(World world, Agent? agent = null, Abilities? abilities = null)
            : base(Calls.ProfileCreate(world, agent, abilities)) { }

        /// <summary>What a player wants for one tick, from a velocity in metres a second.</summary>
        public CharacterInput MakeInput(Point wish, Buttons buttons = 0) => Calls.InputMake(this, wish, (uint) buttons);

        /// <summary>A dash of so many ticks, or with 0 a knock-back.</summary>
        public Impulse MakeImpulse(Point velocity, uint ticks = 0) => Calls.ImpulseMake(this, velocity, ticks);

        /// <summary>A character at rest at a point, or at the nearest free spot.</summary>
        public Character Place(Query query, Point at)
        {
            Character character;
            Calls.CharacterPlace(query, this, at, &character);
            return character;
        }

        /// <summary>
        /// Advances a character by one tick. It may not move into the first otherCount of the others.
        /// </summary>
        public Tick Step(Query query, ref Character character, CharacterInput input,
            Body[] others = null, int otherCount = 0)
        {
            Tick tick;
            uint count = Guard.Holds(others, otherCount, nameof(others));
            fixed (Character* moving = &character)
            fixed (Body* bodies = others)
                Calls.CharacterStep(query, this, moving, input, bodies, count, &tick);
            return tick;
        }

        /// <summary>Its feet.</summary>
        public Point GetPoint(Character character) => Calls.CharacterGetPoint(this, &character);

        /// <summary>What it stands on, and where to draw it.</summary>
        public Footing GetFooting(Query query, Character character)
        {
            Footing footing;
            Calls.CharacterGetFooting(query, this, &character, &footing, null, 0);
            return footing;
        }

        /// <summary>
        /// The input that takes a character along a path. Start next at 0: it has arrived once that is the number of
        /// points. Ok, or AtLink until the game has put it at point next or has added one to that.
        /// </summary>
        public Status Steer(Character character, GroundPath path, ref int next, out CharacterInput input)
        {
            uint count = (uint) Guard.NotNull(path, nameof(path)).Points.Count;
            input = new CharacterInput();
            fixed (Point* points = path.Points.Items)
            fixed (vxs_leg* legs = path.RawLegs)
            fixed (int* heading = &next)
            fixed (CharacterInput* result = &input)
                return Calls.CharacterSteer(this, &character, points, legs, count, (uint*) heading, result);
        }

        /// <summary>Starts to track a body that a client moves itself: when it spawns or is teleported.</summary>
        public Tracker Track(Query query, Point at)
        {
            Tracker tracker;
            Calls.TrackerPlace(query, this, at, &tracker);
            return tracker;
        }

        /// <summary>Allows what an impulse does to a tracked body, if the client applies it within a second.</summary>
        public void Allow(ref Tracker tracker, Impulse impulse)
        {
            fixed (Tracker* tracked = &tracker)
                Calls.TrackerPush(this, tracked, impulse);
        }

        /// <summary>Rules on a claim to have come to a point in so many ticks, and moves the tracker.</summary>
        public Ruling CheckClaim(Query query, ref Tracker tracker, Point at, uint ticks, double tolerance)
        {
            vxs_ruling ruling;
            fixed (Tracker* tracked = &tracker)
                Calls.ClaimCheck(query, this, tracked, at, ticks, tolerance, &ruling);
            return Ruling.FromC(ruling);
        }

        /// <summary>A velocity near the wish that keeps clear of the first otherCount of the others.</summary>
        public Point SuggestVelocity(Query query, Point at, Point velocity, Point wish, Mover[] others, int otherCount)
        {
            Point suggested;
            uint count = Guard.Holds(others, otherCount, nameof(others));
            fixed (Mover* movers = others)
                Calls.VelocitySuggest(query, this, at, velocity, wish, movers, count, &suggested);
            return suggested;
        }

        internal override void Destroy() => C.vxs_profile_destroy((vxs_profile*) handle);
    }
}
