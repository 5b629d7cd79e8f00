using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Voxspan
{
    /// <summary>
    /// All that one call's arguments point at. Each thread reuses its arenas, so they make no garbage.
    /// </summary>
    sealed unsafe class Arena : IDisposable
    {
        [ThreadStatic] static Arena spare;

        readonly List<IntPtr> blocks = new List<IntPtr>();
        readonly List<GCHandle> handles = new List<GCHandle>();
        readonly List<Lease> leases = new List<Lease>();
        Arena nextSpare;
        Exception failure;

        /// <summary>What the call's callbacks work on.</summary>
        public object Target;
        public RunOptions Running;

        public static Arena Open()
        {
            Arena arena = spare ?? new Arena();
            spare = arena.nextSpare;
            return arena;
        }

        public static Arena Of(void* user) => (Arena) GCHandle.FromIntPtr((IntPtr) user).Target;

        public void* Allocate(int count, int itemBytes)
        {
            if (count == 0)
                return null;
            blocks.Add(Marshal.AllocHGlobal((IntPtr) ((long) count * itemBytes)));
            return (void*) blocks[blocks.Count - 1];
        }

        public byte* Text(string text)
        {
            if (text == null)
                return null;
            int room = Encoding.UTF8.GetByteCount(text) + 1;
            var bytes = (byte*) Allocate(room, 1);
            Utf8.Write(text, bytes, room);
            return bytes;
        }

        public void* Pin(Array array) =>
            array == null ? null : (void*) Add(array, GCHandleType.Pinned).AddrOfPinnedObject();

        public IntPtr Hold(Owner owner)
        {
            leases.Add(new Lease(owner));
            return leases[leases.Count - 1].Pointer;
        }

        /// <summary>The user pointer by which a callback finds this arena.</summary>
        public void* User() => (void*) GCHandle.ToIntPtr(Add(this, GCHandleType.Normal));

        public void* Lend(object target)
        {
            Target = target;
            return User();
        }

        /// <summary>
        /// An exception must not unwind through C, so a callback leaves it here and cancels the call.
        /// </summary>
        public bool Fail(Exception exception)
        {
            Interlocked.CompareExchange(ref failure, exception, null);
            return false;
        }

        /// <summary>A call that has made its object all the same succeeds, so that the object gets an owner.</summary>
        public void Rethrow(Status status, bool makes)
        {
            if (status == Status.Ok && makes)
                return;
            if (failure != null)
                ExceptionDispatchInfo.Capture(failure).Throw();
            if (status == Status.Cancelled)
                Running?.Cancellation.ThrowIfCancellationRequested();
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks)
                Marshal.FreeHGlobal(block);
            foreach (GCHandle handle in handles)
                handle.Free();
            foreach (Lease lease in leases)
                lease.Dispose();
            blocks.Clear();
            handles.Clear();
            leases.Clear();
            Target = Running = null;
            failure = null;
            nextSpare = spare;
            spare = this;
        }

        GCHandle Add(object target, GCHandleType type)
        {
            handles.Add(GCHandle.Alloc(target, type));
            return handles[handles.Count - 1];
        }
    }
}
