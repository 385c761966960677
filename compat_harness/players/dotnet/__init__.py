"""The dotnet player: compiles the package's C# with Roslyn, and runs it in a scene on a stand-in for the engine."""
