namespace CompatHarness.Compiler;

/// <summary>An API, and the place in the package that needs it.</summary>
internal sealed record Need(string Api, Declaration Declaration);
