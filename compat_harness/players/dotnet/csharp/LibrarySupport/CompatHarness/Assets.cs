using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Object = UnityEngine.Object;

namespace CompatHarness;

/// <summary>Imports a file as the Editor would, with the importer that claims its extension.</summary>
public static class Assets
{
    // These types have had two namespaces, so they are found by name.
    private static readonly (Type Type, string[] Extensions)[] s_Importers =
    [
        .. from assembly in AppDomain.CurrentDomain.GetAssemblies()
           where assembly.GetReferencedAssemblies().Any(other => other.Name == typeof(Assets).Assembly.GetName().Name)
           from type in assembly.GetTypes()
           where type.Name.EndsWith("Importer", StringComparison.Ordinal)
           from mark in type.GetCustomAttributes()
           where mark.GetType().Name == "ScriptedImporterAttribute"
           select (type, (string[])Read(mark, "fileExtensions")!),
    ];

    public static Object Import(string path)
    {
        var extension = Path.GetExtension(path)[1..].ToLowerInvariant();
        var importer = s_Importers.FirstOrDefault(each => each.Extensions.Contains(extension)).Type
            ?? throw (extension == "onnx"
                ? Gap.Reached("a way to find this library's importer", Path.GetFileName(path))
                : new NotSupportedException($"The library has no importer for .{extension} files."));
        var import = importer.GetMethod("OnImportAsset")!;
        var context = Activator.CreateInstance(import.GetParameters()[0].ParameterType, path)!;
        var instance = Activator.CreateInstance(importer, nonPublic: true);
        import.Invoke(instance, BindingFlags.DoNotWrapExceptions, null, [context], null);
        var asset = (Object?)Read(context, "mainObject") ?? throw new InvalidDataException("No asset was made.");
        asset.name = Path.GetFileNameWithoutExtension(path);
        return asset;
    }

    private static object? Read(object owner, string name) => owner.GetType().GetProperty(name)!.GetValue(owner);
}
