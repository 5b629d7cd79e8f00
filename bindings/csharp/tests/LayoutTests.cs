using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Voxspan;
using Voxspan.Native;
using static Check;

static class LayoutTests
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    public static void StructsAreBlittableAndLieAsInC()
    {
        string[] lines = File.ReadAllLines(Path.Combine(Folder, "layouts.txt"));
        That(lines.Length > 500, "the C program has listed the fields");
        foreach (string[] words in lines.Select(line => line.Split(' ')))
        {
            Type type = typeof(C).Assembly.GetType(words[0], true);
            if (words.Length == 2)
            {
                Equal(string.Join(" ", words), $"{words[0]} {Marshal.SizeOf(type)}");
                That(IsBlittable(type), $"{type} is blittable");
                continue;
            }
            int size = SizeOf(type.GetField(words[1], Any).FieldType);
            Equal(string.Join(" ", words), $"{words[0]} {words[1]} {Marshal.OffsetOf(type, words[1])} {size}");
        }
    }

    public static void TheLibraryHasEachFunction()
    {
        int declared = Directory.GetFiles("include/voxspan", "*.h").SelectMany(File.ReadAllLines)
            .Count(line => line.StartsWith("VXS_API", StringComparison.Ordinal));
        Equal(declared, typeof(C).GetMethods(BindingFlags.Public | BindingFlags.Static).Length);
        Marshal.PrelinkAll(typeof(C));
        Equal(Constants.Version, World.LibraryVersion);
    }

    public static void CallbacksAreStaticAndMarkedForIl2Cpp()
    {
        Delegate[] callbacks = typeof(C).Assembly.GetType("Voxspan.Callbacks").GetFields(Any)
            .Where(field => field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute), false))
            .Select(field => (Delegate) field.GetValue(null)).ToArray();
        That(callbacks.Length > 0, "there are callbacks");
        foreach (Delegate callback in callbacks)
        {
            CustomAttributeData mark = callback.Method.CustomAttributes
                .Single(attribute => attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            That(callback.Method.IsStatic, $"{callback.Method} is static");
            Equal(callback.GetType(), mark.ConstructorArguments[0].Value);
        }
    }

    public static void ThePublicNamesAreAsPromised() =>
        Promises.AreKept("bindings/csharp/tests/promises.txt", typeof(C).Assembly);

    static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    static bool IsBlittable(Type type)
    {
        if (type.IsPointer || type.IsEnum || type.IsPrimitive)
            return type != typeof(bool) && type != typeof(char);
        return type.IsValueType && type.GetFields(Any & ~BindingFlags.Static)
            .All(field => IsBlittable(field.FieldType));
    }
}
