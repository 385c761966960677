using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEditor;

public static class TypeCache
{
    /// <summary>Only the assembly that declares the type is searched, since no project's scripts are here.</summary>
    public static List<Type> GetTypesDerivedFrom<T>() =>
        [.. typeof(T).Assembly.GetTypes().Where(type => type != typeof(T) && type.IsAssignableTo(typeof(T)))];
}
