using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Voxspan
{
    static unsafe class Utf8
    {
        const int Slots = 8192, Probes = 8;

        sealed class Known
        {
            public byte[] Bytes;
            public string Text;
        }

        static readonly Known[] known = new Known[Slots];

        public static string Read(byte* bytes, int most)
        {
            int length = 0;
            while (length < most && bytes[length] != 0)
                length++;
            return Encoding.UTF8.GetString(bytes, length);
        }

        /// <summary>Gives the same string for the same bytes, so that names and reasons make no garbage.</summary>
        public static string Share(byte* bytes)
        {
            if (bytes == null)
                return null;
            int length = 0;
            uint hash = 0;
            for (; bytes[length] != 0; length++)
                hash = unchecked((hash + bytes[length]) * 0x9E3779B1);
            int first = (int) (hash >> 19), slot = first;
            for (int probe = 0; probe < Probes; probe++)
            {
                slot = (first + probe) % Slots;
                Known entry = Volatile.Read(ref known[slot]);
                if (entry == null)
                    break;
                if (AreEqual(entry.Bytes, bytes, length))
                    return entry.Text;
            }
            var made = new Known { Bytes = new byte[length], Text = Read(bytes, length) };
            for (int index = 0; index < length; index++)
                made.Bytes[index] = bytes[index];
            Volatile.Write(ref known[slot], made);
            return made.Text;
        }

        public static void Write(string text, byte* bytes, int room)
        {
            text = text ?? "";
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("A name may not hold a zero character.");
            if (Encoding.UTF8.GetByteCount(text) >= room)
                throw new ArgumentException($"The name \"{text}\" is longer than {room - 1} bytes.");
            // Not fixed: on recent frameworks, that needs C# 7.3 for a string.
            GCHandle pin = GCHandle.Alloc(text, GCHandleType.Pinned);
            bytes[Encoding.UTF8.GetBytes((char*) pin.AddrOfPinnedObject(), text.Length, bytes, room)] = 0;
            pin.Free();
        }

        static bool AreEqual(byte[] kept, byte* bytes, int length)
        {
            if (kept.Length != length)
                return false;
            for (int index = 0; index < length; index++)
                if (kept[index] != bytes[index])
                    return false;
            return true;
        }
    }
}
