namespace CompatHarness.Compiler;

/// <summary>A place where the package's code was replaced.</summary>
/// <param name="Api">What could not be found or used.</param>
/// <param name="Member">The method or other declaration that needs it.</param>
/// <param name="Text">That declaration as it was written, by which an edit to it is recognised.</param>
internal sealed record Stub(string Api, string Member, string Text, Problem Error);
