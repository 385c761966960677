using System;

namespace UnityEngine;

public class ScriptableObject : Object
{
    public static T CreateInstance<T>()
        where T : ScriptableObject => (T)Activator.CreateInstance(typeof(T), nonPublic: true)!;
}
