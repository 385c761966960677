using System;

namespace UnityEditor.AssetImporters;

[AttributeUsage(AttributeTargets.Class, Inherited = false)]
public sealed class ScriptedImporterAttribute(int version, string[] exts) : Attribute
{
    public ScriptedImporterAttribute(int version, string ext)
        : this(version, [ext])
    {
    }

    public int version { get; } = version;

    public string[] fileExtensions { get; } = exts;
}
