"""The players (simulated, dotnet, Unity, prebuilt), the choice among them, and their arguments and behaviours."""
