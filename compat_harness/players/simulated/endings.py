"""What ends the simulated player's part in a session."""


class Quit(Exception):
    """The trainer has ended the session."""


class Unsupported(Exception):
    """The trainer lacks a feature that a behaviour needs. The C# throws on that, and the player keeps running."""

    def as_logged(self) -> str:
        return f"UnityAgentsException: {self} are not supported by the trainer.\n  at Unity.MLAgents.Simulation ()\n"
