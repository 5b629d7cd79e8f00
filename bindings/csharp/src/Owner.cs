using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Voxspan
{
    /// <summary>
    /// Owns one object of the library. Owners may be disposed or finalised in any order and on any thread: the object
    /// goes once no call and no other owner uses it. Using a disposed owner throws ObjectDisposedException.
    /// </summary>
    public abstract class Owner : SafeHandle
    {
        static int liveCount;

        volatile bool isDisposed;
        Owner[] kept = Array.Empty<Owner>();

        /// <summary>Those that share unguarded memory with it, or null.</summary>
        internal readonly Family Family;

        internal Owner(IntPtr made, Family family = null) : base(IntPtr.Zero, true)
        {
            handle = made;
            Family = family;
            Interlocked.Increment(ref liveCount);
        }

        /// <summary>The objects of all owners that have not been freed yet, which shows a leak.</summary>
        public static int LiveCount => Volatile.Read(ref liveCount);

        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>False if its calls may run beside others of its family, though its destruction may not.</summary>
        internal virtual bool CallsAlone => Family != null;

        internal bool IsDisposed => isDisposed;

        internal abstract void Destroy();

        /// <summary>Not called by the finaliser.</summary>
        internal virtual void OnDispose() { }

        internal void Hold()
        {
            if (isDisposed)
                throw new ObjectDisposedException(GetType().Name);
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
        }

        /// <summary>
        /// Keeps another's object alive, in place of the one in that slot, until its own is destroyed. The other may
        /// have been disposed since it was leased.
        /// </summary>
        internal void Keep(int slot, Owner other)
        {
            if (slot >= kept.Length)
                Array.Resize(ref kept, Math.Max(slot + 1, 2 * kept.Length));
            bool isHeld = false;
            other?.DangerousAddRef(ref isHeld);
            Interlocked.Exchange(ref kept[slot], other)?.DangerousRelease();
        }

        /// <summary>Points its object at another's, or at none, and keeps that one alive in slot 0.</summary>
        internal void Switch<TSelf, TOther>(TOther other, Action<TSelf, TOther> use)
            where TSelf : Owner where TOther : Owner
        {
            using (new Lease(this))
            using (new Lease(other))
            {
                use((TSelf) this, other);
                Keep(0, other);
            }
        }

        internal void Free()
        {
            Destroy();
            foreach (Owner other in kept)
                other?.DangerousRelease();
            kept = Array.Empty<Owner>();
            Interlocked.Decrement(ref liveCount);
        }

        protected sealed override void Dispose(bool disposing)
        {
            isDisposed = true;
            if (disposing)
                OnDispose();
            base.Dispose(disposing);
        }

        protected sealed override bool ReleaseHandle()
        {
            if (Family == null)
                Free();
            else
                Family.Retire(this);
            return true;
        }
    }

    /// <summary>Keeps an owner's object alive, and its family to this thread, for one call. Null is ignored.</summary>
    struct Lease : IDisposable
    {
        readonly Owner owner;

        public Lease(Owner leased)
        {
            owner = leased;
            owner?.Hold();
            if (owner?.Family != null && owner.CallsAlone)
                owner.Family.Enter();
        }

        public IntPtr Pointer => owner?.DangerousGetHandle() ?? IntPtr.Zero;

        public void Dispose()
        {
            if (owner?.Family != null && owner.CallsAlone)
                owner.Family.Dispose();
            owner?.DangerousRelease();
        }
    }
}
