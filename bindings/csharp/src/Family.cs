using System;
using System.Collections.Concurrent;
using System.Threading;

namespace Voxspan
{
    /// <summary>
    /// Objects that one thread at a time may use or destroy, such as a volume and its copies. One that is released
    /// during a call is freed when that call ends, so a finaliser neither disturbs it nor waits for it.
    /// </summary>
    sealed class Family : IDisposable
    {
        static long made;

        readonly ConcurrentQueue<Owner> retired = new ConcurrentQueue<Owner>();
        readonly long number = Interlocked.Increment(ref made);

        /// <summary>A call on two families enters this one first, so that two such calls cannot deadlock.</summary>
        public static Family Elder(Family one, Family other) => one.number < other.number ? one : other;

        public Family Enter()
        {
            Monitor.Enter(this);
            return this;
        }

        /// <summary>Undoes one Enter.</summary>
        public void Dispose()
        {
            Monitor.Exit(this);
            FreeRetired();
        }

        public void Retire(Owner owner)
        {
            retired.Enqueue(owner);
            FreeRetired();
        }

        void FreeRetired()
        {
            // Of a thread that retires and one that leaves, at least one must see what the other did.
            Thread.MemoryBarrier();
            while (!retired.IsEmpty && !Monitor.IsEntered(this) && Monitor.TryEnter(this))
            {
                Owner owner;
                while (retired.TryDequeue(out owner))
                    owner.Free();
                Monitor.Exit(this);
                Thread.MemoryBarrier();
            }
        }
    }
}
