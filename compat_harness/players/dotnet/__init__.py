"""The package's real C#, compiled with Roslyn and run on .NET against a stand-in for the engine."""
