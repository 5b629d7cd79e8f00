using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Voxspan;

/// <summary>
/// Runs each public method of each class whose name ends in Tests, and fails one that leaves an owner behind.
/// </summary>
static class Check
{
    /// <summary>For the files that the tests read and write.</summary>
    public static string Folder;

    static int Main(string[] arguments)
    {
        Folder = arguments[0];
        MethodInfo[] tests = typeof(Check).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly))
            .ToArray();
        int failed = tests.Count(test => !Run(test));
        Console.WriteLine($"{tests.Length - failed} of {tests.Length} passed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    static bool Run(MethodInfo test)
    {
        Console.WriteLine($"{test.DeclaringType.Name}.{test.Name}");
        try
        {
            // Mono takes any word on a stack for a reference, so what a test drops must be dropped by a thread that
            // ends.
            OnThread(() => test.Invoke(null, null));
            for (int round = 0; round < 100 && Owner.LiveCount > 0; round++)
                Collect();
            Equal(0, Owner.LiveCount);
            return true;
        }
        catch (Exception exception)
        {
            Console.WriteLine($"FAILED: {exception.GetBaseException()}");
            return false;
        }
    }

    public static void OnThread(Action action)
    {
        Exception failure = null;
        var thread = new System.Threading.Thread(() =>
        {
            try
            {
                action();
            }
            catch (Exception exception)
            {
                failure = exception;
            }
        });
        thread.Start();
        thread.Join();
        if (failure != null)
            throw new AggregateException(failure);
    }

    public static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    public static void That(bool holds, string claim)
    {
        if (!holds)
            throw new Exception($"Not true: {claim}");
    }

    public static void Equal<T>(T expected, T actual) =>
        That(EqualityComparer<T>.Default.Equals(expected, actual), $"{actual} is {expected}");

    public static void Near(double expected, double actual, double within = 0.02) =>
        That(Math.Abs(expected - actual) <= within, $"{actual} is within {within} of {expected}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new Exception($"No {typeof(T).Name} was thrown");
    }

    public static void Fails(Status status, string words, Action action)
    {
        var failure = Throws<VoxspanException>(action);
        Equal(status, failure.Status);
        That(failure.Message.Contains(words), $"\"{failure.Message}\" says \"{words}\"");
    }

    public static byte[] Saved(Action<Stream> save)
    {
        var stream = new MemoryStream();
        save(stream);
        return stream.ToArray();
    }
}
