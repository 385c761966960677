namespace CompatHarness.Compiler;

/// <summary>The APIs that an assembly uses and a pass does not cover. Saved as NAME.api-uses.json.</summary>
/// <param name="Stubs">What the stand-ins lack, where code was replaced for it.</param>
/// <param name="LateApis">What this .NET has, and Unity's may lack.</param>
internal sealed record ApiUses(ApiUse[] Stubs, ApiUse[] LateApis);
