using System;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>A call has failed. Ordinary outcomes, such as no floor, are returned instead.</summary>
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

        /// <summary>A query's cause is that of its latest invalid call, so it says nothing of other statuses.</summary>
        internal static unsafe VoxspanException For(Status status, vxs_query* query)
        {
            if (status == Status.NotLoaded)
                return new VoxspanException(status, $"region {C.vxs_query_get_missing_region(query)} is not loaded");
            return For(status, status == Status.Invalid ? C.vxs_query_get_cause(query) : null);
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
