using System;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// Keeps the regions of a world file that lie round some moving points loaded, within a memory budget. One thread
    /// at a time calls it; any number read its worlds. See stream.h.
    /// </summary>
    public sealed unsafe class WorldStream : Owner
    {
        readonly WorldFile file;
        World latest;

        /// <summary>
        /// Reads from a stream that can seek and holds just the file, now and in each update. It is left open.
        /// </summary>
        public WorldStream(Stream file, StreamOptions? options = null) : this(new WorldFile(file), options) { }

        WorldStream(WorldFile opened, StreamOptions? options) : base(Open(opened, options))
        {
            file = opened;
        }

        WorldStream(IntPtr made) : base(made) { }

        /// <summary>Its memory, and how many regions it wants and lacks.</summary>
        public StreamInfo Info => Calls.StreamGetInfo(this);

        /// <summary>
        /// The latest world. The stream disposes it when it publishes another, or is disposed itself; the queries,
        /// graphs and instances that use it go on working.
        /// </summary>
        public World World => latest == null || latest.IsDisposed ? latest = HoldWorld() : latest;

        /// <summary>What the latest update newly asked for, nearest first. Only a stream from a head asks.</summary>
        public Results<StreamRequest> Requests { get; } = new Results<StreamRequest>();

        /// <summary>
        /// For a network: takes the start of the file, with at least its whole head, and leaves the rest to Requests
        /// and Supply. If the file's size is given, one that is cut short is refused at once.
        /// </summary>
        public static WorldStream FromHead(byte[] head, StreamOptions? options = null, ulong fileSize = 0)
        {
            using (var arena = Arena.Open())
            {
                var source = new vxs_stream_source
                {
                    size = (uint) sizeof(vxs_stream_source),
                    head = arena.Pin(Guard.NotNull(head, nameof(head))),
                    head_size = (UIntPtr) head.Length,
                    file_size = fileSize,
                };
                return new WorldStream(Calls.StreamCreate(source, options, null));
            }
        }

        /// <summary>How long a world file's head is, from its first Constants.FileStartBytes bytes.</summary>
        public static ulong GetHeadSize(byte[] start)
        {
            ulong size;
            Calls.FileGetHeadSize(start, &size);
            return size;
        }

        /// <summary>
        /// The latest world, for as long as the caller wants it, as on another thread. It counts against the budget
        /// until the caller disposes it.
        /// </summary>
        public World HoldWorld()
        {
            using (new Lease(this))
                return World.Share(Calls.StreamGetWorld(this));
        }

        /// <summary>
        /// Moves one batch toward the regions that the focus wants. Ok if all are loaded, Partial if more is to come,
        /// or TooLarge if the budget has no room for the rest. If it throws because one region failed, the others
        /// have still been loaded, and later updates try that one again.
        /// </summary>
        public Status Update(Focus focus) => Update(&focus, 1);

        /// <summary>The same for the first count foci.</summary>
        public Status Update(Focus[] foci, int count)
        {
            fixed (Focus* first = foci)
                return Update(first, Guard.Holds(foci, count, nameof(foci)));
        }

        /// <summary>
        /// Answers a request, in any order; the next update publishes it. Null says that the fetch failed. A later
        /// update then asks again, as it does if this throws.
        /// </summary>
        public void Supply(Region region, byte[] bytes)
        {
            using (var self = new Lease(this))
            using (var arena = Arena.Open())
            {
                vxs_error error;
                Status status = C.vxs_stream_supply(
                    (vxs_stream*) self.Pointer, region, arena.Pin(bytes), (UIntPtr) Guard.Count(bytes), &error);
                if (status != Status.Ok)
                    throw VoxspanException.For(status, error.message);
            }
        }

        static IntPtr Open(WorldFile file, StreamOptions? options)
        {
            try
            {
                return Calls.StreamCreate(file.Lend(), options, null);
            }
            catch
            {
                file.EndLoan();
                file.Rethrow();
                throw;
            }
        }

        Status Update(Focus* foci, uint count)
        {
            using (new Lease(this))
            {
                vxs_world* before = Calls.StreamGetWorld(this);
                try
                {
                    return Calls.StreamUpdate(this, foci, count);
                }
                catch (VoxspanException)
                {
                    file?.Rethrow();
                    throw;
                }
                finally
                {
                    TakeUp(before);
                }
            }
        }

        void TakeUp(vxs_world* before)
        {
            // Not through Calls, which would throw if another thread has disposed it meanwhile.
            var stream = (vxs_stream*) handle;
            uint count;
            StreamRequest* first = C.vxs_stream_get_requests(stream, &count);
            Requests.Copy(first, count, sizeof(StreamRequest));
            if (C.vxs_stream_get_world(stream) != before)
                latest?.Dispose();
        }

        internal override void OnDispose() => latest?.Dispose();

        internal override void Destroy()
        {
            C.vxs_stream_destroy((vxs_stream*) handle);
            file?.EndLoan();
        }
    }

    /// <summary>The file that a WorldStream reads, and the exception that must not unwind through C.</summary>
    sealed unsafe class WorldFile
    {
        readonly Stream stream;
        readonly byte[] buffer = new byte[65536];
        GCHandle loan;
        Exception failure;

        public WorldFile(Stream file)
        {
            stream = Guard.NotNull(file, nameof(file));
            if (!file.CanRead || !file.CanSeek)
                throw new ArgumentException("The stream must be open, and able to read and to seek.", nameof(file));
        }

        public vxs_stream_source Lend()
        {
            loan = GCHandle.Alloc(this);
            return new vxs_stream_source
            {
                size = (uint) sizeof(vxs_stream_source),
                read = Callbacks.Read,
                user = (void*) GCHandle.ToIntPtr(loan),
                file_size = (ulong) stream.Length,
            };
        }

        public void EndLoan() => loan.Free();

        public bool Read(long offset, byte* bytes, long size)
        {
            try
            {
                stream.Position = offset;
                for (long done = 0; done < size;)
                {
                    int count = stream.Read(buffer, 0, (int) Math.Min(size - done, buffer.Length));
                    if (count <= 0)
                        return false;
                    Marshal.Copy(buffer, 0, (IntPtr) (bytes + done), (int) Math.Min(count, size - done));
                    done += count;
                }
                return true;
            }
            catch (Exception exception)
            {
                failure = failure ?? exception;
                return false;
            }
        }

        public void Rethrow()
        {
            Exception thrown = Interlocked.Exchange(ref failure, null);
            if (thrown != null)
                ExceptionDispatchInfo.Capture(thrown).Throw();
        }
    }
}
