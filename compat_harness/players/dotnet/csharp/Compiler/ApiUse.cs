namespace CompatHarness.Compiler;

/// <summary>An API, and the place in the package that needs it.</summary>
internal sealed record ApiUse(string Api, Declaration Declaration);
