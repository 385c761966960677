namespace CompatHarness.Compiler;

/// <summary>What is doubtful in an assembly that was built. It is written beside it, as NAME.needs.json.</summary>
/// <param name="Stubs">What the stand-ins lack, where code was replaced for it.</param>
/// <param name="LateApis">What this .NET has, and Unity's may lack.</param>
internal sealed record Needs(Need[] Stubs, Need[] LateApis);
