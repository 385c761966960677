namespace CompatHarness.Compiler;

/// <summary>A file's bytes, and the path that messages and stack traces show for it.</summary>
internal sealed record SourceFile(string Path, byte[] Content);
