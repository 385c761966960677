using System.Reflection;

namespace CompatHarness.Models;

/// <summary>Reads the package's fields by name, since the host is compiled against no package.</summary>
internal static class Members
{
    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.DeclaredOnly | BindingFlags.IgnoreCase;

    /// <summary>The field <c>m_Name</c>, or else the field or property <c>Name</c>. Null if there is none.</summary>
    public static object? Read(object target, string name)
    {
        for (var type = target.GetType(); type is not null; type = type.BaseType)
        {
            if ((type.GetField($"m_{name}", Any) ?? type.GetField(name, Any)) is { } field)
            {
                return field.GetValue(target);
            }

            if (type.GetProperty(name, Any) is { } property)
            {
                return property.GetValue(target);
            }
        }

        return null;
    }
}
