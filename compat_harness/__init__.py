"""Does this ML-Agents Python trainer work with that C# package?

The command line and its JSON are the public interface. Every module here is internal.
"""

__version__ = "0.2.0"
