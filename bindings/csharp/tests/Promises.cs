using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

/// <summary>Lists all that users' code and scenes can name, so that a change to it cannot pass unnoticed.</summary>
static class Promises
{
    const BindingFlags Own =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    /// <summary>With VOXSPAN_RENEW set, what is only new is added to the list.</summary>
    public static void AreKept(string path, params Assembly[] assemblies)
    {
        string[] today = assemblies.SelectMany(assembly => assembly.GetExportedTypes())
            .Where(type => !IsFixedBuffer(type)).SelectMany(Describe)
            .OrderBy(line => line, StringComparer.Ordinal).ToArray();
        string[] promised = File.ReadAllLines(path);
        string broken = string.Join("\n", promised.Except(today)), added = string.Join("\n", today.Except(promised));
        Check.That(broken == "", $"all of {path} is kept. These are gone or have changed:\n{broken}");
        if (Environment.GetEnvironmentVariable("VOXSPAN_RENEW") != null)
            File.WriteAllText(path, string.Join("\n", today) + "\n");
        else
            Check.That(added == "", $"{path} has all. If these are to last, run with VOXSPAN_RENEW=1:\n{added}");
    }

    static IEnumerable<string> Describe(Type type)
    {
        string name = Name(type);
        bool hasFlags = type.IsDefined(typeof(FlagsAttribute), false);
        yield return $"{name}: {Name(type.BaseType)}{(hasFlags ? " of flags" : "")}";
        foreach (Type contract in type.GetInterfaces().Except(type.BaseType.GetInterfaces()))
            yield return $"{name}: {Name(contract)}";
        bool isDelegate = type.IsSubclassOf(typeof(Delegate));
        foreach (MemberInfo member in type.GetMembers(Own).Where(member => !isDelegate || member.Name == "Invoke"))
        {
            if (member is MethodBase)
                yield return $"{name}.{Describe((MethodBase) member)}";
            else if (member is FieldInfo && !((FieldInfo) member).IsSpecialName)
                yield return $"{name}.{Describe((FieldInfo) member)}";
        }
    }

    // The values of the constants are the headers', which have their own list.
    static string Describe(FieldInfo field) => field.DeclaringType.IsEnum
        ? $"{field.Name} = {Show(field.GetRawConstantValue())}"
        : $"{field.Name}: {(field.IsLiteral ? "const " : field.IsInitOnly ? "readonly " : "")}{Name(field.FieldType)}";

    static string Describe(MethodBase method)
    {
        IEnumerable<string> parameters = method.GetParameters().Select(parameter =>
            $"{(parameter.IsOut ? "out " : "")}{Name(parameter.ParameterType)} {parameter.Name}" +
            (parameter.IsOptional ? $" = {Show(parameter.RawDefaultValue)}" : ""));
        bool extends = method.IsDefined(typeof(System.Runtime.CompilerServices.ExtensionAttribute), false);
        Type result = (method as MethodInfo)?.ReturnType;
        return $"{method.Name}({(extends ? "this " : "")}{string.Join(", ", parameters)})" +
               (result == null ? "" : $": {(method.IsStatic ? "static " : "")}{Name(result)}");
    }

    /// <summary>Each compiler has its own name for one.</summary>
    static bool IsFixedBuffer(Type type) => type.Name.Contains("FixedBuffer");

    static string Show(object value) =>
        value == null ? "default" : Convert.ToDouble(value).ToString(CultureInfo.InvariantCulture);

    static string Name(Type type)
    {
        if (type.HasElementType)
            return Name(type.GetElementType()) + type.Name.Substring(type.GetElementType().Name.Length);
        if (IsFixedBuffer(type))
            return "fixed";
        if (type.IsGenericParameter)
            return type.Name;
        bool isInner = type.Namespace.StartsWith("Voxspan.", StringComparison.Ordinal);
        string space = isInner ? $"{type.Namespace.Substring("Voxspan.".Length)}." : "";
        string outer = type.IsNested ? $"{type.DeclaringType.Name}." : "";
        string arguments = type.IsGenericType ? $"<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : "";
        return space + outer + type.Name.Split('`')[0] + arguments;
    }
}
