using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>How a long call runs. No result depends on it.</summary>
    public sealed class RunOptions
    {
        /// <summary>How many threads share the work: the caller's, and others of the thread pool.</summary>
        public int Threads { get; set; } = 1;

        /// <summary>Hears a fraction that rises from 0 to 1, from any of those threads but one at a time.</summary>
        public Action<double> Progress { get; set; }

        /// <summary>Ends the call with an OperationCanceledException.</summary>
        public CancellationToken Cancellation { get; set; }
    }

    /// <summary>
    /// IL2CPP knows this attribute by its name, and makes an entry for C to each static method that has it.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { }
    }

    /// <summary>All the ways from C back to C#. Each is a static method, whose delegate is never collected.</summary>
    static unsafe class Callbacks
    {
        static readonly vxs_writer write = OnWrite;
        static readonly vxs_progress_report report = OnReport;
        static readonly vxs_jobs_run run = OnRun;
        static readonly vxs_delta_listener listen = OnDelta;
        static readonly vxs_box_receiver receiveBoxes = OnBoxes;
        static readonly vxs_chunk_visitor visitChunk = OnChunk;
        static readonly vxs_tract_visitor visitTract = OnTract;
        static readonly vxs_time_left hasTime = OnTimeLeft;
        static readonly vxs_stream_source_read read = OnRead;

        static readonly IntPtr Run = Marshal.GetFunctionPointerForDelegate(run);

        public static readonly IntPtr Write = Marshal.GetFunctionPointerForDelegate(write);
        public static readonly IntPtr Listen = Marshal.GetFunctionPointerForDelegate(listen);
        public static readonly IntPtr ReceiveBoxes = Marshal.GetFunctionPointerForDelegate(receiveBoxes);
        public static readonly IntPtr VisitChunk = Marshal.GetFunctionPointerForDelegate(visitChunk);
        public static readonly IntPtr VisitTract = Marshal.GetFunctionPointerForDelegate(visitTract);
        public static readonly IntPtr HasTime = Marshal.GetFunctionPointerForDelegate(hasTime);
        public static readonly IntPtr Read = Marshal.GetFunctionPointerForDelegate(read);

        public static vxs_jobs Jobs(int threads) =>
            threads > 1 ? new vxs_jobs { run = Run, user = (void*) threads, workers = (uint) threads } : new vxs_jobs();

        public static vxs_runtime* Runtime(Arena arena, RunOptions options)
        {
            if (options == null)
                return null;
            arena.Running = options;
            void* user = arena.User();
            var runtime = (vxs_runtime*) arena.Allocate(1, sizeof(vxs_runtime));
            *runtime = new vxs_runtime { size = (uint) sizeof(vxs_runtime), jobs = Jobs(options.Threads) };
            runtime->progress =
                new vxs_progress { report = Marshal.GetFunctionPointerForDelegate(report), user = user };
            return runtime;
        }

        [MonoPInvokeCallback(typeof(vxs_jobs_run))]
        static void OnRun(void* threads, IntPtr job, void* data, uint count)
        {
            var work = Marshal.GetDelegateForFunctionPointer<vxs_job>(job);
            var shared = (IntPtr) data;
            long taken = -1;
            Parallel.For(0, (int) Math.Min((long) threads, count), worker =>
            {
                for (long index; (index = Interlocked.Increment(ref taken)) < count;)
                    work((void*) shared, (uint) index, (uint) worker);
            });
        }

        [MonoPInvokeCallback(typeof(vxs_progress_report))]
        static bool OnReport(void* user, double fraction)
        {
            Arena arena = Arena.Of(user);
            try
            {
                arena.Running.Progress?.Invoke(fraction);
                return !arena.Running.Cancellation.IsCancellationRequested;
            }
            catch (Exception exception)
            {
                return arena.Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(vxs_writer))]
        static bool OnWrite(void* user, void* bytes, UIntPtr size) => Guarded(user, bytes, (long) size, WriteOut);

        [MonoPInvokeCallback(typeof(vxs_box_receiver))]
        static bool OnBoxes(void* user, Box* boxes, uint count) => Guarded(user, boxes, count, Query.AddBoxes);

        [MonoPInvokeCallback(typeof(vxs_chunk_visitor))]
        static bool OnChunk(void* user, vxs_chunk* chunk) => Guarded(user, chunk, 1, Chunk.Visit);

        [MonoPInvokeCallback(typeof(vxs_tract_visitor))]
        static bool OnTract(void* user, vxs_tract* tract) => Guarded(user, tract, 1, Tract.Visit);

        [MonoPInvokeCallback(typeof(vxs_delta_listener))]
        static void OnDelta(void* user, void* bytes, UIntPtr size) =>
            ((DeltaQueue) GCHandle.FromIntPtr((IntPtr) user).Target).Add((IntPtr) bytes, (long) size);

        [MonoPInvokeCallback(typeof(vxs_stream_source_read))]
        static bool OnRead(void* user, ulong offset, void* bytes, UIntPtr size) =>
            ((WorldFile) GCHandle.FromIntPtr((IntPtr) user).Target).Read((long) offset, (byte*) bytes, (long) size);

        [MonoPInvokeCallback(typeof(vxs_time_left))]
        static bool OnTimeLeft(void* user) => ((Deadline) Arena.Of(user).Target).HasTime;

        delegate void Receiver(object target, void* items, long count);

        static bool Guarded(void* user, void* items, long count, Receiver receive)
        {
            Arena arena = Arena.Of(user);
            try
            {
                receive(arena.Target, items, count);
                return true;
            }
            catch (Exception exception)
            {
                return arena.Fail(exception);
            }
        }

        static void WriteOut(object stream, void* bytes, long size)
        {
            if (size == 0)
                return;
            using (var source = new UnmanagedMemoryStream((byte*) bytes, size))
                source.CopyTo((Stream) stream, (int) Math.Min(size, 65536));
        }
    }

    sealed class Deadline
    {
        readonly System.Diagnostics.Stopwatch watch = new System.Diagnostics.Stopwatch();
        TimeSpan allowed;

        public bool HasTime => watch.Elapsed < allowed;

        public Deadline Start(TimeSpan time)
        {
            allowed = time;
            watch.Restart();
            return this;
        }
    }
}
