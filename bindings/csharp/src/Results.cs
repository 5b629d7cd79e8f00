using System;
using System.Collections;
using System.Collections.Generic;

namespace Voxspan
{
    /// <summary>
    /// A list of results in managed memory. It is filled anew by each call that gives it, and grows as needed, so
    /// that it makes no garbage once it is warm. Nor does foreach over it.
    /// </summary>
    public sealed class Results<T> : IReadOnlyList<T>
    {
        internal T[] Items = new T[0];

        internal Results() { }

        public int Count { get; private set; }

        public T this[int index] => Items[Guard.Index(index, Count)];

        /// <summary>The items themselves, for calls that take an array and a count, such as a mesh's upload.</summary>
        public ArraySegment<T> AsArraySegment() => new ArraySegment<T>(Items, 0, Count);

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Keeps the first items.</summary>
        internal T[] Resize(long count)
        {
            if (count > Items.Length)
                Array.Resize(ref Items, checked((int) Math.Max(count, 2L * Items.Length)));
            Count = (int) count;
            return Items;
        }

        /// <summary>For blittable items only.</summary>
        internal unsafe Results<T> Copy(void* source, uint count, int itemBytes)
        {
            Resize(count);
            if (count == 0)
                return this;
            using (var arena = Arena.Open())
                Buffer.MemoryCopy(source, arena.Pin(Items), (long) Items.Length * itemBytes, (long) count * itemBytes);
            return this;
        }

        public struct Enumerator : IEnumerator<T>
        {
            readonly Results<T> results;
            int index;

            internal Enumerator(Results<T> all)
            {
                results = all;
                index = -1;
            }

            public T Current => results[index];

            object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < results.Count;

            public void Reset() => index = -1;

            public void Dispose() { }
        }
    }
}
