using System.Collections.Generic;

namespace CompatHarness.Compiler;

/// <summary>What to compile.</summary>
/// <param name="Output">The folder for the assemblies and their symbols.</param>
/// <param name="Framework">Paths of .NET's reference assemblies.</param>
/// <param name="Libraries">Paths of other assemblies that are whole, such as the package's plug-ins.</param>
/// <param name="StandIns">Paths of our assemblies, which have only a part of what they stand in for.</param>
/// <param name="Standard">The path of .NET Standard 2.0, which every Unity since 2018 has in full.</param>
/// <param name="UnityNames">All the names in some of Unity's namespaces and types.</param>
/// <param name="Assemblies">Each comes after those that it references.</param>
internal sealed record Job(
    string Output,
    string[] Framework,
    string[] Libraries,
    string[] StandIns,
    string Standard,
    Dictionary<string, HashSet<string>> UnityNames,
    AssemblySpec[] Assemblies);
