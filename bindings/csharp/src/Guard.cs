using System;

namespace Voxspan
{
    /// <summary>Checks of what C takes on trust.</summary>
    static class Guard
    {
        public static T NotNull<T>(T value, string name) where T : class
        {
            if (value == null)
                throw new ArgumentNullException(name);
            return value;
        }

        public static int Count(Array array) => array?.Length ?? 0;

        public static int Index(int index, int count)
        {
            if (index < 0 || index >= count)
                throw new ArgumentOutOfRangeException(nameof(index), $"There are {count} items.");
            return index;
        }

        /// <summary>The array, which may be null for none, has at least so many items.</summary>
        public static uint Holds(Array array, long count, string name)
        {
            if (count < 0 || count > Count(array))
                throw new ArgumentException($"{name} has {Count(array)} items, but {count} are to be used.");
            return (uint) count;
        }

        /// <summary>The number of whole groups in the array, which may be null for none.</summary>
        public static uint Groups(Array array, int size, string name)
        {
            if (Count(array) % size != 0)
                throw new ArgumentException($"{name} has {Count(array)} numbers, which is no multiple of {size}.");
            return (uint) (Count(array) / size);
        }
    }
}
