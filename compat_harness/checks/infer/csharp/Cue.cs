namespace CompatHarness.Infer;

/// <summary>cues.py says what each field means.</summary>
internal sealed record Cue(int Agent, string Verb, int[][] Shows, int[][] Forbidden);
