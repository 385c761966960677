namespace CompatHarness.Infer;

/// <summary>A model, and what its agents do on each step. scene.py writes it.</summary>
internal sealed record Play(string Model, bool Deterministic, Cue[][] Steps);
