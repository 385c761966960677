namespace CompatHarness.Compiler;

/// <summary>What to compile.</summary>
/// <param name="Output">The folder for the assemblies and their symbols.</param>
/// <param name="Libraries">Paths of assemblies that are whole: the framework, and the package's plug-ins.</param>
/// <param name="StandIns">Paths of our assemblies, which have only a part of what they stand in for.</param>
/// <param name="Assemblies">Each comes after those that it references.</param>
internal sealed record Job(string Output, string[] Libraries, string[] StandIns, AssemblySpec[] Assemblies);
