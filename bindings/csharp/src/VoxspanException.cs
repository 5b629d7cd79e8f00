using System;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// A call has failed, and changed nothing. Ordinary outcomes, such as no floor, are returned instead.
    /// </summary>
    public sealed class VoxspanException : Exception
    {
        VoxspanException(Status status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }

        internal static unsafe VoxspanException For(Status status, byte* cause)
        {
            bool hasCause = cause != null && *cause != 0;
            return new VoxspanException(status, Utf8.Read(hasCause ? cause : C.vxs_status_name(status), int.MaxValue));
        }

        /// <summary>For searches, most of whose statuses are answers.</summary>
        internal static unsafe Status Judge(Status status, byte* reason)
        {
            if (status == Status.Invalid || status == Status.TooLarge || status == Status.NoMemory)
                throw For(status, reason);
            return status;
        }
    }
}
